"""What a load is going to do, all decided before anything is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from gowdb.errors import GowdbError
from gowdb.loading import pruning
from gowdb.loading.batch import Job
from gowdb.loading.changes import changes_of, changes_to_stored
from gowdb.loading.holdings import Held, Holdings
from gowdb.loading.incoming import Incoming
from gowdb.loading.joining import MetadataTable
from gowdb.loading.matching import Ledger, match
from gowdb.loading.report import LoadReport
from gowdb.loading.spool import Spool
from gowdb.metadata.inference import Inference
from gowdb.metadata.types import FieldType, Types
from gowdb.store.catalog import quoted
from gowdb.store.headers import Header
from gowdb.text.model import Notice, Sentence

_SAMPLE_SENTENCES = 50


@dataclass(frozen=True)
class Request:
    """What the user gave and allowed."""

    incoming: Incoming | None
    """None if only the metadata of stored documents is to change."""
    table: MetadataTable | None = None
    types: Types = field(default_factory=dict)
    replace: bool = False
    prune: bool = False
    merge: bool = True


class Plan:
    """Carry it out in this order: `superseded`, `renamed`, `types`, `updates`, `jobs`, `pruned`."""

    def __init__(self, corpus: str, request: Request, holdings: Holdings, spool: Spool) -> None:
        """Raises if the load cannot be done as the user means it."""
        self.report = LoadReport(corpus)
        self._holdings = holdings
        incoming, table = request.incoming or Incoming(), request.table
        ledger = match(incoming, holdings, replace=request.replace, relabelling=bool(table))
        if not (request.merge or request.replace):
            _require_related(corpus, incoming, ledger)
        if table and not request.replace:
            table.require_current(ledger)
        if request.incoming is None:
            ledger.claimed.update(holdings.by_id.values())
            self._changes = changes_to_stored(holdings, table, spool)
        else:
            self._changes = changes_of(ledger, pruning.sources_read(incoming), table, spool)

        departed = pruning.departed(incoming, ledger)
        rebuilt = {change.id for change in self._changes if change.row}
        self.superseded = [held.id for held in ledger.superseded if held.id not in rebuilt]
        self.renamed = {c.old.id: c.id for c in self._changes if c.old and c.old.id != c.id}
        self.pruned = [held.id for held in departed] if request.prune else []
        accounted = ledger.claimed.union(departed if request.prune else ())
        others = [held for held in holdings.by_id.values() if held not in accounted]
        self.types = self._inferred(request, others)
        self.retypes = any(
            not self.types[name].reads_like(stored)
            for name, stored in holdings.types.items()
            if name in self.types
        )
        """Whether stored documents hold values of a type that their field no longer has."""

        self._count(ledger)
        self.report.skipped = [*incoming.skipped, *ledger.skipped]
        self.report.skipped += table.unmatched() if table else []
        self.report.notices = [*incoming.notices, *self._stored_twice(ledger)]
        if not request.prune:
            kept = "No longer in their sources, and kept; --prune removes them"
            self.report.notices += [Notice(kept, held.id) for held in departed]
        elif not (incoming.paths and ledger.matches):
            self.report.remarks.append("Nothing is pruned, since no record was read from a path.")

    @property
    def parses(self) -> bool:
        """Whether any new text comes without its annotation."""
        return any(change.row and not change.row.annotated for change in self._changes)

    def annotated_sample(self) -> list[Sentence]:
        """The opening of the texts that come annotated, by which to recognise their language."""
        contents = (c.row.content.get() for c in self._changes if c.row and c.row.annotated)
        sentences = (s for content in contents if isinstance(content, list) for s in content)
        return list(islice(sentences, _SAMPLE_SENTENCES))

    def updates(self) -> Iterator[tuple[Header, Header]]:
        """The old and the new header of each document whose text stays."""
        for old, new in self._restated():
            yield old.typed(self.types) if self.retypes else old, new

    def jobs(self) -> Iterator[Job]:
        for change in self._changes:
            if change.row:
                header = Header(change.id, change.origin, change.row.text_digest)
                header = header.typed(self.types, change.cells.get())
                yield Job(header, change.row.content.get())

    def _restated(self) -> Iterator[tuple[Header, Header]]:
        for change in self._changes:
            if change.old and not change.row and (self.retypes or not change.is_idle):
                old = replace(change.old.header.get(), id=change.id)
                yield old, replace(old, origin=change.origin).typed(self.types, change.cells.get())

    def _inferred(self, request: Request, others: list[Held]) -> dict[str, FieldType]:
        stored = self._holdings.types
        is_idle = all(change.is_idle for change in self._changes)
        if is_idle and not (request.types or self.superseded or self.pruned):
            return dict(stored)
        inference = Inference(stored, request.types)
        joined = request.table.columns if request.table else set()
        for change in self._changes:
            cells = change.cells.get().merged()
            if request.incoming is None:  # the load brings only the table's columns
                inference.see_stored({n: cells.pop(n) for n in cells.keys() - joined})
            inference.see(cells, before=change.old.cells.merged() if change.old else {})
        for held in others:
            inference.see_stored(held.cells.merged())
        types = inference.types()
        self.report.remarks += inference.notices
        return types

    def _count(self, ledger: Ledger) -> None:
        overwritten = {held.id for held in ledger.superseded}.difference(self.superseded)
        moved = set(self.renamed.values())
        ids: dict[str, list[str]] = {"added": [], "replaced": []}
        for change in self._changes:
            if change.row:
                replaces = change.old or change.id in overwritten
                ids["replaced" if replaces else "added"].append(change.id)
        ids["relabelled"] = [
            new.id
            for old, new in self._restated()
            if new.id in moved or (old.values, old.origin.source) != (new.values, new.origin.source)
        ]
        ids["removed"] = self.superseded
        ids["pruned"] = self.pruned
        self.report.set_ids(ids)
        with_text = sum(change.row is None for change in self._changes)
        self.report.unchanged = with_text - self.report.relabelled + ledger.repeats

    def _stored_twice(self, ledger: Ledger) -> Iterator[Notice]:
        rewritten = (change.old for change in self._changes if change.row)
        going = {*ledger.superseded, *rewritten, *map(self._holdings.by_id.get, self.pruned)}
        for change in self._changes:
            if change.row and not change.old:
                same = self._holdings.by_text.get(change.row.text_digest, ())
                if other := next((held.id for held in same if held not in going), None):
                    message = "Added, though their texts are already stored under other ids"
                    yield Notice(message, f"{change.id} (as {self.renamed.get(other, other)})")


def _require_related(corpus: str, incoming: Incoming, ledger: Ledger) -> None:
    """Raise if the corpus came from another place that only happens to have the same name."""
    holdings = ledger.holdings
    if not holdings.by_id or any(pruning.is_below(s, incoming.paths) for s in holdings.by_source):
        return
    known = [
        found.old
        for found in ledger.matches.values()
        if found.old and found.old.text_digest == found.row.text_digest
    ]
    rows = sum(len(file.rows) for file in incoming.files)
    has_moved = any(holdings.is_missing(held.origin.source) for held in known)
    if not has_moved and 2 * len(known) <= min(rows, len(holdings.by_id)):
        example = next(iter(holdings.by_id.values())).origin.source
        raise GowdbError(
            f"Nothing was loaded, because there is a corpus {corpus!r} from another place "
            f"({example}).\nName a new one with --corpus, or add to it with: "
            f"--corpus {quoted(corpus)}"
        )
