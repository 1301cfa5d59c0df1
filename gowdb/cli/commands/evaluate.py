"""`evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gowdb.analysis.methods import GRAPHS, METHODS, WEIGHTS
from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus


def _several(name: str, choices: list[str], default: str) -> options.Decorator:
    return click.option(
        f"--{name}",
        metavar="NAMES",
        multiple=True,
        help=f"Any of {', '.join(choices)}, with commas between or repeated.  [default: {default}]",
    )


@click.command()
@click.option(
    "--gold",
    metavar="FIELD|FILE",
    help="A metadata field, a .ref file or a .lst file.  [default: keyphrases, or keywords]",
)
@options.doc
@options.where
@click.option(
    "--unit",
    type=click.Choice(["phrase", "word"]),
    help="Score keyphrases or keywords.  [default: phrase; word for a .lst file]",
)
@_several("method", ["default", *METHODS, "all"], "default")
@_several("graph", list(GRAPHS), "proximity")
@_several("weight", list(WEIGHTS), "weight, or the preset's")
@click.option(
    "--top",
    type=click.IntRange(min=0),
    metavar="N",
    multiple=True,
    default=[10],
    help="How many terms to score; 0 is all. Repeatable.  [default: 10]",
)
@click.option(
    "--match",
    type=click.Choice(["stem", "lemma", "exact"]),
    help="When a term counts as a gold one.  [default: stem, if the language has a stemmer]",
)
@click.option(
    "--stemmer", metavar="NAME", help="porter, english, french...  [default: the corpus's language]"
)
@click.option(
    "--stemmed-gold/--plain-gold",
    default=None,
    help="Whether the gold is already stemmed.  [default: told from the texts]",
)
@click.option("--curve", is_flag=True, help="A row for every k up to --top.")
@click.option("--per-document", is_flag=True, help="A row for each document, in place of means.")
@options.field
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw precision against recall, for every k up to --top, as PNG, SVG or PDF.",
)
@options.question
def evaluate(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Score rankings against gold keyphrases.

    Gives precision, recall and F at k, a 95% interval for F, and a paired t-test against the
    first method.

    Example: gowdb evaluate --gold tags --method default,tfidf,pagerank --graph proximity,dependency
    """
    return corpus.evaluate(**chosen)
