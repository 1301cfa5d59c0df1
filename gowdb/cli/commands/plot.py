"""`plot` and its figures."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options
from gowdb.cli.commands import terms
from gowdb.cli.commands.comparing import theme_options
from gowdb.cli.commands.topics import finding_options
from gowdb.cli.output import notify
from gowdb.views.files import FIGURES, format_of

if TYPE_CHECKING:
    from gowdb.api import Corpus
    from gowdb.views.plots.figure import Plot

_doc = click.option("--doc", metavar="ID", required=True, help="The document.")


@click.group()
def plot() -> None:
    """Draw a figure as PNG, SVG or PDF.

    Example: gowdb plot graph --doc kettle.txt --graph all -o kettle.png
    """


def _figure(draw: Callable[..., "Plot"]) -> None:
    """Make a function from a Corpus to a figure a command of `plot`, and of nothing else."""

    @plot.command(draw.__name__)
    @click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, path_type=Path),
        required=True,
        help="The file to write: .png, .svg or .pdf.",
    )
    @options.corpus
    @options.uri
    @wraps(draw)
    def command(output: Path, corpus: str | None, uri: str | None, **chosen: Any) -> None:
        format_of(output, None, FIGURES)
        source = options.database(uri).corpus(corpus)
        source.check_output(output)
        draw(source, **chosen).save(output)
        notify(f"Wrote {output}")


@_figure
@_doc
@options.graph
@options.method
@options.weight
@options.top(30)
def graph(corpus: "Corpus", method: str | None, **chosen: Any) -> "Plot":
    """A document's best words and their edges.

    The default method is degree. --graph all sets the three kinds side by side.

    Example: gowdb plot graph --doc kettle.txt --method pagerank -o kettle.svg
    """
    return corpus.plot_graph(method=method or "degree", **chosen)


@_figure
@_doc
@click.option(
    "--sentence", type=click.IntRange(0, 10**9), default=0, metavar="N", help="Counted from 0."
)
def sentence(corpus: "Corpus", **chosen: Any) -> "Plot":
    """A sentence's constituency and dependency trees.

    Example: gowdb plot sentence --doc kettle.txt --sentence 1 -o trees.png
    """
    return corpus.plot_sentence(**chosen)


@_figure
@click.argument("terms", metavar="[TERM]...", nargs=-1)
@options.term_lists
@options.by
@options.doc
@options.where
def trend(corpus: "Corpus", by: str | None, **chosen: Any) -> "Plot":
    """The use of terms over time or by group.

    Example: gowdb plot trend battery chain --by date:quarter -o trend.png
    """
    if not by:
        raise click.UsageError("Missing option '--by'.")
    return corpus.plot_trend(by=by, **chosen)


@_figure
@click.argument("terms", metavar="[TERM]...", nargs=-1)
@options.term_lists
@options.by
@options.doc
@options.where
def dispersion(corpus: "Corpus", **chosen: Any) -> "Plot":
    """Where in each document the occurrences of terms fall.

    --by orders and labels the documents by a field.

    Example: gowdb plot dispersion owner battery --by bench -o dispersion.png
    """
    return corpus.plot_dispersion(**chosen)


@_figure
@terms.contrast_options
@options.top(10)
def contrast(corpus: "Corpus", phrases: bool, edges: bool, **chosen: Any) -> "Plot":
    """What marks each of two parts, or each group.

    Example: gowdb plot contrast --where bench=kitchen -o contrast.png
    """
    return corpus.plot_contrast(unit=terms.unit(phrases, edges), **chosen)


@_figure
@options.doc
@options.where
@theme_options
@options.top(100)
def themes(corpus: "Corpus", **chosen: Any) -> "Plot":
    """The map of the themes' words and phrases.

    Example: gowdb plot themes -o themes.png
    """
    return corpus.plot_themes(**chosen)


@_figure
@finding_options
@options.top(30)
def topics(corpus: "Corpus", **chosen: Any) -> "Plot":
    """The size of each topic, or its share of each group.

    Example: gowdb plot topics --by bench -o topics.png
    """
    return corpus.plot_topics(**chosen)
