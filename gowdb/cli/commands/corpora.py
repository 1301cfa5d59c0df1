"""`corpora`, `documents`, `fields`, `show` and `remove`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.cli import options, output

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus, Database


@click.command()
@options.tabular()
def corpora(db: "Database") -> "DataFrame":
    """List the corpora on the server.

    Example: gowdb corpora --format json
    """
    return db.corpora()


@click.command()
@options.doc
@options.where
@options.field
@options.term_lists
@options.question
def documents(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """List documents with their length and metadata.

    With --terms, each list adds a column of its occurrences.

    Example: gowdb documents --where 'year>=1990'
    """
    return corpus.documents(**chosen)


@click.command()
@options.doc
@options.where
@options.question
def fields(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """List the metadata fields, with their types and some values.

    To change a type: gowdb ingest --corpus NAME --type FIELD=TYPE

    Example: gowdb fields --corpus tickets
    """
    return corpus.fields(**chosen)


@click.command()
@click.argument("doc")
@options.corpus
@options.tabular(as_text=output.write_document)
def show(db: "Database", corpus: str | None, doc: str) -> "DataFrame":
    """Print a document's metadata and its text, each sentence with its number.

    Example: gowdb show kettle.txt
    """
    return db.corpus(corpus).show(doc)


@click.command()
@click.argument("name", required=False)
@click.option("--corpus", metavar="NAME", help="The corpus, unless it is given as NAME.")
@options.doc
@options.where
@click.option("--yes", is_flag=True, help="Do not ask first.")
@options.uri
def remove(name: str | None, corpus: str | None, yes: bool, uri: str | None, **chosen: Any) -> None:
    """Delete a corpus, or some of its documents.

    Example: gowdb remove --corpus notes --doc draft.txt
    """
    if bool(name) == bool(corpus):
        raise click.UsageError("Name the corpus once, as in: gowdb remove --corpus NAME")
    target = options.database(uri).corpus(name or corpus)
    chosen = {option: values for option, values in chosen.items() if values}
    if not yes:
        _ = target.recipe  # an unknown corpus is an error before the question
        what = f"{len(target.documents(**chosen)):,} documents of" if chosen else "all of"
        click.confirm(f"Delete {what} {target.name!r}?", abort=True, err=True)
    output.notify(f"Documents removed from {target.name!r}: {target.remove(**chosen):,}.")
