"""HTML as a browser shows it."""

import re

from lxml import html

from gowdb.readers import markup
from gowdb.readers.entry import Unreadable
from gowdb.readers.markup import Element

_HIDDEN_TAGS = "title script style noscript template svg math iframe select button textarea rt rp"
_ROLES = markup.by_name(
    hidden=_HIDDEN_TAGS,
    block="address article aside blockquote caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p section "
    "summary table td th tr ul",
) | {"pre": "pre", "br": "break", "sup": "raised"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_RAISED = re.compile(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-0?\.\d+em", re.IGNORECASE)
_STYLES = "//*[local-name()='style']/text()"
_CLASS = re.compile(r"\.([\w-]+)\s*(?:,|$)")
_NOTE_LINK = re.compile(r"[\[(]?\d{1,3}[\])]?|[*†‡]+")


def parse(source: str) -> Element:
    """Parse a page or a fragment."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    # Browsers read on past </html>; libxml2 does not.
    page = re.sub(r"(?i)</(?:body|html)\s*>|\0", "", source) + "<p></p>"
    root = html.document_fromstring(page.encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise Unreadable(f"its markup cannot be read to the end: {fatal[0].message.strip()!r}")
    return root


def apply_styles(root: Element, sheet: str = "") -> Element:
    """Make a <sup> of each <span> or <a> whose class the page's styles, or this sheet, raise."""
    rules = (rule.partition("{") for rule in "".join([sheet, *root.xpath(_STYLES)]).split("}"))
    raised = {n for names, _, rule in rules if _RAISED.search(rule) for n in _CLASS.findall(names)}
    for element in root.iter("{*}span", "{*}a") if raised else ():
        if raised.intersection(element.get("class", "").split()):
            element.tag = "sup"
    return root


def role(element: Element) -> str | None:
    style = element.get("style", "")
    if element.get("hidden") is not None or _HIDDEN.search(style):
        return "hidden"
    links_to_note = "#" in element.get("href", "") and _NOTE_LINK.fullmatch(element.text or "")
    return "raised" if links_to_note or _RAISED.search(style) else _ROLES.get(markup.name(element))


def unclosed_escaped(source: str) -> str:
    """Make text of a tag that is only mentioned, such as <title>, and would hide what follows."""
    unclosed = [tag for tag in _HIDDEN_TAGS.split() if f"</{tag}" not in source.lower()]
    return re.sub(rf"<(?=(?:{'|'.join([*unclosed, 'plaintext'])})\b)", "&lt;", source, flags=re.I)
