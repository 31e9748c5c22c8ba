"""A playground in your browser: move a point, or be the weak learner. Ctrl-C stops it."""

import json
import re
import webbrowser
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

from worked_examples.kit.command import Command
from worked_examples.kit.show.page import document
from worked_examples.play.starts import placement_start, presets, start_from_file
from worked_examples.play.view import read_state, view
from worked_examples.solve.__main__ import add_file_options, file_options

LARGEST_REQUEST = 20_000  # bytes


class Handler(BaseHTTPRequestHandler):
    """It gives one page, and the view of some points. It reads no file that a request names."""

    timeout = 10
    server: "Playground"

    def do_GET(self) -> None:
        if self.is_for("/"):
            self.answer(200, self.server.page, "text/html")

    def do_POST(self) -> None:
        if not self.is_for("/view"):
            return
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > LARGEST_REQUEST:
            self.answer(413, f"A request needs a length, of {LARGEST_REQUEST:,} bytes at most.")
            return
        try:
            state = read_state(json.loads(self.rfile.read(int(length))))
        except (ValueError, RecursionError) as problem:
            self.answer(400, f"That is no playground: {problem}.")
            return
        self.answer(200, json.dumps(view(state)), "application/json")

    def is_for(self, path: str) -> bool:
        is_ours = self.headers.get("Host") in (self.server.host, f"localhost:{self.server.port}")
        if not is_ours:
            self.answer(403, f"This server answers only to {self.server.host}.")
        elif self.path != path:
            self.answer(404, "The playground has one page, at /.")
        return is_ours and self.path == path

    def answer(self, code: int, text: str, kind: str = "text/plain") -> None:
        content = text.encode(errors="replace")
        with suppress(ConnectionError):  # the page was closed or reloaded meanwhile
            self.send_response(code)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_: object) -> None:
        """Every drag makes dozens of requests."""


class Playground(ThreadingTCPServer):
    """Not an HTTPServer, which looks up its own host name, and can wait long for it."""

    daemon_threads = True

    def __init__(self, start: dict[str, Any]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.port = self.socket.getsockname()[1]
        self.host = f"127.0.0.1:{self.port}"
        body, script = (
            Path(__file__).with_name(n).read_text("utf-8") for n in ("body.html", "play.js")
        )
        starts = json.dumps([start, *presets()]).replace("<", "\\u003c")
        self.page = document("AdaBoost playground", body, f"const starts = {starts};\n{script}")


def main() -> None:
    command = Command("play", __doc__)
    command.add_argument("file", nargs="?", help="a table of two columns of numbers, and a label")
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    add_file_options(command)
    with command.guarded():
        options, _ = command.start()
        how = file_options(options, "classes")
        start = start_from_file(options.file, how) if options.file else placement_start()
        with Playground(start) as server, suppress(KeyboardInterrupt):
            print(f"The playground is at http://{server.host}/ (Ctrl-C stops it)", flush=True)
            if not options.no_browser:
                # Some browsers' commands do not return until the browser is closed.
                Thread(target=webbrowser.open, args=[f"http://{server.host}/"], daemon=True).start()
            server.serve_forever()


if __name__ == "__main__":
    main()
