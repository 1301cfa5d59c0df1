"""`query`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Database


@click.command()
@click.argument("cypher", metavar="CYPHER|FILE|NAME")
@click.option("--param", metavar="NAME=VALUE", multiple=True, help="Read as JSON, or else as text.")
@click.option("--write", is_flag=True, help="Allow the query to change the database.")
@options.corpus
@options.doc
@options.where
@options.tabular(all_columns=True)
def query(
    db: "Database", cypher: str, param: tuple[str, ...], **chosen: Any
) -> Iterator["DataFrame"]:
    """Run Cypher, a file of it, or one of gowdb's queries by name.

    $corpus and $documents are bound from --corpus, --doc and --where.

    Example: gowdb query 'MATCH (w:Word {lemma: $w}) RETURN sum(w.count)' --param w=tariff
    """
    return db.iter_query(cypher, dict(map(_parameter, param)), **chosen)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not (equals and name.isidentifier()):
        raise click.UsageError(f"Write --param as NAME=VALUE, not {text!r}.")
    try:
        return name, json.loads(value, parse_constant=str)
    except ValueError:
        return name, value
