"""Fetching the encoder, from a stand-in for huggingface.co on loopback."""

import hashlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from gowdb import GowdbError
from gowdb.parsing import encoder_files

CONTENT = b"not really a model"
FOLDER = f"/{encoder_files.MODEL}/resolve/{encoder_files.REVISION}/"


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
    monkeypatch.setattr(encoder_files, "FILES", dict.fromkeys(encoder_files.FILES, checks))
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
    assert encoder_files.default_folder() == encoder_files.default_folder()
    assert sorted(hub.requests) == [FOLDER + name for name in encoder_files.FILES]


@pytest.mark.parametrize(
    ("body", "reason"), [(CONTENT[:5], "broke off"), (CONTENT.upper(), "checksum")]
)
def test_a_broken_download_is_explained_and_the_next_recovers(hub, body, reason):
    hub.body = body
    with pytest.raises(GowdbError, match=rf"(?s){reason}.*HF_ENDPOINT"):
        encoder_files.default_folder()
    hub.body = CONTENT
    assert (encoder_files.default_folder() / "tokenizer.json").read_bytes() == CONTENT


def test_a_damaged_file_is_fetched_again(hub):
    file = encoder_files.default_folder() / "tokenizer.json"
    file.write_bytes(b"")
    hub.requests.clear()
    encoder_files.default_folder()
    assert (file.read_bytes(), hub.requests) == (CONTENT, [FOLDER + "tokenizer.json"])


def test_a_copy_in_hugging_faces_cache_needs_no_network(hub, tmp_path):
    copy = tmp_path / "hub/models--Xenova--all-MiniLM-L6-v2/snapshots" / encoder_files.REVISION
    for name in encoder_files.FILES:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(CONTENT)
    assert (encoder_files.default_folder(), hub.requests) == (copy, [])
