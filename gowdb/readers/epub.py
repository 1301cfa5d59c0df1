"""EPUB books. EbookLib is under the AGPL."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from gowdb.readers import html, markup
from gowdb.readers.entry import Entry, FileItem, Unreadable
from gowdb.readers.markup import parse_xml


def entries(package: ZipFile) -> Iterator[FileItem]:
    """The chapters in reading order, with the book's title, author and date."""
    container = parse_xml(package.read("META-INF/container.xml"))
    path = container.find(".//{*}rootfile").get("full-path")
    book = parse_xml(package.read(path))
    items = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
    sheets = (package.read(name) for name in package.namelist() if name.endswith(".css"))
    styles = b"".join(sheets).decode(errors="replace")
    chapters = []
    for reference in book.iterfind("{*}spine/{*}itemref"):
        item = items[reference.get("idref")]
        if "nav" not in item.get("properties", "").split():
            href = posixpath.join(posixpath.dirname(path), unquote(item.get("href")))
            source = package.read(posixpath.normpath(href))
            if b"<" not in source[:10]:
                raise Unreadable("it is locked by its publisher")
            chapter = html.apply_styles(parse_xml(source), styles)
            chapters.append(markup.paragraphs(chapter, html.role))
    names = {"title": "title", "author": "creator", "date": "date"}
    fields = {field: book.findtext("{*}metadata//{*}" + tag) for field, tag in names.items()}
    yield Entry("\n\n".join(filter(None, chapters)), fields=fields)
