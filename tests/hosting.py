"""A plain static host on loopback, with a folder under a sub-path."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[1] / "site"
_UNDER = "/club/poker"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.refuses(self.path):
            self.close_connection = True
        else:
            self.server.asked.append(self.path)
            super().do_GET()

    def translate_path(self, path):
        if not path.startswith(_UNDER):
            return ""
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(_UNDER))

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.asked, self.refuses = folder, [], lambda path: False
        self.url = f"http://127.0.0.1:{self.server_port}{_UNDER}/"

    def handle_error(self, *_):
        """A page that closes drops its downloads."""


@contextmanager
def hosted(folder=SITE):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
