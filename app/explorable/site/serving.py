"""Serves a folder on loopback, and notices edits to the sources."""

import os
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from explorable.site.tools import CORE, PACKAGE, BuildError, files_in


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # an author must see each rebuild
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A reader who closes the tab mid-download is not an error."""

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


def serve(folder: Path, port: int, handler: type[SimpleHTTPRequestHandler] = Handler) -> Server:
    """Start serving in the background. Port 0 takes any free port."""
    try:
        server = Server(("127.0.0.1", port), partial(handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise BuildError(f"Could not serve on port {port} ({error}). Choose another with --port.") from None
    Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    return server


def edits(lesson: Path) -> Iterator[None]:
    """Yields each time that a source file changes, counting from this call."""

    def changes(seen: dict[Path, int]) -> Iterator[None]:
        while True:
            time.sleep(0.2)
            if (now := _stamps(lesson)) != seen:
                seen = now
                yield

    return changes(_stamps(lesson))


def _stamps(lesson: Path) -> dict[Path, int]:
    stamps = {}
    for path in (*files_in(PACKAGE), *files_in(CORE), *files_in(lesson)):
        try:
            stamps[path] = path.stat().st_mtime_ns
        except FileNotFoundError:
            continue  # an editor's temporary file
    return stamps
