"""Work out how each matched document changes: in its text, its source, its metadata or not."""

from dataclasses import dataclass

from gowdb.loading.existing import ExistingDocument, ExistingDocuments
from gowdb.loading.matching import Match, MatchState
from gowdb.loading.metadata_table import MetadataTable
from gowdb.loading.spool import Spool, Spooled
from gowdb.loading.staging import StagedRow
from gowdb.metadata.cells import Cell, Cells, Joined, Typed, as_cell
from gowdb.store.headers import Origin
from gowdb.text.model import NOT_FILES


@dataclass(frozen=True, slots=True)
class Change:
    """A document as it is to be."""

    id: str
    origin: Origin
    cells: Spooled[Cells]
    old: ExistingDocument | None
    row: StagedRow | None
    """Its row, if the text is new and must be built."""
    is_unchanged: bool
    """Whether it is stored just so already."""


def changes_of(
    state: MatchState, sources_read: set[str], table: MetadataTable | None, spool: Spool
) -> list[Change]:
    """A change for each row that has been matched."""
    keys: dict[Match, str | None] = {}
    if table:
        keys = {m: table.find(m.id, m.row.id_in(m.file.name)) for m in state.matches.values()}
        for skip in state.skipped:  # a row for a blank or refused text is not a stray one
            table.find(skip.name)
    changes = []
    for match in state.matches.values():
        origin = _origin(match, state.existing, sources_read)
        own = match.row.cells.get()
        if folder := as_cell(Typed(match.name.rpartition("/")[0] or origin.folder)):
            own.setdefault("folder", folder)
        old = match.old.cells if match.old else Cells()
        joined = _inherited_cells(match, old.joined, own, replace=state.replace)
        cells = Cells(own, table.join(match.id, keys[match], joined) if table else joined)
        stored = match.old and (match.old.id, match.old.origin, old)
        is_unchanged = match.has_same_text and stored == (match.id, origin, cells)
        row = None if match.has_same_text else match.row
        changes.append(Change(match.id, origin, spool.put(cells), match.old, row, is_unchanged))
    return changes


def changes_to_stored(
    existing: ExistingDocuments, table: MetadataTable | None, spool: Spool
) -> list[Change]:
    """A change for each stored document, to which any table is joined."""
    keys = {doc: table.find(doc.id) if table else None for doc in existing.by_id.values()}
    changes = []
    for doc, key in keys.items():
        old = doc.cells
        cells = Cells(old.own, table.join(doc.id, key, old.joined)) if table else old
        changes.append(Change(doc.id, doc.origin, spool.put(cells), doc, None, cells == old))
    return changes


def _inherited_cells(
    match: Match, joined: dict[str, Joined], own: dict[str, Cell], *, replace: bool
) -> dict[str, Joined]:
    """The joined cells that a document takes over from the one whose place it takes.

    A different text that overwrites it gets none. For a record that `replace` brings from another
    source, its own cells come before the joined ones.
    """
    if match.old is None or (match.overrides and not match.has_same_text):
        return {}
    if match.overrides or (replace and match.file.source not in match.old.origin.sources):
        return {name: cell for name, cell in joined.items() if name not in own}
    return joined


def _origin(match: Match, existing: ExistingDocuments, sources_read: set[str]) -> Origin:
    """The newest file is a document's source. Others that still hold it are its copies."""
    file, row, old = match.file, match.row, match.old
    sources, folder = [file.source, *match.copies], file.folder
    if old and not match.overrides:
        if file.source in old.origin.sources:
            folder = folder or old.origin.folder
        if match.has_same_text:
            files = [source for source in old.origin.sources if source not in NOT_FILES]
            if files and file.in_memory:
                return old.origin
            sources += [s for s in files if s not in sources_read and not existing.file_has_gone(s)]
    source, *copies = dict.fromkeys(sources)
    in_cell = row.number is not None
    return Origin(source, match.name, row.naming, in_cell, folder, tuple(copies), match.table)
