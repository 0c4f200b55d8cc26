"""Real servers on loopback."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from urllib.parse import urlsplit

from mssolve.web.app import create_app
from mssolve.web.server import address, listen, server_for


@contextmanager
def serving(port=0):
    with listen(port) as listener:
        server = server_for(create_app())
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address(listener)
        finally:
            server.should_exit = True
            thread.join()


class Files(ThreadingHTTPServer):
    """Serves a `folder` under a path, with no special headers, and notes what was `asked`."""

    PATH = "/some/where/"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _FileHandler)
        self.folder, self.asked = folder, []
        self.url = f"http://127.0.0.1:{self.server_port}{self.PATH}"
        self.allows = lambda name: True  # it may wait, too


class _FileHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = urlsplit(self.path).path.removeprefix(Files.PATH) or "index.html"
        self.server.asked.append(name)
        with suppress(ConnectionError):
            if not self.server.allows(name):
                return
            if name.startswith("/") or not (file := self.server.folder / name).is_file():
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", guess_type(name)[0] or "application/octet-stream")
            self.send_header("Content-Length", file.stat().st_size)
            self.end_headers()
            self.wfile.write(file.read_bytes())

    def do_POST(self):
        self.server.asked.append(f"POST {self.path}")
        self.send_error(405)

    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    with Files(folder) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
