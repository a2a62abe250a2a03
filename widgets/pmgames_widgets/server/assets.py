"""Voila's and the extensions' files.

A visitor's path is only ever looked up in a list made at the start. On Windows, merely asking whether a path exists
can connect to a share that it names.
"""

import asyncio
import gzip
import mimetypes
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import tornado.web

# Windows takes types from its registry, where .js is sometimes plain text.
PACKED = {".js": "text/javascript", ".css": "text/css"}


def files_in(folders: Iterable[str]) -> dict[str, Path]:
    """By address. Of two with one name, the earlier folder's is served."""
    roots = [Path(folder) for folder in folders][::-1]
    return {file.relative_to(root).as_posix(): file for root in roots for file in root.rglob("*.*")}


class Asset(tornado.web.RequestHandler):
    def initialize(self, files: Mapping[str, Path]) -> None:
        self.files = files

    async def get(self, address: str) -> None:
        file = self.files.get(address)
        if file is None or not file.is_file():
            raise tornado.web.HTTPError(404)
        packed = file.suffix in PACKED and "gzip" in self.request.headers.get("Accept-Encoding", "")
        kind = PACKED.get(file.suffix) or mimetypes.guess_type(file.name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        if packed:
            self.set_header("Content-Encoding", "gzip")
        self.write(await asyncio.to_thread(_packed if packed else Path.read_bytes, file))

    def compute_etag(self) -> None:
        """A browser keeps these for good, and never asks whether they have changed."""


@cache
def _packed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)
