"""What each matched row makes of its document: a new text, source or metadata, or nothing new."""

from dataclasses import dataclass

from gowdb.loading.holdings import Held, Holdings
from gowdb.loading.incoming import Row
from gowdb.loading.joining import MetadataTable
from gowdb.loading.matching import Ledger, Match
from gowdb.loading.spool import Kept, Spool
from gowdb.metadata.cells import Cell, Cells, Joined, Typed, as_cell
from gowdb.store.headers import Origin
from gowdb.text.model import MEMORY, STDIN


@dataclass(frozen=True, slots=True)
class Change:
    """A document as it is to be."""

    id: str
    origin: Origin
    cells: Kept[Cells]
    old: Held | None
    row: Row | None
    """Its row, if the text is new and must be built."""
    is_idle: bool
    """Whether it is stored just so already."""


def changes_of(
    ledger: Ledger, sources_read: set[str], table: MetadataTable | None, spool: Spool
) -> list[Change]:
    """A change for each row that the ledger has matched."""
    keys: dict[Match, str | None] = {}
    if table:
        keys = {m: table.find(m.id, m.row.id_in(m.file.name)) for m in ledger.matches.values()}
        for skip in ledger.skipped:  # a row for a blank or refused text is not a stray one
            table.find(skip.name)
    changes = []
    for found in ledger.matches.values():
        origin = _origin(found, ledger.holdings, sources_read)
        own = found.row.cells.get()
        if folder := as_cell(Typed(found.name.rpartition("/")[0] or origin.folder)):
            own.setdefault("folder", folder)
        old = found.old.cells if found.old else Cells()
        joined = _inherited(found, old.joined, own, replace=ledger.replace)
        cells = Cells(own, table.join(found.id, keys[found], joined) if table else joined)
        has_text = found.old is not None and found.old.text_digest == found.row.text_digest
        stored = found.old and (found.old.id, found.old.origin, old)
        is_idle = has_text and stored == (found.id, origin, cells)
        row = None if has_text else found.row
        changes.append(Change(found.id, origin, spool.keep(cells), found.old, row, is_idle))
    return changes


def changes_to_stored(
    holdings: Holdings, table: MetadataTable | None, spool: Spool
) -> list[Change]:
    """A change for each stored document, to which any table is joined."""
    keys = {held: table.find(held.id) if table else None for held in holdings.by_id.values()}
    changes = []
    for held, key in keys.items():
        old = held.cells
        cells = Cells(old.own, table.join(held.id, key, old.joined)) if table else old
        changes.append(Change(held.id, held.origin, spool.keep(cells), held, None, cells == old))
    return changes


def _inherited(
    found: Match, joined: dict[str, Joined], own: dict[str, Cell], *, replace: bool
) -> dict[str, Joined]:
    """The joined cells that a document takes over from the one whose place it takes.

    Another text gets none, and a record that `--replace` brings from elsewhere keeps its own.
    """
    if found.old is None or (found.overrides and found.old.text_digest != found.row.text_digest):
        return {}
    if found.overrides or (replace and found.file.source not in found.old.origin.sources):
        return {name: cell for name, cell in joined.items() if name not in own}
    return joined


def _origin(found: Match, holdings: Holdings, sources_read: set[str]) -> Origin:
    """The newest file is a document's source. Others that still hold it are its copies."""
    file, row, old = found.file, found.row, found.old
    sources, folder = [file.source, *found.copies], file.folder
    if old and not found.overrides:
        if file.source in old.origin.sources:
            folder = folder or old.origin.folder
        if old.text_digest == row.text_digest:
            files = [source for source in old.origin.sources if source not in (MEMORY, STDIN)]
            if files and file.in_memory:
                return old.origin
            sources += [s for s in files if s not in sources_read and not holdings.is_missing(s)]
    source, *copies = dict.fromkeys(sources)
    in_cell = row.number is not None
    return Origin(source, found.name, row.naming, in_cell, folder, tuple(copies), found.table)
