"""Match the rows of a file with the documents that an earlier version of it gave."""

from collections import Counter
from pathlib import PurePath

from gowdb.loading.existing import ExistingDocument
from gowdb.loading.matching.alignment import Alignment, align, require_joined_metadata_kept
from gowdb.loading.matching.by_id import match_by_id
from gowdb.loading.matching.state import AmbiguousLoad, Match, MatchState, shared_texts
from gowdb.loading.staging import StagedFile
from gowdb.messages import option
from gowdb.text.model import STDIN

Version = tuple[str, list[ExistingDocument]]
"""The name that a file is to have in the corpus, and the documents that it gave before."""

_FEWEST_TO_DOUBT = 10
"""A table of this many rows that keeps under a tenth of its texts may be another table."""


def match_by_source(state: MatchState, file: StagedFile, *, damaged: bool) -> None:
    """Match all of a file's rows. `damaged` says that some of it could not be read."""
    numbered = any(row.naming == "row" for row in file.rows)
    name, earlier = (
        _at_same_source(state, file)
        or _moved(state, file, numbered)
        or (_of_same_name(state, file) if numbered else (file.name, []))
    )
    if numbered:
        state.numbered.setdefault(name, file)
    ids = state.first_of_each(file, {row: row.id_in(name) for row in file.rows})
    if not earlier:
        match_by_id(state, file, name, ids)
        return
    # The rows whose ids are free, or belong to this file's earlier version.
    allowed = {None, *earlier}
    ours = {row: id_ for row, id_ in ids.items() if state.document_with(id_) in allowed}
    aligned = align(earlier, ours, state.existing)
    blanked = {id_ for row, id_ in ours.items() if not row.text_digest}
    superseded = [
        doc
        for doc in aligned.unpaired
        if aligned.renumbered or doc.origin.naming == "row" or doc.id in blanked
    ]
    if not state.replace:
        _refuse_accidental_removal(file, aligned, superseded, damaged)
    perhaps_edited = [doc for doc in superseded if doc.has_joined and doc.id not in blanked]
    require_joined_metadata_kept(
        state, file, aligned.confusable + (perhaps_edited if aligned.new else [])
    )
    state.supersede(superseded)
    for row, id_ in ours.items():
        state.accept(Match(row, file, name, id_, aligned.pairs.get(row)))
    match_by_id(state, file, name, {row: id_ for row, id_ in ids.items() if row not in ours})


def _at_same_source(state: MatchState, file: StagedFile) -> Version | None:
    """The version at the same path. `2024/june.pdf` keeps that name if only `2024/` is loaded."""
    if file.source == STDIN:  # a member of a zip that came through a pipe
        return None
    files = state.existing.by_source.get(file.source, {})
    if documents := state.unclaimed(files.get(file.name, [])):
        return file.name, documents
    if PurePath(file.source).suffix.lower() != ".zip":
        for name in files:
            is_same_file = name not in state.file_names and _may_be_same_file(name, file.name)
            if is_same_file and (documents := state.unclaimed(files[name])):
                return _longer_name(name, file.name), documents
    return None


def _moved(state: MatchState, file: StagedFile, numbered: bool) -> Version | None:
    """The version at a path that has gone, if this file has most of its texts."""
    existing = state.existing
    if not numbered and file.rows[0].naming != "file":
        return None  # rows with ids of their own are matched by those
    places = Counter(
        (doc.origin.source, doc.origin.file)
        for text in {row.text_digest for row in file.rows}
        for doc in existing.by_text.get(text, ())
        if doc.origin.naming == ("row" if numbered else "file")
        and (numbered or _may_be_same_file(doc.origin.file, file.name))
        and (doc.origin.file == file.name or doc.origin.file not in state.file_names)
        and existing.file_has_gone(doc.origin.source)
    )
    commonest_first = [place for place, _ in places.most_common()]
    for source, name in sorted(commonest_first, key=lambda place: place[1] != file.name):
        documents = state.unclaimed(existing.by_source[source][name])
        if documents and 2 * shared_texts(file.rows, documents) > len(documents):
            return _longer_name(name, file.name), documents
    return None


def _of_same_name(state: MatchState, file: StagedFile) -> Version:
    """Name a table without ids, when another place may have given one of the same name.

    February's export.csv becomes `feb/export.csv`, and leaves January's rows as they are.
    """
    folders = list(PurePath(file.source).parts[1 : -len(PurePath(file.name).parts)])
    name = file.name
    while True:
        documents = state.unclaimed(state.existing.numbered.get(name, []))
        if twin := state.numbered.get(name):
            if [row.text_digest for row in twin.rows] == [row.text_digest for row in file.rows]:
                return name, []
        elif not documents or state.replace or _is_copy(state, file, name, documents):
            return name, documents
        name = f"{folders.pop() if folders else '_'}/{name}"


def _is_copy(
    state: MatchState, file: StagedFile, name: str, documents: list[ExistingDocument]
) -> bool:
    """Whether a table has the rows that gave these documents. Raises if it nearly has."""
    rows = {row.id_in(name): row for row in file.rows}
    if all(
        doc.id in rows and state.is_same(rows[doc.id], doc.text_digest, doc.cells.own)
        for doc in documents
    ):
        return True
    shared = shared_texts(file.rows, documents)
    if 2 * shared > len(documents):
        raise AmbiguousLoad(
            file,
            f"has {shared:,} of the {len(documents):,} texts loaded from "
            f"{documents[0].origin.source}, and its rows have no ids. If it is another table, give "
            "its file another name. Only if it is that table's new version, add "
            f"{option('replace', True)}.",
        )
    return False


def _refuse_accidental_removal(
    file: StagedFile, aligned: Alignment, superseded: list[ExistingDocument], damaged: bool
) -> None:
    """Raise if documents would go because of what looks like an accident."""
    anyway = f"or add {option('replace', True)} to load it as it is."
    numbered = [doc for doc in superseded if doc.origin.naming == "row"]
    if len(superseded) > 1 and not (aligned.pairs or aligned.new):
        raise AmbiguousLoad(
            file,
            f"has no text in any row, and {len(superseded):,} documents would go. "
            f"Check {option('text_field')}, {anyway}",
        )
    if damaged and (numbered or aligned.renumbered):
        raise AmbiguousLoad(
            file,
            "has rows that cannot be read, and no lasting ids to tell them from rows that were "
            f"deleted. Mend them, {anyway}",
        )
    if len(numbered) >= _FEWEST_TO_DOUBT and 10 * len(aligned.pairs) < len(aligned.new):
        raise AmbiguousLoad(
            file,
            f"has next to none of the texts that it had, and {len(numbered):,} documents would "
            f"go. To keep them, give the new file another name; {anyway}",
        )


def _may_be_same_file(one: str, other: str) -> bool:
    """Whether two names may be one file's, below a folder and below its subfolder."""
    return one == other or one.endswith(f"/{other}") or other.endswith(f"/{one}")


def _longer_name(stored: str, new: str) -> str:
    return stored if stored.endswith(f"/{new}") else new
