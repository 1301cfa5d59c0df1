"""`thesaurus`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus


@click.command()
@options.doc
@options.where
@options.question
def thesaurus(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Propose terms to count as one: abbreviations, and variants of spelling.

    It changes nothing. Save the table, delete the rows that you disagree with, and give it to
    `rebuild --lemmas`.

    Example: gowdb thesaurus --format csv > thesaurus.csv
    """
    return corpus.thesaurus(**chosen)
