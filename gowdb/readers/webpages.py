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
from gowdb.readers.entry import Entry, Found, Remark
from gowdb.readers.markup import Element

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made
    import trafilatura

_LANDMARKS = (
    "//nav | //aside | //footer | //figcaption | //dialog"
    " | //header[not(ancestor::article or ancestor::main or ancestor::section)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='dialog']"
)
_FURNITURE_NAMES = re.compile(
    r"(?<!\S)(\S+[-_]caption|((site|page|main)[-_]?)?"
    r"(nav|navbar|menu|sidebar|header|footer|breadcrumbs?|toc|comments|reflist))(?!\S)"
)
_HEADING_TOOLS = re.compile(r"editsection|headerlink")
_DECLARATIONS = (
    "//meta[not(contains(@name, 'opyright') or contains(@itemprop, 'opyright'))] | //head/title"
    " | //script[@type='application/ld+json'] | //*[@itemprop='datePublished' or @rel='author']"
    " | //*[@itemprop='author' or contains(@class, 'byline')] | //article//time | //main//time"
)
_HOLDS_ARTICLE = ".//h1 | .//main | self::article | .//article[not(preceding::article)]"
_SHORTEST_ARTICLE = 500
_ENDS = 60
"""How many letters at either end identify a paragraph."""


def entries(source: str) -> Iterator[Found]:
    root = html.parse(source)
    fields = _declared(root)
    for element in root.xpath("//body//*"):
        if html.role(element) == "unseen" or _HEADING_TOOLS.search(element.get("class", "")):
            element.clear(keep_tail=True)
    everything = list(markup.blocks(root, html.role))
    headline = _headline(root, fields.get("title", ""))
    content = _content(root, everything)
    # The headline may stand outside the content, in a header with its standfirst.
    header = None if headline is None else next(headline.iterancestors("header"), headline)
    kept = []
    for holder, text in everything:
        introduces = holder.tag == "p" and holder.getparent() is header and not _links(holder)
        if holder in content or holder is headline or introduces:
            kept.append((holder, text))
    if headline is not None:
        title = next((text for holder, text in kept if holder is headline), "")
        kept = [(holder, text) for holder, text in kept if holder is headline or text != title]
        fields["title"] = title or fields.get("title", "")
    if len(kept) < len(everything):
        yield Remark("Read without what surrounds the article, such as menus and comments")
    yield Entry("\n\n".join(text for _, text in kept), fields=fields)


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
    """The <h1> that the title repeats, or else the likeliest not to be the name of the site."""

    def merit(heading: Element) -> tuple[bool, bool, bool]:
        letters = _letters(heading.text_content())
        in_article = heading.xpath("ancestor::article | ancestor::main")
        return bool(in_article), letters == _letters(title), not heading.xpath("ancestor::header")

    headings = [h for h in root.iter("h1") if h.text_content().strip()]
    return max((h for h in headings if not h.xpath("a[@href='/']")), key=merit, default=None)


def _content(root: Element, blocks: list[tuple[Element, str]]) -> set[Element]:
    """The blocks to keep: trafilatura's article, or if it finds little, all but the furniture."""
    sizes: Counter[Element] = Counter()
    for holder, text in blocks:
        sizes[holder] += len(text)

    def size(elements: Iterable[Element]) -> int:
        return sum(sizes[element] for element in elements)

    content = {holder for holder in sizes if not _is_menu(holder)} or set(sizes)
    total, landmarks = size(content), set(root.xpath(_LANDMARKS))
    has_article = root.xpath("boolean(//article | //main)")
    for element in landmarks | set(filter(_is_named, root.xpath("//body//*[@class or @id]"))):
        # A wrapper that is misnamed, or whose end tag is missing, may hold the page itself.
        share = size(element.iter()) / max(total, 1)
        is_marked = has_article or (element in landmarks and share < 1)
        if share < 0.5 or (is_marked and not element.xpath(_HOLDS_ARTICLE)):
            content -= set(element.iter())
    mains = (content & set(main.iter()) for main in root.xpath("//main | //*[@role='main']"))
    content = max(mains, key=size, default=None) or content or set(sizes)
    if size(content) < _SHORTEST_ARTICLE or not root.xpath("//a[@href]"):
        return content
    found = trafilatura.extract(root, include_comments=False, favor_precision=True) or ""
    ends = set().union(*map(_ends, re.split(r"[\n|]", found)))
    article = {h for h, text in blocks if h in content and ends & _ends(text.partition("\n")[0])}
    if size(article) < max(_SHORTEST_ARTICLE, size(h for h in content if not _links(h)) / 2):
        return content
    # The headings, lists, tables and quotations between its paragraphs belong to it too.
    around = {holder.getparent() for holder in article if holder.tag == "p"}
    parts = "h2 | h3 | h4 | p | ul | ol | dl | pre | blockquote | table | */table"
    between = {below for p in around for part in p.xpath(parts) for below in part.iter()}
    return article | {h for h in content & between if h.tag in ("td", "th") or not _links(h)}


def _is_named(element: Element) -> bool:
    """Whether its class or id is one that sites give to menus, banners, captions and comments."""
    is_titled = element.tag in ("section", "h2", "h3")  # whose id is made from its title
    names = f"{'' if is_titled else element.get('id', '')} {element.get('class', '')}".lower()
    if re.search("cookie|consent|gdpr", names) and not re.search("(tag|category)-cookie", names):
        return "cookie" in element.text_content().lower()
    return bool(_FURNITURE_NAMES.search(names))


def _links(block: Element) -> list[str]:
    """The texts of a block's links, if it has little else."""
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


def _ends(text: str) -> set[str]:
    letters = _letters(text)
    return {letters[:_ENDS], letters[-_ENDS:]} - {""}
