"""`ingest` and `rebuild`."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options, output
from gowdb.errors import UsageError
from gowdb.recipe import TREE_PARSERS

if TYPE_CHECKING:
    from gowdb.api import Corpus

_SAMPLE = {"documents": 5_000, "tokens": 2_000_000}
"""How much of a large corpus is ranked for the preview that follows a load."""


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, path_type=Path))
@click.option("--corpus", metavar="NAME", help="[default: the name of the one path]")
@click.option(
    "--text-field",
    metavar="NAME",
    multiple=True,
    help="Repeatable.  [default: text, or the obvious columns]",
)
@click.option("--id-field", metavar="NAME", help="[default: id]")
@click.option("--metadata", type=options.FILE, help="A table of metadata, joined by id.")
@click.option(
    "--type",
    metavar="FIELD=TYPE",
    multiple=True,
    help="A field's type: number, text, list or date[:FORMAT], as in day=date:dmy. Repeatable.",
)
@click.option("--encoding", metavar="NAME", help="Of text files, if the guess is wrong: cp1252.")
@click.option("--language", metavar="CODE", help="[default: en]")
@click.option("--model", metavar="NAME", help="A spaCy pipeline: a package or a folder.")
@click.option("--constituency", type=click.Choice(TREE_PARSERS), help="[default: converted]")
@click.option("--benepar-model", metavar="NAME", help="benepar's weights: a name or a folder.")
@click.option("--semantic", is_flag=True, help="Rank keyphrases by meaning too.")
@click.option("--entities", is_flag=True, help="Recognise names now, not when first asked for.")
@click.option("--vectors", is_flag=True, help="Encode documents now, not when first asked for.")
@options.rules
@click.option("--replace", is_flag=True, help="Let a document replace one from another source.")
@click.option("--prune", is_flag=True, help="Remove documents that have gone from these paths.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option("--workers", type=click.IntRange(min=1), metavar="N", help="[default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Parse on a Dask cluster.")
@options.uri
def ingest(paths: tuple[Path, ...], corpus: str | None, uri: str | None, **settings: Any) -> None:
    """Load files, folders or tables as a corpus.

    Takes text, Markdown, HTML, XML, PDF, DOCX, ODT, RTF, EPUB, subtitles, CSV, TSV, XLSX, XLS, ODS,
    JSON, JSON Lines, RIS, PubMed and Web of Science exports, CoNLL-U, zip and gzip; - is standard
    input. Loading again parses only what has changed. With no path, --metadata and --type apply to
    the stored documents.

    Example: gowdb ingest tickets.csv --text-field subject --text-field body
    """
    if not (paths or settings["metadata"] or settings["type"]):
        raise click.UsageError("Name a file or folder to load.")
    path_name = None if corpus else _name_from(paths)
    if paths and not (corpus or path_name or os.environ.get("GOWDB_CORPUS")):
        raise UsageError("Name the corpus with --corpus.")
    target = options.database(uri).corpus(corpus or path_name)
    report = target.ingest(list(paths) or None, merge=path_name is None, **settings)
    for line in report.lines():
        output.notify(line)
    if (report.added or report.replaced) and not report.dry_run:
        _preview(target)
    if report.failures:
        click.get_current_context().exit(3)


@click.command()
@options.corpus
@options.rules
@click.option("--reparse", is_flag=True, help="Update a corpus that an earlier gowdb parsed.")
@options.uri
def rebuild(corpus: str | None, uri: str | None, **rules: Any) -> None:
    """Build the graphs again under other rules, without the source files.

    Settings that you leave out stay as they are. A new file of stop words replaces the old list.

    Example: gowdb rebuild --stop-words boilerplate.txt --window 2
    """
    for line in options.database(uri).corpus(corpus).rebuild(**rules).lines():
        output.notify(line)


def _name_from(paths: tuple[Path, ...]) -> str | None:
    """The name that one path gives its corpus."""
    if len(paths) != 1 or str(paths[0]) == "-":
        return None
    path = Path(os.path.abspath(paths[0]))  # noqa: PTH100 - a link keeps the name it was given
    return path.name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem


def _preview(corpus: "Corpus") -> None:
    """Show the best keyphrases, of a sample if the corpus is large."""
    sample, total = corpus.sample(**_SAMPLE)
    part = f", from {len(sample):,} of its {total:,} documents" if len(sample) < total else ""
    output.notify(f"\nTop keyphrases{part}:")
    table = corpus.keyphrases(doc=sample, overall=True)
    output.write([table[["rank", "phrase", "score"]]], "table")
    name = shlex.quote(corpus.name)
    output.notify(f"\nNext: gowdb keywords --corpus {name}, or gowdb browse --corpus {name}")
