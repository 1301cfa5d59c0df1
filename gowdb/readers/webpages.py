"""The article in a web page, and the title, author and date that the page declares.

trafilatura judges which paragraphs are the article. Its own text is not used: on short and plain
pages it splits words at inline tags, reorders paragraphs, drops lists and keeps cookie banners.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy

from gowdb.readers import html, markup
from gowdb.readers.entry import Entry, FileItem, FileNotice
from gowdb.readers.markup import Element

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made
    import trafilatura

_LANDMARKS = (
    "//nav | //aside | //footer | //figcaption | //dialog"
    " | //header[not(ancestor::article or ancestor::main or ancestor::section)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='dialog']"
)
_BOILERPLATE_NAMES = re.compile(
    r"(?<!\S)((\S+[-_])?caption|((site|page|main)[-_]?)?"
    r"(nav|navbar|menu|sidebar|header|footer|breadcrumbs?|toc|comments|reflist))(?!\S)"
)
_HEADING_TOOLS = "//a[. = '#' or . = '¶'] | //*[contains(@class, 'editsection')]"
_DECLARATIONS = (
    "//meta[not(contains(@name, 'opyright') or contains(@itemprop, 'opyright'))] | //head/title"
    " | //script[@type='application/ld+json'] | //*[@itemprop='datePublished' or @rel='author']"
    " | //*[@itemprop='author' or contains(@class, 'byline')] | //article//time | //main//time"
)
_HOLDS_ARTICLE = ".//h1 | .//main | self::article | .//article[not(preceding::article)]"
_TEXT_BLOCKS = ("p", "h2", "h3", "h4", "li", "dt", "dd", "td", "th", "pre", "blockquote")
_SHORTEST_ARTICLE = 500
_ENDS = 60
"""How many letters at either end identify a paragraph."""


def entries(source: str) -> Iterator[FileItem]:
    root = html.apply_styles(html.parse(source))
    fields = _declared(root)
    window_title = root.findtext("head/title") or ""
    hidden = [element for element in root.xpath("//body//*") if html.role(element) == "hidden"]
    for element in hidden + root.xpath(_HEADING_TOOLS):
        element.clear(keep_tail=True)
    everything = list(markup.blocks(root, html.role))
    headline = _headline(root, window_title)
    content = _content(root, everything)
    # The headline may stand outside the content, in a header with its standfirst.
    header = None if headline is None else next(headline.iterancestors("header"), headline)
    heading = set() if headline is None else set(headline.iter())
    title = " ".join(text for block, text in everything if block in heading)
    kept = []
    for block, text in everything:
        introduces = block.tag == "p" and block.getparent() is header and not _links(block)
        repeats = block.tag in ("h1", "h2") and text == title
        if block in heading or introduces or (block in content and not repeats):
            kept.append(text)
    if title:
        fields["title"] = " ".join(title.split())
    if len(kept) < len(everything):
        yield FileNotice("Read without what surrounds the article, such as menus and comments")
    yield Entry("\n\n".join(kept), fields=fields)


def _declared(root: Element) -> dict[str, str]:
    """Shown the whole page, trafilatura takes any date in it, and a log-in form for an author."""
    page = html.parse("<head></head><body></body>")
    for element in root.xpath(_DECLARATIONS):
        page.find("head" if element.tag in ("meta", "title") else "body").append(deepcopy(element))
    for element in page.xpath("head/* | body/*"):
        element.tail = None
    found = trafilatura.extract_metadata(page, extensive=False)
    fields = {"title": found.title, "author": found.author, "date": found.date}
    return {name: value for name, value in fields.items() if value}


def _headline(root: Element, title: str) -> Element:
    """The heading of the article, which on many sites is not the first <h1>."""

    def opens_title(heading: Element) -> bool:
        return _letters(title).startswith(_letters(heading.text_content()) or "?")

    def rank(heading: Element) -> tuple[bool, ...]:
        is_h1, in_article = heading.tag == "h1", heading.xpath("ancestor::article | ancestor::main")
        in_header = heading.xpath("ancestor::header")
        return is_h1 and bool(in_article), opens_title(heading), is_h1, not in_header

    headings = root.xpath("//h1[normalize-space()][not(a[@href='/'])]")
    return max([*headings, *filter(opens_title, root.iter("h2"))], key=rank, default=None)


def _content(root: Element, blocks: list[tuple[Element, str]]) -> set[Element]:
    """The blocks to keep: trafilatura's article, or if it finds little, all but the boilerplate."""
    sizes: Counter[Element] = Counter()
    for block, text in blocks:
        sizes[block] += len(text)

    def size(elements: Iterable[Element]) -> int:
        return sum(sizes[element] for element in elements)

    content = {block for block in sizes if not _is_menu(block)} or set(sizes)
    total, landmarks = size(content), set(root.xpath(_LANDMARKS))
    has_article = root.xpath("boolean(//article | //main)")
    named = filter(_is_named_as_boilerplate, root.xpath("//body//*[@class or @id]"))
    for element in landmarks.union(named):
        # A wrapper that is misnamed, or whose end tag is missing, may hold the page itself.
        share = size(element.iter()) / max(total, 1)
        is_marked = has_article or (element in landmarks and share < 1)
        if share < 0.5 or (is_marked and not element.xpath(_HOLDS_ARTICLE)):
            content -= set(element.iter())
    mains = (content & set(main.iter()) for main in root.xpath("//main | //*[@role='main']"))
    content = max(mains, key=size, default=content) or content or set(sizes)
    if size(content) < _SHORTEST_ARTICLE or not root.xpath("//a[@href]"):
        return content
    found = trafilatura.extract(root, include_comments=False, favor_precision=True) or ""
    extracted = set().union(*map(_fingerprints, re.split(r"[\n|]", found)))
    first_lines = ((b, text.partition("\n")[0]) for b, text in blocks if b in content)
    article = {b for b, line in first_lines if extracted & _fingerprints(line)}
    if size(article) < max(_SHORTEST_ARTICLE, size(b for b in content if not _links(b)) / 2):
        return content
    # The headings, lists, tables and notes in the element that holds the article belong to it too.
    longest = max((b for b in sizes if b in article), key=sizes.__getitem__)
    wrappers = (b for b in longest.iterancestors() if b.find(".//p") is not None)
    container = next(
        (b for b in wrappers if size(article & set(b.iter())) > 0.95 * size(article)), root
    )
    inside = content & set(container.iter(_TEXT_BLOCKS))
    return article | {block for block in inside if block.tag in ("td", "th") or not _links(block)}


