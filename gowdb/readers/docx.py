"""Word documents as their authors see them, with tracked changes accepted.

Page headers and footers, comments, hidden text and tables of contents are left out. python-docx
misses tracked insertions, content controls and notes, and cannot open a Strict file.
"""

import posixpath
import re
from collections.abc import Iterator
from zipfile import ZipFile

from gowdb.readers import markup
from gowdb.readers.entry import BadRow, Entry, FileItem, Unreadable
from gowdb.readers.markup import Element, attribute, parse_xml

_ROLES = markup.by_name(
    block="p",
    space="tab ptab",
    note="txbxContent",
    hidden="pPr del moveFrom rt Fallback oMath",
) | {"br": "break", "cr": "break"}


def entries(package: ZipFile) -> Iterator[FileItem]:
    main = _related(package, "", "officeDocument")[0]
    styles = {
        attribute(style, "styleId"): style
        for part in _related(package, main, "styles")
        for style in parse_xml(package.read(part)).iter("{*}style")
    }

    def setting(element: Element, path: str) -> str | None:
        """A property of a run or paragraph, set on it or by its style. None if it is not set."""
        style = styles.get(attribute(element.find("*/{*}rStyle"), "val") or "")
        found = element.find(path)
        if found is None and style is not None:
            found = style.find(path)
        return None if found is None else attribute(found, "val") or "true"

    def role(element: Element) -> str | None:
        name = markup.name(element)
        if name == "r":
            if setting(element, "{*}rPr/{*}vanish") in ("true", "1", "on"):
                return "hidden"
            is_lifted = re.match("[1-9]", setting(element, "{*}rPr/{*}position") or "")
            if is_lifted or setting(element, "{*}rPr/{*}vertAlign") == "superscript":
                return "raised"
        if name == "sdt" and (
            setting(element, "{*}sdtPr/{*}showingPlcHdr") in ("true", "1", "on")
            or setting(element, "{*}sdtPr/*/{*}docPartGallery") == "Table of Contents"
        ):
            return "hidden"
        if name == "p":
            # Word translates the id of a style, but not its name.
            style = setting(element, "{*}pPr/{*}pStyle") or ""
            called = setting(styles[style], "{*}name") if style in styles else style
            if re.fullmatch(r"(?i)(toc|contents) ?(\d|heading)", called or ""):
                return "hidden"
        return _ROLES.get(name)

    parts = [main, *_related(package, main, "footnotes"), *_related(package, main, "endnotes")]
    roots = [_accepted(parse_xml(package.read(part))) for part in parts]
    yield Entry("\n\n".join(filter(None, (markup.paragraphs(root, role) for root in roots))))
    if roots[0].find(".//{*}altChunk") is not None:
        yield BadRow(None, Unreadable("a part of it is in another format; save it afresh in Word"))


def _related(package: ZipFile, part: str, kind: str) -> list[str]:
    """The parts of one kind that a part of an Office package refers to."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", name + ".rels")
    links = parse_xml(package.read(listing)) if listing in package.namelist() else []
    targets = [link.get("Target") for link in links if link.get("Type").endswith("/" + kind)]
    return [posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets]


def _accepted(root: Element) -> Element:
    """Leave text only in <w:t>, and join the paragraphs whose break has been deleted."""
    for element in root.iter():
        element.tail = None
        if (name := markup.name(element)) != "t":
            element.text = "-" if name == "noBreakHyphen" else None
    for deletion in root.findall(".//{*}p/{*}pPr/{*}rPr/{*}del"):
        paragraph = deletion.getparent().getparent().getparent()
        if (following := next(paragraph.itersiblings("{*}p"), None)) is not None:
            following[:0] = paragraph[1:]
    return root
