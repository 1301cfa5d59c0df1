"""Parse XML safely, and lay out any tree of elements as paragraphs."""

import re
from collections.abc import Callable, Iterator
from html.entities import name2codepoint
from typing import Any, TypeAlias

from lxml import etree

from gowdb.readers.entry import Unreadable
from gowdb.readers.marks import DOWN, UP, without_marks

Element: TypeAlias = Any  # lxml has no type annotations

Roles = Callable[[Element], str | None]
"""What an element is to a reader: a block, pre (a block that keeps its lines), break, space,
raised, note (read after the rest), unseen, or None for a mere span of text."""

SAFE = {"resolve_entities": "internal", "no_network": True, "huge_tree": True}
"""No entity reads a file, and libxml2 refuses those that expand out of proportion."""

_LINE = "\u2028"
_OPENING = {"break": _LINE, "space": " ", "raised": UP}


def parse_xml(source: bytes, encoding: str | None = None) -> Element:
    """Parse XML. Entities such as &eacute;, whose DTD is never fetched, are read as in HTML."""

    def numbered(entity: re.Match[bytes]) -> bytes:
        point = name2codepoint.get(entity[1].decode())
        return b"&#%d;" % point if point else entity[0]

    parser = etree.XMLParser(encoding=encoding, remove_comments=True, remove_pis=True, **SAFE)
    try:
        return etree.fromstring(re.sub(rb"&(\w+);", numbered, source), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"its XML is not well formed: {error.msg!r}") from error


def name(element: Element) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, called: str) -> str:
    """An attribute in whichever namespace, or an empty string."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == called), "")


def by_name(**names: str) -> dict[str, str]:
    """Turn `block="p li"` into a table of roles by element name."""
    return {tag: role for role, tags in names.items() for tag in tags.split()}


def blocks(root: Element, role_of: Roles) -> Iterator[tuple[Element, str]]:
    """Each paragraph in reading order, with the innermost block that holds it."""
    parts = [root]
    for part in parts:
        holders, roles = [part], []
        pieces: list[str] = []
        walk = etree.iterwalk(part, events=("start", "end", "pi"))
        for event, element in walk:
            if event == "start":
                roles.append("block" if element is part else role_of(element))
            role = None if event == "pi" else roles[-1] if event == "start" else roles.pop()
            if role in ("block", "pre"):
                if text := _tidy("".join(pieces)):
                    yield holders[-1], text
                pieces = []
                holders = [*holders, element] if event == "start" else holders[:-1]
            if event != "start":
                text = (DOWN if role == "raised" else "") + (element.tail or "")
            elif role in ("unseen", "note"):
                parts += [element] if role == "note" else []
                walk.skip_subtree()
                continue
            else:
                text = _OPENING.get(role or "", "") + (element.text or "")
            pieces.append(text.replace("\n", _LINE if "pre" in roles else " "))


def paragraphs(root: Element, role_of: Roles) -> str:
    return "\n\n".join(text for _, text in blocks(root, role_of))


def _tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in without_marks(text).split(_LINE))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
