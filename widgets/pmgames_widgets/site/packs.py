"""A pack is many files in one download: a line of JSON with their names and sizes, then their bytes, all gzipped.

The page inflates it, so that it is small even from a web host that compresses nothing.
"""

import gzip
import hashlib
import json

Files = dict[str, bytes]
"""By path, with / between folders."""


def joined(files: Files) -> bytes:
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return b"".join([index, b"\n", *(files[name] for name in names)])


def squeezed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=7, mtime=0)


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def top_level(path: str) -> str:
    """The module or package that a file belongs to."""
    return path.partition("/")[0].partition(".")[0]
