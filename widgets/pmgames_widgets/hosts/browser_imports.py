"""In a browser, a package that few pages use is fetched when it is first imported."""

import sys
import zlib
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder

from pmgames.errors import InputError

NOT_FETCHED = "This part could not be fetched. Connect to the internet, then reload the page. Nothing is lost."


class NotFetched(InputError, ImportError):
    """A page shows it; a library that can do without the package carries on."""


class LatePacks:
    def __init__(
        self, packs: Mapping[str, str], fetch: Callable[[str], bytes], unpack: Callable[[bytes], object]
    ) -> None:
        """`packs` names the pack of each top-level module. `fetch` gives no bytes if it fails."""
        self._packs, self._fetch, self._unpack = packs, fetch, unpack
        self._unpacked: set[str] = set()
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        pack = self._packs.get(name)
        if pack is None or pack in self._unpacked:
            return None
        if not (data := self._fetch(pack)):
            raise NotFetched(NOT_FETCHED)
        self._unpack(zlib.decompress(data, wbits=31))
        self._unpacked.add(pack)
        sys.path_importer_cache.clear()  # importlib.invalidate_caches() would itself import from a late pack
        return PathFinder.find_spec(name)
