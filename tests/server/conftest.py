"""A repository on loopback for the download tests."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


class Repository(BaseHTTPRequestHandler):
    """Serves `server.files`, after one answer for each fault in `server.faults[path]`."""

    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.agents.add(self.headers["User-Agent"])
        body = self.server.files.get(self.path)
        faults = self.server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        if fault == "limit":
            self.send_response(429)
            self.send_header("Retry-After", "1800")
            self.end_headers()
            return
        if body is None or fault == "busy":
            self.send_error(503 if fault else 404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault == "corrupt":
            body = body[::-1]
        self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        if fault == "stall":
            self.rfile.read()  # until the client has gone

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """An empty cache, with both mirrors set to a repository that the test fills."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.files, server.faults, server.requests, server.agents = {}, {}, [], set()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("GOWDB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("GOWDB_MAVEN_MIRROR", server.url)
        monkeypatch.setenv("GOWDB_CONDA_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
