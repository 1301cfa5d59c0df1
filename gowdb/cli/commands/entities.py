"""`entities`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus


@click.command()
@click.option(
    "--type",
    metavar="TYPES",
    multiple=True,
    help="Such as PERSON or GPE,LOC.  [default: all but dates and numbers]",
)
@click.option("--with", "with_", metavar="NAME", help="Those named in a sentence with this one.")
@options.doc
@options.where
@options.by
@options.exclude
@options.top(20)
@options.question
def entities(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Count the people, places and organisations that documents name.

    They are recognised the first time that they are asked for, which takes a while.

    Read a row's lines with: gowdb concordance 'TYPE:"ENTITY"'

    Example: gowdb entities --type PERSON --by decade --top 3
    """
    return corpus.entities(**chosen)
