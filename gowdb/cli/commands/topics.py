"""`topics`."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from gowdb.analysis.methods import TOPIC_VIEWS
from gowdb.cli import options

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus

finding_options = options.together(
    options.doc,
    options.where,
    options.by,
    click.option(
        "--count", type=int, metavar="N", help="So many topics, or parts of the one that is split."
    ),
    click.option("--split", metavar="TOPIC", help="Divide this topic, and list its parts."),
    click.option("--fresh", is_flag=True, help="Find topics anew, though some are saved."),
    click.option(
        "--encoder",
        metavar="NAME",
        help="An ONNX encoder for this corpus: a folder, OWNER/NAME on Hugging Face, or 'default'. "
        "'none' goes by words this once.",
    ),
    click.option("--exclude", metavar="TERM", multiple=True, help="Keep it out of the labels."),
)
_WITH_AN_EDIT = ("rename", "merge", "forget", "corpus", "uri", "format_")


@click.command()
@finding_options
@options.choice("--show", TOPIC_VIEWS, "Which table.")
@options.field
@options.top(0, "all; it counts topics, or the documents of each")
@click.option("--save", is_flag=True, help="Keep them as the field `topic`.")
@click.option("--save-as", metavar="FIELD", help="Keep them as a field of another name.")
@click.option("--replace", is_flag=True, help="Let them replace saved topics that you have edited.")
@click.option("--rename", nargs=2, metavar="TOPIC NAME", help="Rename a saved topic.")
@click.option("--merge", metavar="N,N…", help="Merge saved topics into the first of them.")
@click.option("--forget", is_flag=True, help="Remove the saved topics and their field.")
@options.question
def topics(
    corpus: "Corpus",
    rename: tuple[str, str] | None,
    merge: str | None,
    forget: bool,
    **chosen: Any,
) -> "DataFrame | None":
    """Give each document a topic, and count the documents of each.

    A topic is a community of documents that are near in meaning. The same documents always give
    the same topics. Once they are saved, --where topic=3 and --by topic work in every command, and
    documents that you load later join them.

    \b
    Examples: gowdb topics
              gowdb topics --count 4 --by bench
              gowdb topics --show documents --top 2
    """
    if not (rename or merge or forget):
        return corpus.topics(**chosen)
    _require_edit_alone(bool(rename) + bool(merge) + forget)
    if rename:
        corpus.rename_topic(*rename)
    elif merge:
        corpus.merge_topics(merge.split(","))
    else:
        corpus.forget_topics()
    return None


def _require_edit_alone(edits: int) -> None:
    context = click.get_current_context()
    others = [
        name
        for name in context.params.keys() - _WITH_AN_EDIT
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    ]
    if edits > 1 or others:
        raise click.UsageError("Give --rename, --merge or --forget alone.")
