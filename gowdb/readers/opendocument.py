"""OpenDocument text, read as a Word document is. odfpy is partly under the GPL."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from gowdb.readers import markup
from gowdb.readers.entry import Entry, FileItem
from gowdb.readers.markup import Element, attribute, parse_xml

_ROLES = markup.by_name(
    block="p h",
    space="s tab",
    note="note-body text-box",
    hidden="note-citation annotation tracked-changes table-of-content illustration-index "
    "alphabetical-index ruby-text placeholder hidden-text title desc binary-data",
) | {"line-break": "break"}


def plain_role(element: Element) -> str | None:
    return _ROLES.get(markup.name(element))


def entries(package: ZipFile) -> Iterator[FileItem]:
    root = parse_xml(package.read("content.xml"))
    styled = {}
    for look in root.iterfind(".//{*}style/{*}text-properties"):
        if attribute(look, "display") == "none":
            styled[attribute(look.getparent(), "name")] = "hidden"
        elif re.match("super|[1-9]", attribute(look, "text-position")):
            styled[attribute(look.getparent(), "name")] = "raised"

    def role(element: Element) -> str | None:
        style = styled.get(attribute(element, "style-name"))
        return style if markup.name(element) == "span" or style == "hidden" else plain_role(element)

    yield Entry(markup.paragraphs(root.find("{*}body"), role))
