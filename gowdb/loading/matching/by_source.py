"""Match the rows of a file with the documents that an earlier version of it gave."""

from collections import Counter
from pathlib import PurePath

from gowdb.loading.holdings import Held
from gowdb.loading.incoming import File
from gowdb.loading.matching.alignment import Alignment, align, require_labels_placed
from gowdb.loading.matching.by_id import match_by_id
from gowdb.loading.matching.ledger import Doubt, Ledger, Match, shared_texts
from gowdb.text.model import STDIN

Version = tuple[str, list[Held]]
"""The name that a file is to have in the corpus, and the documents that it gave before."""

_FEWEST_TO_DOUBT = 10
"""A table of this many rows that keeps under a tenth of its texts may be another table."""


def match_by_source(ledger: Ledger, file: File, *, damaged: bool) -> None:
    """`damaged` says that some of the file could not be read."""
    numbered = any(row.naming == "row" for row in file.rows)
    name, earlier = (
        _at_same_source(ledger, file)
        or _moved(ledger, file, numbered)
        or (_of_same_name(ledger, file) if numbered else (file.name, []))
    )
    if numbered:
        ledger.numbered.setdefault(name, file)
    ids = ledger.first_of_each(file, {row: row.id_in(name) for row in file.rows})
    if not earlier:
        match_by_id(ledger, file, name, ids)
        return
    free = {None, *earlier}
    ours = {row: id_ for row, id_ in ids.items() if ledger.holder(id_) in free}
    aligned = align(earlier, ours, ledger.holdings)
    blanked = {id_ for row, id_ in ours.items() if not row.text_digest}
    superseded = [
        held
        for held in aligned.left
        if aligned.renumbered or held.origin.naming == "row" or held.id in blanked
    ]
    if not ledger.replace:
        _require_meant(file, aligned, superseded, damaged)
    perhaps_edited = [held for held in superseded if held.has_joined and held.id not in blanked]
    require_labels_placed(
        ledger, file, aligned.confusable + (perhaps_edited if aligned.new else [])
    )
    ledger.supersede(superseded)
    for row, id_ in ours.items():
        ledger.accept(Match(row, file, name, id_, aligned.pairs.get(row)))
    match_by_id(ledger, file, name, {row: id_ for row, id_ in ids.items() if row not in ours})


def _at_same_source(ledger: Ledger, file: File) -> Version | None:
    """`2024/june.pdf` is the same file, and keeps its name, when its subfolder alone is loaded."""
    if file.source == STDIN:  # a member of a zip that came through a pipe
        return None
    files = ledger.holdings.by_source.get(file.source, {})
    if documents := ledger.unclaimed(files.get(file.name, [])):
        return file.name, documents
    if PurePath(file.source).suffix.lower() != ".zip":
        for name in files:
            is_same_file = name not in ledger.file_names and _is_alike(name, file.name)
            if is_same_file and (documents := ledger.unclaimed(files[name])):
                return _longer(name, file.name), documents
    return None


def _moved(ledger: Ledger, file: File, numbered: bool) -> Version | None:
    """A file that has gone from its old place, and most of whose texts this one has."""
    holdings = ledger.holdings
    if not numbered and file.rows[0].naming != "file":
        return None  # rows with ids of their own are matched by those
    places = Counter(
        (held.origin.source, held.origin.file)
        for text in {row.text_digest for row in file.rows}
        for held in holdings.by_text.get(text, ())
        if held.origin.naming == ("row" if numbered else "file")
        and (numbered or _is_alike(held.origin.file, file.name))
        and (held.origin.file == file.name or held.origin.file not in ledger.file_names)
        and holdings.is_missing(held.origin.source)
    )
    for source, name in sorted(places, key=lambda place: (place[1] != file.name, -places[place])):
        documents = ledger.unclaimed(holdings.by_source[source][name])
        if documents and 2 * shared_texts(file.rows, documents) > len(documents):
            return _longer(name, file.name), documents
    return None


def _of_same_name(ledger: Ledger, file: File) -> Version:
    """Name a table without ids, when another place may have given one of the same name.

    February's export.csv becomes `feb/export.csv`, and leaves January's rows as they are.
    """
    folders = list(PurePath(file.source).parts[1 : -len(PurePath(file.name).parts)])
    name = file.name
    while True:
        documents = ledger.unclaimed(ledger.holdings.numbered.get(name, []))
        if twin := ledger.numbered.get(name):
            if [row.text_digest for row in twin.rows] == [row.text_digest for row in file.rows]:
                return name, []
        elif not documents or ledger.replace or _is_copy(ledger, file, name, documents):
            return name, documents
        name = f"{folders.pop() if folders else '_'}/{name}"


def _is_copy(ledger: Ledger, file: File, name: str, documents: list[Held]) -> bool:
    """Whether a table has the rows that gave these documents. Raises if it nearly has."""
    rows = {row.id_in(name): row for row in file.rows}
    if all(
        held.id in rows and ledger.is_same(rows[held.id], held.text_digest, held.cells.own)
        for held in documents
    ):
        return True
    shared = shared_texts(file.rows, documents)
    if 2 * shared > len(documents):
        raise Doubt(
            file,
            f"has {shared:,} of the {len(documents):,} texts loaded from "
            f"{documents[0].origin.source}, and its rows have no ids. If it is another table, give "
            "its file another name. Only if it is that table's new version, add --replace.",
        )
    return False


def _require_meant(file: File, aligned: Alignment, superseded: list[Held], damaged: bool) -> None:
    """Raise if documents would go because of what looks like an accident."""
    anyway = "or add --replace to load it as it is."
    numbered = [held for held in superseded if held.origin.naming == "row"]
    if len(superseded) > 1 and not (aligned.pairs or aligned.new):
        raise Doubt(
            file,
            f"has no text in any row, and {len(superseded):,} documents would go. "
            f"Check --text-field, {anyway}",
        )
    if damaged and (numbered or aligned.renumbered):
        raise Doubt(
            file,
            "has rows that cannot be read, and no lasting ids to tell them from rows that were "
            f"deleted. Mend them, {anyway}",
        )
    if len(numbered) >= _FEWEST_TO_DOUBT and 10 * len(aligned.pairs) < len(aligned.new):
        raise Doubt(
            file,
            f"has next to none of the texts that it had, and {len(numbered):,} documents would "
            f"go. To keep them, give the new file another name; {anyway}",
        )


def _is_alike(one: str, other: str) -> bool:
    """Whether two names may be one file's, below a folder and below its subfolder."""
    return one == other or one.endswith(f"/{other}") or other.endswith(f"/{one}")


def _longer(stored: str, new: str) -> str:
    return stored if stored.endswith(f"/{new}") else new
