"""`keywords` and `keyphrases`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus

_ranking = options.together(
    options.doc,
    options.where,
    options.by,
    click.option("--overall", is_flag=True, help="One list for all the documents together."),
    options.method,
    options.graph,
    options.weight,
    options.exclude,
    options.field,
    options.top(10),
)


@click.command()
@_ranking
@options.pos
@options.question
def keywords(corpus: "Corpus", **chosen: Any) -> Iterator["DataFrame"]:
    """Rank the words of each document, group or corpus.

    The default method is twidf: a word's weighted degree times its rarity in the corpus.

    Example: gowdb keywords --doc report.txt --method pagerank --graph dependency
    """
    return corpus.iter_ranking("word", **chosen)


@click.command()
@_ranking
@options.question
def keyphrases(corpus: "Corpus", **chosen: Any) -> Iterator["DataFrame"]:
    """Rank the phrases of each document, group or corpus.

    Without --method this is gowdb's own ranker; with it, a phrase is scored by its words.

    Example: gowdb keyphrases --by year:decade --top 5
    """
    return corpus.iter_ranking("phrase", **chosen)
