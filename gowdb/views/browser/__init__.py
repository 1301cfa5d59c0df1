"""Neo4j Browser, made ready for a corpus: a style, a guide, and a link to a picture."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from gowdb import server
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import GowdbError, UsageError
from gowdb.server.home import write_private
from gowdb.store import statements
from gowdb.store.statements import inline
from gowdb.views import pictures
from gowdb.views.browser import guide, queries, style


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


def _picture(
    reader: Reader,
    selection: Selection,
    graph: str,
    sentence: int | None,
    word: str | None,
    top: int,
) -> str | None:
    """The query that draws the selected documents, a sentence or a word, if any is chosen."""
    chosen = len(selection.documents)
    if word is not None and (chosen or sentence is not None):
        raise UsageError(
            "--word shows a word across all documents. Leave out --doc and --sentence."
        )
    if chosen > 2 or (sentence is not None and chosen != 1):
        raise UsageError("Give one --doc for its graph or a --sentence of it, or two to compare.")
    if word is not None:
        word = pictures.lemma(reader, word)
        statement = statements.load("pictures/word_across")
    elif sentence is not None:
        pictures.sentence(reader, selection, sentence)
        statement = statements.load("pictures/sentence_tree")
    elif chosen == 2:
        statement = statements.load("pictures/two_documents")
    elif chosen:
        pictures.require_graph(reader, selection, graph)
        statement = queries.document_graph(reader.edge_types(graph), pictures.size(top))
    else:
        return None
    values = {"corpus": reader.corpus.name, "documents": selection.documents}
    return inline(statement, queries.literals(values | {"sentence": sentence, "word": word}))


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
    query = _picture(reader, selection, graph, sentence, word, top)
    connection, link = reader.connection, None
    if connection.private:
        publish(connection.home)
        with connection.transaction(write=True) as transaction:
            transaction.run(statements.load("store/mark_browsed"), {"corpus": reader.corpus.name})
        link = _link(connection.address, query)
    else:
        folder = folder or Path("gowdb-browser")
    if folder:
        _write_files(reader, selection, query, folder)
    return BrowserLink(link, connection.address.user, query, folder)


def publish(home: Path | None) -> None:
    """Put the style and the guide where the private server's Browser asks for them."""
    folder = server.public_folder(home)
    for name, text in (("style.grass", style.grass()), ("guide.html", guide.html())):
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            write_private(path, text)


def _link(address: server.Address, query: str | None) -> str:
    arguments = {"dbms": f"bolt://{address.user}@localhost:{urlsplit(address.uri).port}"}
    if query:
        # Browser decodes the link before it splits it, so these two go as Cypher's escapes.
        arguments |= {"cmd": "edit", "arg": query.replace("&", r"\u0026").replace("#", r"\u0023")}
    return f"{address.browser}?{urlencode(arguments, quote_via=quote)}"


def _write_files(reader: Reader, selection: Selection, query: str | None, folder: Path) -> None:
    [start] = reader.table("pictures/starting_point", documents=selection.documents).to_dict(
        "records"
    )
    values = {str(name): value for name, value in start.items()}
    files = {"style.grass": style.grass()}
    for chapter in queries.chapters().values():
        for name, caption, cypher in chapter:
            files[f"{name}.cypher"] = f"// {caption}\n{inline(cypher, queries.literals(values))}\n"
    if query:
        files["picture.cypher"] = f"{query}\n"
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "word_across.cypher").exists():
        raise GowdbError(f"{folder} holds other files. Name a new folder with -o.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
