"""A plain file server, which keeps the site under a path and adds no header or compression."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATH = "/courses/week%203/"


class WebHost:
    """While it is `down`, it answers nothing. While `gate` is closed, it holds back the packs."""

    def __init__(self, folder):
        self.folder, self.down, self.sent, self.gate = folder, False, [], threading.Event()
        self.gate.set()
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if "/packs/" in self.path:
                    host.gate.wait()
                if not host.down:
                    super().do_GET() if self.path.startswith(PATH) else self.send_error(404)

            def translate_path(self, path):
                self.directory = str(host.folder)
                return super().translate_path(path.removeprefix(PATH[:-1]))

            def copyfile(self, source, output):
                data = source.read()
                host.sent.append((self.path.removeprefix(PATH), len(data)))
                output.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a page that is left hangs up
        self.url = f"http://127.0.0.1:{self._server.server_port}{PATH}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()
