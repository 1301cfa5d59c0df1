"""`export`."""

import sys
from pathlib import Path
from typing import Any

import click

from gowdb.analysis.methods import METHODS
from gowdb.cli import options
from gowdb.cli.output import notify
from gowdb.views.files import EXPORTS


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: standard output]",
)
@click.option("--format", type=click.Choice(EXPORTS), help="[default: as the file's name ends]")
@options.corpus
@options.doc
@options.where
@options.graph
@click.option(
    "--method", type=click.Choice(list(METHODS)), multiple=True, help="A score to add. Repeatable."
)
@options.weight
@click.option(
    "--top",
    type=click.IntRange(min=0),
    metavar="N",
    help="The most frequent words with all their edges; 0 is all.  "
    "[default: one document's whole graph, or the graph of the themes of several]",
)
@click.option("--themes/--no-themes", default=True, help="Give each word its theme. It needs GDS.")
@options.uri
def export(output: Path | None, corpus: str | None, uri: str | None, **chosen: Any) -> None:
    """Write a graph with its scores and themes, or the annotation.

    GraphML, GEXF, DOT and CSV hold the graph of the chosen documents together. CoNLL-U holds
    their tokens, trees and metadata, and `ingest` reads it back.

    Example: gowdb export -o corpus.gexf --method twidf --method pagerank
    """
    if not (output or chosen["format"]):
        raise click.UsageError("Name a file with -o, or a --format for standard output.")
    target = output or sys.stdout.buffer
    for path in options.database(uri).corpus(corpus).export(target, **chosen):
        notify(f"Wrote {path}")
