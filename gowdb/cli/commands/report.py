"""`report`."""

from pathlib import Path
from typing import Any

import click

from gowdb.cli import options
from gowdb.cli.output import notify


@click.command()
@click.option(
    "-o",
    "--output",
    "path",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The HTML file to write.",
)
@options.corpus
@options.doc
@options.where
@click.option(
    "--by",
    "--field",
    metavar="FIELD",
    multiple=True,
    help="Include this metadata field, with its trend or contrast. Bin with year:10 or "
    "date:month. Repeatable.",
)
@click.option("--no-text", is_flag=True, help="Embed no sentences.")
@click.option("--title", help="[default: the corpus's name]")
@options.uri
def report(path: Path, corpus: str | None, no_text: bool, uri: str | None, **chosen: Any) -> None:
    """Write one interactive HTML file that works offline.

    It holds example sentences unless --no-text, and only the metadata that you name.

    Example: gowdb report -o corpus.html --by year --by party
    """
    written = options.database(uri).corpus(corpus).report(path, text=not no_text, **chosen)
    notify(str(written))
    if not written.fields:
        notify("For trends and contrasts, name metadata with --by FIELD.")
