"""Match rows by id with documents that came from another source, or from memory."""

from collections.abc import Mapping

from gowdb.loading.existing import ExistingDocument
from gowdb.loading.matching.state import Match, MatchState
from gowdb.loading.staging import StagedFile, StagedRow
from gowdb.messages import either, option
from gowdb.text.model import NOT_FILES


def match_by_id(
    state: MatchState, file: StagedFile, name: str, ids: Mapping[StagedRow, str]
) -> None:
    """A row overwrites a different document only with `replace`.

    If most of a table's ids are taken, it is another table with the same numbering, and all of it
    is refused.
    """
    owners = {row: doc for row, id_ in ids.items() if (doc := state.document_with(id_))}
    same_text = [
        row.text_digest == doc.text_digest for row, doc in owners.items() if row.text_digest
    ]
    is_version = any(same_text) and 2 * sum(same_text) >= len(same_text)
    clashes = set()
    for row, doc in list(owners.items()):
        if _is_same_document(state, file, row, doc, is_version):
            continue
        if row.text_digest or state.replace or _both_in_memory(file, doc):
            clashes.add(row)
        else:
            del owners[row]  # a blank in one file says nothing about a text from another
    refuse_all = not state.replace and 2 * len(clashes) > len(file.rows)
    usual_source = next((owners[row].origin.source for row in ids if row in clashes), "")
    for row, id_ in ids.items():
        owner = owners.get(row)
        if row in clashes and not state.replace:
            state.refuse(file, id_, _clash_message("this id", owners[row].origin.source))
        elif refuse_all:
            state.refuse(file, id_, _clash_message("most ids of this table", usual_source))
        else:
            if owner and not row.text_digest:
                state.supersede([owner])
            state.accept(Match(row, file, name, id_, owner, overrides=row in clashes))


def _is_same_document(
    state: MatchState, file: StagedFile, row: StagedRow, doc: ExistingDocument, is_version: bool
) -> bool:
    """Whether a row is the stored document with its id, perhaps edited.

    `is_version` says that the rows around it mostly have the texts stored under their ids.
    """
    if file.source not in NOT_FILES and file.source in doc.origin.sources:
        return True
    if _both_in_memory(file, doc):
        return is_version
    if state.existing.file_has_gone(doc.origin.source):
        return is_version or row.text_digest == doc.text_digest
    return state.is_same(row, doc.text_digest, doc.cells.own)


def _both_in_memory(file: StagedFile, doc: ExistingDocument) -> bool:
    return {file.source, doc.origin.source} <= NOT_FILES


def _clash_message(which: str, source: str) -> str:
    return (
        f"the corpus has a different document with {which}, from {source}. To keep both, use other "
        f"ids or another {either(python='corpus', cli='--corpus')}. Only if this is its new "
        f"version, add {option('replace', True)}."
    )
