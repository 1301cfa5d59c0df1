"""`themes`, `similar`, `compare` and `explain`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.analysis.methods import (
    COMPARE_VIEWS,
    EXPLAIN_VIEWS,
    GRAPHS,
    SIMILAR_METHODS,
    THEME_VIEWS,
)
from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus


theme_options = options.together(
    options.graph,
    click.option("--resolution", default=1.0, show_default=True, help="Higher gives more themes."),
    click.option(
        "--words",
        type=int,
        metavar="N",
        help="In the corpus graph.  [default: by length, up to 600]",
    ),
    options.exclude,
)


@click.command()
@options.doc
@options.where
@options.by
@options.choice("--show", THEME_VIEWS, "Which table.")
@theme_options
@options.field
@options.top(None, "all themes, 20 bridges; for each theme 10 words, 3 documents or sentences")
@options.question
def themes(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Find the themes of a corpus, and the words that bridge them.

    A theme is a community of words and phrases that occur together more than chance would have it.
    With --by, this gives each theme's share of each group. The same documents always give the same
    themes. To group the documents themselves, use `topics`.

    \b
    Examples: gowdb themes
              gowdb themes --show bridges
              gowdb themes --by year:decade --top 3
    """
    return corpus.themes(**chosen)


@click.command()
@click.argument("doc")
@options.where
@options.choice("--method", SIMILAR_METHODS, "By shared words and edges, or by meaning.")
@options.graph
@options.field
@options.top(10)
@options.question
def similar(corpus: "Corpus", doc: str, **chosen: Any) -> "DataFrame":
    """Find the documents most like DOC, and the words and edges that make them so.

    The score is how much of DOC's telling words and edges the other document has: 1 for a copy.
    By meaning, it is the cosine of their vectors. --where chooses the documents to look among.
    `gowdb documents` lists the ids.

    Example: gowdb similar kettle.txt --where 'date>=2025'
    """
    return corpus.similar(doc, **chosen)


@click.command()
@options.doc
@options.where
@click.option(
    "--min-similarity",
    type=float,
    default=0.8,
    show_default=True,
    help="The share of their pairs of adjacent words that near copies have in common.",
)
@options.field
@options.question
def duplicates(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """List groups of equal and nearly equal documents.

    It changes nothing. Each group has one document to keep, and its exact and near copies, whose
    ids `remove --doc` takes.

    Example: gowdb duplicates --min-similarity 0.9 --field date
    """
    return corpus.duplicates(**chosen)


@click.command()
@click.argument("a", metavar="DOC")
@click.argument("b", metavar="[DOC]", required=False)
@options.choice("--show", COMPARE_VIEWS, "Which table.")
@click.option(
    "--graph",
    type=click.Choice(GRAPHS),
    help="The kind of edge.  [default: proximity; for one document, all]",
)
@options.top(None, "6 examples, or 10 rows, for each side")
@options.question
def compare(corpus: "Corpus", a: str, b: str | None, **chosen: Any) -> "DataFrame":
    """Show what two documents share, and what each stresses more.

    Given one document, compare its proximity, dependency and constituency graphs. jaccard is the
    overlap by weight, from 0 to 1; correlation is Spearman's, over what both sides have.

    Example: gowdb compare kettle.txt steam-iron.txt --show words
    """
    return corpus.compare(a, b, **chosen)


@click.command()
@click.argument("doc")
@click.argument("term")
@click.option("--phrase", is_flag=True, help="Explain a single word's score as a keyphrase.")
@options.method
@options.graph
@options.weight
@options.choice("--show", EXPLAIN_VIEWS, "Which table.")
@options.top(5)
@options.question
def explain(corpus: "Corpus", doc: str, term: str, **chosen: Any) -> "DataFrame":
    """Show why TERM has its score in DOC: the formula's parts, the edges and the sentences.

    A word is explained as `keywords` scores it, and a phrase as `keyphrases` does. Each part has
    the value that goes in and the factor that comes out; the factors multiply to the score.

    Example: gowdb explain kettle.txt 'citric acid'
    """
    return corpus.explain(doc, term, **chosen)
