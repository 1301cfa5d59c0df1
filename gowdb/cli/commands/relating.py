"""`themes`, `similar`, `compare` and `explain`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus


def _show(*views: str) -> options.Decorator:
    return click.option(
        "--show", type=click.Choice(views), default=views[0], show_default=True, help="Which table."
    )


@click.command()
@options.question
@options.doc
@options.where
@options.by
@_show("themes", "words", "bridges", "documents", "sentences", "edges")
@options.graph
@click.option("--resolution", default=1.0, show_default=True, help="Higher gives more themes.")
@click.option(
    "--words", type=int, metavar="N", help="In the corpus graph.  [default: by length, up to 600]"
)
@click.option(
    "--top",
    type=click.IntRange(min=0),
    metavar="N",
    help="How many; 0 is all.  [default: all themes, 20 bridges; for each theme 10 words, 3 "
    "documents or sentences]",
)
def themes(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Find the themes of a corpus, and the words that bridge them.

    A theme is a community of words that occur together more than chance would have it. With --by,
    this gives each theme's share of each group. The same documents always give the same themes.

    \b
    Examples: gowdb themes
              gowdb themes --show bridges
              gowdb themes --by year:decade --top 3
    """
    return corpus.themes(**chosen)
