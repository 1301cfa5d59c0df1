"""The guide that opens in Browser. It is public, so nothing in it comes from a corpus."""

from html import escape

from gowdb.palette import EDGES
from gowdb.views.browser.queries import Query, about_the_chosen, chapters, choosing

_CODE = "max-height: {:.0f}em; overflow: auto; white-space: pre; font-size: 12px; margin: 0 0 10px"
_LEGEND = ", ".join(f'<b style="color: {colour}">{kind}</b>' for kind, colour in EDGES.items())
_INTRODUCTIONS = {
    "The model": (
        "<p>Each document is a graph of its <code>Word</code> nodes, with edges of three kinds: "
        f"{_LEGEND}. A <code>Lemma</code> joins the same word across documents. "
        "<code>Phrase</code> and <code>Term</code> do the same for keyphrases.</p>"
        "<p>Click the play icon in a query to run it, or its text to edit it first. "
        "The arrows below turn the pages.</p>"
        "<p>Results appear above this guide. The pin at its top right keeps it in view. "
        "If you close it, reload the page to get it back.</p>"
    ),
    "A document's graphs": (
        "<p>The best-connected words, each with its strongest edges. An edge's number is how often "
        "the two words met; its direction means nothing. "
        "For one picture, run <code>gowdb browse --doc ID --graph KIND</code>.</p>"
    ),
    "Rankings": "<p>The ten best words of the document, by its proximity graph.</p>",
}
_CHOOSING = (
    "<p>You can also choose with <code>gowdb browse --corpus NAME --doc ID</code>. "
    "The next query that you click follows it.</p>"
)


def html() -> str:
    pages = [
        _page(title, _INTRODUCTIONS.get(title, ""), queries)
        for title, queries in chapters().items()
    ]
    pages.append(_page("Choose what to look at", _CHOOSING, choosing()))
    return (
        f'<article class="guide"><carousel class="deck">\n{"".join(pages)}</carousel></article>\n'
    )


def _page(title: str, introduction: str, queries: list[Query]) -> str:
    code = _CODE.format(max(5, 16 / len(queries)))
    body = "".join(
        f'<p style="margin: 0 0 2px">{escape(query.caption)}</p>\n'
        f'<pre class="code runnable" style="{code}">{escape(about_the_chosen(query))}</pre>\n'
        for query in queries
    )
    return (
        f'<slide class="row-fluid"><div class="col-sm-3"><h3>{escape(title)}</h3>{introduction}'
        f'</div><div class="col-sm-9">\n{body}</div></slide>\n'
    )
