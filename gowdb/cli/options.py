"""Options that mean the same everywhere, and the frame around a command that gives a table."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gowdb.analysis.methods import GRAPHS, METHODS, WEIGHTS
from gowdb.cli import output
from gowdb.recipe import PRESETS

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Database

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    """Several options as one, in the order that `--help` shows."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def choice(name: str, choices: tuple[str, ...], help: str) -> Decorator:
    """An option whose default is the first of its choices."""
    return click.option(
        name, type=click.Choice(choices), default=choices[0], show_default=True, help=help
    )


uri = click.option(
    "--uri", metavar="URI", help="Your own Neo4j.  [default: GOWDB_URI, or the private server]"
)
corpus = click.option(
    "--corpus", metavar="NAME", help="[default: GOWDB_CORPUS, or the only corpus]"
)
doc = click.option(
    "--doc",
    metavar="ID",
    multiple=True,
    callback=lambda _context, _option, ids: ids or None,  # an empty list would choose no document
    help="Only this document. Repeatable.",
)
where = together(
    click.option(
        "--where",
        metavar="CONDITION",
        multiple=True,
        help="Only documents like this: 'year>=1990', 'year=1990..1999', 'party=Whig,Democratic', "
        "'party!=none', 'date=2024-03'. Repeatable.",
    ),
    click.option(
        "--containing", metavar="TERM", multiple=True, help="Only documents with it. Repeatable."
    ),
)
field = click.option(
    "--field", metavar="FIELD", multiple=True, help="Show this metadata of each row's document."
)
exclude = click.option(
    "--exclude", metavar="TERM", multiple=True, help="Leave out rows with it. Repeatable."
)
pos = click.option("--pos", metavar="TAGS", help="Only these parts of speech, as in NOUN,PROPN.")
term_lists = click.option(
    "--terms",
    "term_lists",
    type=FILE,
    help="Lists to count as one term each: lines such as 'welfare: poverty, health*', or a table.",
)
by = click.option(
    "--by",
    metavar="FIELD",
    help="Group by a metadata field. Bin numbers and dates with year:10, year:decade, date:month.",
)
method = click.option("--method", type=click.Choice(list(METHODS)), help="How to score words.")
graph = choice("--graph", GRAPHS, "The kind of edge.")
weight = click.option(
    "--weight",
    type=click.Choice(WEIGHTS),
    help="An edge's strength.  [default: weight, or the preset's]",
)
format_ = click.option(
    "--format", "format_", type=click.Choice(output.FORMATS), default="table", show_default=True
)
rules = together(
    click.option("--preset", type=click.Choice(list(PRESETS)), help="Build as a paper does."),
    click.option("--window", type=int, metavar="N", help="Of the proximity graph.  [default: 4]"),
    click.option("--pos", metavar="TAGS", help="Keep these.  [default: ADJ,NOUN,PROPN,VERB]"),
    click.option("--stop-words", type=FILE, help="Words and phrases to leave out, one a line."),
    click.option("--lemmas", type=FILE, help="Lines of a word or phrase, and its lemma."),
)


def top(default: int | None, described: str = "") -> Decorator:
    """`--top`. A default that depends on other options is None, and is `described` in words."""
    return click.option(
        "--top",
        type=click.IntRange(min=0),
        metavar="N",
        default=default,
        help=f"How many; 0 is all.  [default: {described or default}]",
    )


def database(uri: str | None) -> "Database":
    """The database for the command that is running, closed when it ends."""
    from gowdb.api import connect

    context = click.get_current_context()
    return context.with_resource(connect(uri or context.find_root().params.get("uri")))


def tabular(
    *, all_columns: bool = False, as_text: Callable[["DataFrame"], None] | None = None
) -> Decorator:
    """Make a command of a function from a Database to a DataFrame, or to the pieces of one.

    `as_text` prints it in place of the default table.
    Put it last among the decorators, so that `--help` lists the command's own options first.
    """

    def decorate(answer: Callable[..., Any]) -> Command:
        @format_
        @click.option(
            "--show-cypher", is_flag=True, help="Print the queries in place of the table."
        )
        @uri
        @wraps(answer)
        def command(format_: str, show_cypher: bool, uri: str | None, **options: Any) -> None:
            db = database(uri)
            if show_cypher:
                with db.cypher_steps() as steps:
                    list(_pieces(answer(db, **options)))
                click.echo("\n".join(steps), nl=False)
            elif as_text and format_ == "table":
                as_text(answer(db, **options))
            elif (result := answer(db, **options)) is not None:
                output.write(_pieces(result), format_, all_columns=all_columns)

        return command

    return decorate


def question(answer: Callable[..., Any]) -> Command:
    """Like `tabular`, for a function of a Corpus."""

    @corpus
    @tabular()
    @wraps(answer)
    def command(db: "Database", corpus: str | None, **options: Any) -> Any:
        return answer(db.corpus(corpus), **options)

    return command


def _pieces(result: Any) -> Iterable["DataFrame"]:
    return [result] if hasattr(result, "columns") else result
