"""The body of TEI and other XML."""

from collections.abc import Iterator

from gowdb.readers import markup
from gowdb.readers.entry import Entry, FileItem, FileNotice
from gowdb.readers.markup import Element

_PARAGRAPHS = "p para ab head title item cell td u speaker stage opener closer dateline salute lg"
_ROLES = markup.by_name(
    block=_PARAGRAPHS,
    note="note fn footnote",
    hidden="teiHeader del fw figDesc rdg",
    raised="sup superscript xref ref",
) | dict.fromkeys(["l", "br", "addrLine"], "break")
_HEADER = {
    "title": "{*}titleStmt/{*}title",
    "author": "{*}titleStmt/{*}author",
    "date": "{*}creation/{*}date",
}


def entries(source: str) -> Iterator[FileItem]:
    """A document for each <TEI>. Other XML is one document: its <body>, or else all its text."""
    root = markup.parse_xml(source.encode(), "utf-8")
    works = list(root.iter("{*}TEI", "TEI.2")) or [root]
    for number, work in enumerate(works, 1):
        bodies = work.xpath(".//*[local-name()='body'][not(ancestor::*[local-name()='body'])]")
        if not bodies:
            yield FileNotice("No <body> was found, so the text of every element was read")
        text = "\n\n".join(_text(body) for body in bodies or [work])
        found = {name: work.find("{*}teiHeader//" + path) for name, path in _HEADER.items()}
        fields = {name: e.get("when") or _line(e) for name, e in found.items() if e is not None}
        yield Entry(text, row=number if len(works) > 1 else None, fields=fields)


def _line(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def _text(body: Element) -> str:
    """Elements inside running text are spans of it. Any other element is a paragraph."""
    spans = set()
    for element in body.iter():
        own = [element.text, *(child.tail for child in element)]
        runs = markup.name(element) in (*_PARAGRAPHS.split(), "s", "l")
        if runs or element in spans or any(text and not text.isspace() for text in own):
            spans.update(element)
        if element.get("break") == "no" and element.tail:
            element.tail = element.tail.lstrip()

    def role(element: Element) -> str | None:
        name = markup.name(element)
        if name in ("sic", "abbr", "orig") and markup.name(element.getparent()) == "choice":
            return "hidden"
        if name in ("lb", "pb", "cb"):
            return None if element.get("break") == "no" else "space"
        if element.get("rend", "").startswith("sup"):
            return "raised"
        return _ROLES.get(name, None if element in spans else "block")

    return markup.paragraphs(body, role)
