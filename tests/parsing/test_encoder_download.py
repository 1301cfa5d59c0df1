"""Fetching the encoder, from a stand-in for huggingface.co on loopback."""

import hashlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from gowdb import GowdbError
from gowdb.parsing import semantic

CONTENT = b"not really a model"
FOLDER = f"/{semantic.MODEL}/resolve/{semantic.REVISION}/"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    checks = len(CONTENT), hashlib.sha256(CONTENT).hexdigest()
    monkeypatch.setattr(semantic, "FILES", dict.fromkeys(semantic.FILES, checks))
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.body, server.requests = CONTENT, []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("GOWDB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_pinned_revision_is_fetched_once(hub):
    assert semantic._folder() == semantic._folder()
    assert sorted(hub.requests) == [FOLDER + name for name in semantic.FILES]


@pytest.mark.parametrize(
    ("body", "reason"), [(CONTENT[:5], "broke off"), (CONTENT.upper(), "checksum")]
)
def test_a_broken_download_is_explained_and_the_next_recovers(hub, body, reason):
    hub.body = body
    with pytest.raises(GowdbError, match=rf"(?s){reason}.*HF_ENDPOINT"):
        semantic._folder()
    hub.body = CONTENT
    assert (semantic._folder() / "tokenizer.json").read_bytes() == CONTENT


def test_a_damaged_file_is_fetched_again(hub):
    file = semantic._folder() / "tokenizer.json"
    file.write_bytes(b"")
    hub.requests.clear()
    semantic._folder()
    assert (file.read_bytes(), hub.requests) == (CONTENT, [FOLDER + "tokenizer.json"])


def test_a_copy_in_hugging_faces_cache_needs_no_network(hub, tmp_path):
    copy = tmp_path / "hub/models--Xenova--all-MiniLM-L6-v2/snapshots" / semantic.REVISION
    for name in semantic.FILES:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(CONTENT)
    assert (semantic._folder(), hub.requests) == (copy, [])