def _is_named_as_boilerplate(element: Element) -> bool:
    """Whether its class or id is one that sites give to menus, banners, captions and comments."""
    if element.tag in ("tr", "th", "thead"):  # a table has a header too
        return False
    is_titled = element.tag in ("section", "h2", "h3")  # whose id is made from its title
    names = f"{'' if is_titled else element.get('id', '')} {element.get('class', '')}".lower()
    if re.search("cookie|consent|gdpr", names) and not re.search("(tag|category)-cookie", names):
        return "cookie" in element.text_content().lower()
    return bool(_BOILERPLATE_NAMES.search(names))


def _links(block: Element) -> list[str]:
    """The texts of a block's links, if it has little else."""
    if block.tag in ("h2", "h3", "h4") and block.xpath("a[starts-with(@href, '#')]"):
        return []  # a heading that links to itself
    links = [link.text_content() for link in block.xpath("a[@href] | *[not(self::p)]/a[@href]")]
    is_linked = links and len(_letters("".join(links))) > 0.8 * len(_letters(block.text_content()))
    return links if is_linked else []


def _is_menu(block: Element) -> bool:
    """Whether a block is a few words that link elsewhere, and not a heading or a table's entry."""
    links = _links(block)
    is_entry = len(links) == 1 and block.tag in ("td", "th", "h2", "h3", "h4")
    return not is_entry and 0 < len(" ".join(links).split()) <= 3 * len(links)


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).casefold()


def _fingerprints(text: str) -> set[str]:
    """A paragraph's first and last letters, by which it is found in trafilatura's text."""
    letters = _letters(text)
    return {letters[:_ENDS], letters[-_ENDS:]} - {""}
