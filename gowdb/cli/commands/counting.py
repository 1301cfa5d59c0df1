"""`frequencies` and `triples`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options
from gowdb.cli.commands.terms import ngrams

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus


@click.command()
@click.argument("pattern", metavar="[TERM]", required=False)
@ngrams
@options.pos
@options.term_lists
@options.doc
@options.where
@options.by
@options.exclude
@options.top(20)
@options.question
def frequencies(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Count what a pattern matches; with none, every word or n-gram.

    To read a row's lines, give `concordance` the same TERM and options, and --match 'ROW'. Its
    help lists the kinds of term.

    \b
    Examples: gowdb frequencies --ngrams 3
              gowdb frequencies 'we must *' --by party --top 5
              gowdb frequencies 'secur*' --pos NOUN
    """
    return corpus.frequencies(**chosen)


@click.command()
@click.option("--subject", metavar="TERM", help="Only what this does.")
@click.option("--verb", metavar="TERM", help="Only this verb.")
@click.option("--object", metavar="TERM", help="Only what is done to this.")
@options.doc
@options.where
@options.by
@click.option("--lines", is_flag=True, help="Show each occurrence in its context.")
@options.field
@options.top(None, "20, or all lines")
@options.question
def triples(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Count who does what to whom: subjects, verbs and objects.

    Passives are turned round, and each of several subjects or objects counts.

    \b
    Examples: gowdb triples --subject Congress
              gowdb triples --verb protect --object right --lines
    """
    return corpus.triples(**chosen)
