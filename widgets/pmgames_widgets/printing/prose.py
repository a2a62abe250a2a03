"""A game's `rules.html` as a plain tree, for `prose` in parts.typ to set."""

from html.parser import HTMLParser
from typing import Any

SCREEN_ONLY = "data-screen-only"
"""Leaves an element off paper. On an `h2`, it leaves out that whole section."""

EMPTY = {"br", "hr", "img", "input", "wbr"}

Node = dict[str, Any]


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.top: list[Node | str] = []
        self._open = [self.top]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in EMPTY:
            children: list[Node | str] = []
            self._open[-1].append({"tag": tag, "screen": SCREEN_ONLY in dict(attrs), "children": children})
            self._open.append(children)

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._open[-1].append(data)


def on_paper(html: str) -> list[Node | str]:
    tree = _Tree()
    tree.feed(html)
    tree.close()
    return _pruned(tree.top)


def _pruned(nodes: list[Node | str]) -> list[Node | str]:
    kept: list[Node | str] = []
    skipping = False
    for node in nodes:
        if isinstance(node, dict) and node["tag"] == "h2":
            skipping = node["screen"]
        if skipping:
            continue
        if isinstance(node, str):
            kept.append(node)
        elif not node["screen"]:
            kept.append({"tag": node["tag"], "children": _pruned(node["children"])})
    return kept
