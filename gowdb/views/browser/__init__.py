"""Neo4j Browser, made ready for a corpus: a style, a guide, and a link to a picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from gowdb import server
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import GowdbError, UsageError
from gowdb.messages import either, option
from gowdb.server import browser_style
from gowdb.server.home import write_private
from gowdb.store import statements
from gowdb.store.writer import mark_browsed
from gowdb.views import pictures
from gowdb.views.browser import guide, queries


@dataclass(frozen=True)
class BrowserLink:
    """How to see a corpus in Browser."""

    link: str | None
    """Browser on the private server, with `query` in its editor. It holds no password."""
    user: str
    query: str | None
    """The picture that was asked for."""
    folder: Path | None
    """Where the style and the queries were written, to drop on Browser."""


def prepare(
    reader: Reader,
    selection: Selection,
    *,
    graph: str,
    sentence: int | None,
    word: str | None,
    top: int,
    folder: Path | None,
) -> BrowserLink:
    """Set up the private server's Browser; for any other, or on request, write files."""
    documents = selection.documents
    doc, a_sentence = option("doc"), option("sentence")
    if word is not None and (documents or sentence is not None):
        raise UsageError(
            f"{option('word')} shows a word across all documents. Leave out {doc} and {a_sentence}."
        )
    if len(documents) > 2 or (sentence is not None and len(documents) != 1):
        raise UsageError(
            f"Give one {doc} for its graph or a {a_sentence} of it, or two to compare."
        )
    lemma = None if word is None else pictures.lemma(reader, word)
    choice = {"documents": documents, "sentence": sentence, "word": lemma}
    query = _picture(reader, selection, choice, graph, top)
    connection, link = reader.connection, None
    if connection.private:
        publish(connection.home)
        mark_browsed(connection, reader.corpus.name, choice)
        link = _link(connection.address, query)
    else:
        folder = folder or Path("gowdb-browser")
    if folder:
        _write_files(reader, choice, query, folder)
    return BrowserLink(link, connection.address.user, query, folder)


def _picture(
    reader: Reader, selection: Selection, choice: dict[str, Any], graph: str, top: int
) -> str | None:
    """The query that draws the chosen word, sentence or documents, if there are any."""
    if choice["word"] is not None:
        statement = queries.word_across(reader.edge_types(graph), pictures.size(top))
    elif choice["sentence"] is not None:
        pictures.sentence(reader, selection, choice["sentence"])
        statement = statements.load("pictures/sentence_tree")
    elif len(selection.documents) == 2:
        statement = statements.load("pictures/two_documents")
    elif selection.documents:
        pictures.require_graph(reader, selection, graph)
        statement = queries.document_graph(reader.edge_types(graph), pictures.size(top))
    else:
        return None
    return statements.with_values(statement, choice | {"corpus": reader.corpus.name})


def publish(home: Path | None) -> None:
    """Put the guide where the private server's Browser asks for it."""
    path, text = server.public_folder(home) / "guide.html", guide.html()
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        write_private(path, text)


def _link(address: server.Address, query: str | None) -> str:
    arguments = {"dbms": f"bolt://{address.user}@localhost:{urlsplit(address.uri).port}"}
    if query:
        # Browser decodes the link before it splits it, so these two go as Cypher's escapes.
        arguments |= {"cmd": "edit", "arg": query.replace("&", r"\u0026").replace("#", r"\u0023")}
    return f"{address.browser}?{urlencode(arguments, quote_via=quote)}"


def _write_files(reader: Reader, choice: dict[str, Any], query: str | None, folder: Path) -> None:
    [start] = reader.rows("pictures/starting_point", choice=choice | {"corpus": reader.corpus.name})
    files = {"style.grass": browser_style.grass()}
    for chapter in queries.chapters().values():
        for each in chapter:
            cypher = statements.with_values(each.cypher, start["chosen"])
            files[f"{each.name}.cypher"] = f"// {each.caption}\n{cypher}\n"
    if query:
        files["picture.cypher"] = f"{query}\n"
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "word_across.cypher").exists():
        setting = either(python="`folder`", cli="-o")
        raise GowdbError(f"{folder} holds other files. Name a new folder with {setting}.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
