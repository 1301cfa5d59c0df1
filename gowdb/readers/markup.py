"""Parse XML safely, and lay out any tree of elements as paragraphs."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from html.entities import name2codepoint
from typing import Any, TypeAlias

from lxml import etree

from gowdb.readers.entry import Unreadable
from gowdb.readers.superscripts import LOWER, RAISE, without_note_marks

Element: TypeAlias = Any  # lxml has no type annotations

Roles = Callable[[Element], str | None]
"""What an element is to a reader: a block, pre (a block that keeps its lines), break, space,
raised, note (read after the rest), hidden, or None for a mere span of text."""

SAFE = {"resolve_entities": "internal", "no_network": True, "huge_tree": True}
"""No entity reads a file, and libxml2 refuses those that expand out of proportion."""

_LINE = "\u2028"
_OPENING = {"break": _LINE, "space": " ", "raised": RAISE}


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
    queue = deque([root])  # notes are added as they are met, and so are read after the text
    while queue:
        top = queue.popleft()
        open_blocks = [top]
        open_roles: list[str | None] = []
        pieces: list[str] = []
        walk = etree.iterwalk(top, events=("start", "end", "pi"))
        for event, element in walk:
            role = None
            if event == "start":
                role = "block" if element is top else role_of(element)
                open_roles.append(role)
            elif event == "end":
                role = open_roles.pop()
            if role in ("block", "pre"):
                if text := _tidy("".join(pieces)):
                    yield open_blocks[-1], text
                pieces = []
                open_blocks = [*open_blocks, element] if event == "start" else open_blocks[:-1]
            if event != "start":
                text = (LOWER if role == "raised" else "") + (element.tail or "")
            elif role in ("hidden", "note"):
                if role == "note":
                    queue.append(element)
                walk.skip_subtree()
                continue
            else:
                text = _OPENING.get(role or "", "") + (element.text or "")
            pieces.append(text.replace("\n", _LINE if "pre" in open_roles else " "))


def paragraphs(root: Element, role_of: Roles) -> str:
    return "\n\n".join(text for _, text in blocks(root, role_of))


def _tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in without_note_marks(text).split(_LINE))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
