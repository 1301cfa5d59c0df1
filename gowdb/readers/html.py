"""The content of a web page, without its menus, as paragraphs."""

import re
from typing import IO, Any, TypeAlias

from lxml import etree, html

from gowdb import limits
from gowdb.readers.decoding import decoded
from gowdb.readers.entry import Unreadable

Element: TypeAlias = Any  # lxml has no type annotations

_NOT_TEXT = "title script style noscript template svg math iframe select button textarea rt"
_BLOCKS = (
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary "
    "table td th tr ul"
)
_MENU_ROLES = re.compile(r"navigation|banner|contentinfo|complementary|search|menu(bar)?|dialog")
_MENU_NAMES = re.compile(
    r"(?:^|\s)(?:(?:site|page|main|top|left|right|side|global|mw)[-_]?)?"
    r"(?:nav|navbar|navbox|navigation|menu|sidebar|footer|masthead|breadcrumbs?|cookies?|consent|"
    r"toc|pagination|share|skip|advert|ads|editsection|headerlink)"
    r"(?:[-_]?(?:bar|banner|notice|links?|list|buttons|wrapper|container))?(?=\s|$)",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_CHARSET = re.compile(rb"<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*[\"']?([\w-]+)", re.I)
_IGNORED_TAGS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_PARAGRAPH, _LINE = "\u2029", "\u2028"


def page_text(stream: IO[bytes], encoding: str | None) -> str:
    declared = _CHARSET.search(stream.read(4096))
    stream.seek(0)
    text = decoded(stream, encoding, declared[1].decode() if declared else None)
    root = parse(text.whole(limits.RECORD_CHARACTERS))
    for element in list(root.iterfind(".//*")):
        if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
            _blank(element)
    marked = root.xpath("//main | //*[@role='main']")
    content = max(marked, key=_size) if any(map(_size, marked)) else root
    _drop_menus(content)
    return paragraphs(content)


def parse(markup: str) -> Element:
    """Parse a page or a fragment, leaving out whatever a browser does not show as text."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    # Browsers read on past </html>; libxml2 does not.
    page = _IGNORED_TAGS.sub("", markup).replace("\0", "") + "<p></p>"
    root = html.document_fromstring(page.encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise Unreadable(f"its markup cannot be read to the end: {fatal[0].message.strip()}")
    etree.strip_elements(root, *_NOT_TEXT.split(), with_tail=False)
    return root


def unclosed_escaped(markup: str) -> str:
    """Make text of a tag that is only mentioned, such as <title>, and would hide what follows."""
    unclosed = [tag for tag in _NOT_TEXT.split() if f"</{tag}" not in markup.lower()]
    return re.sub(rf"<(?=(?:{'|'.join([*unclosed, 'plaintext'])})\b)", "&lt;", markup, flags=re.I)


def paragraphs(root: Element) -> str:
    """The text, with a blank line around each block and a line break for each <br>."""
    blocks = set(_BLOCKS.split())
    pieces = []
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end", "pi")):
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        if element.tag in blocks:
            pieces.append(_PARAGRAPH)
        elif element.tag == "br" and event == "start":
            pieces.append(_LINE)
        text = element.text if event == "start" else "" if element is root else element.tail
        pieces.append((text or "").replace("\n", _LINE if preformatted else " "))
    lines = "".join(pieces).replace(_PARAGRAPH, _LINE * 2).split(_LINE)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines)).strip()


def _blank(element: Element) -> None:
    element.clear(keep_tail=True)


def _size(element: Element) -> int:
    return sum(map(len, element.text_content().split()))


def _drop_menus(content: Element) -> None:
    """Drop what is marked as a menu or is nearly all links, unless it holds most of the prose."""
    sizes: dict[Element, tuple[int, int, int]] = {}
    for _, element in etree.iterwalk(content):
        own = [element.text, *(child.tail for child in element)]
        prose = sum(len(word) for text in own for word in (text or "").split())
        below = [sizes.get(child, (0, 0, 0)) for child in element]
        prose, linked, links = map(sum, zip((prose, 0, 0), *below, strict=True))
        is_link = element.tag == "a" and element.get("href") is not None
        sizes[element] = (0, prose + linked, 1) if is_link else (prose, linked, links)
    menus = []
    for element in content.iterfind(".//*"):
        prose, linked, links = sizes[element]
        all_links = links >= 2 and prose * 4 < linked and element.tag not in ("h1", "h2", "tr")
        holds_the_prose = prose * 2 > sizes[content][0]
        if holds_the_prose:
            # A landmark whose end tag is missing swallows the rest of the page.
            swallows = prose == sizes[content][0] or element.xpath(".//article | .//h1")
            is_menu = _is_landmark(element) and not swallows
        else:
            is_menu = all_links or _is_landmark(element) or _is_named(element)
        if is_menu and element.tag != "body":
            menus.append(element)
    titles = content.xpath(".//h1[not(a[starts-with(@href, '/')])]")
    for element in menus:
        # A page's only heading is its title, even where it stands among the menus.
        title = titles[0] if len(titles) == 1 and element in titles[0].iterancestors() else None
        _blank(element)
        if title is not None:
            element.append(title)


def _is_landmark(element: Element) -> bool:
    if element.tag == "header":
        return not element.xpath("ancestor::*[self::article or self::main or self::section]")
    role = element.get("role", "")
    return element.tag in ("nav", "aside", "footer") or bool(_MENU_ROLES.fullmatch(role))


def _is_named(element: Element) -> bool:
    """Whether its class or id is one that sites give to menus. A heading's id is just its title."""
    if element.tag in ("section", "h1", "h2", "h3", "h4", "h5", "h6"):
        return False
    name = element.get("id", "")
    return name == "header" or bool(_MENU_NAMES.search(f"{name} {element.get('class', '')}"))
