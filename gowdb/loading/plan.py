"""What a load is going to do, all decided before anything is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from gowdb.errors import GowdbError
from gowdb.loading import pruning
from gowdb.loading.batch import Job
from gowdb.loading.changes import changes_of, changes_to_stored
from gowdb.loading.existing import ExistingDocument, ExistingDocuments
from gowdb.loading.matching import MatchState, match
from gowdb.loading.metadata_table import MetadataTable
from gowdb.loading.report import LoadReport
from gowdb.loading.spool import Spool, Spooled
from gowdb.loading.staging import StagedInput
from gowdb.messages import either, option
from gowdb.metadata.inference import Inference
from gowdb.metadata.types import FieldType, Types
from gowdb.store.headers import Header
from gowdb.text.model import Notice, Sentence

_SAMPLE_SENTENCES = 50


@dataclass(frozen=True)
class LoadRequest:
    """The input of a load, with the options that decide what may be done with it."""

    staged: StagedInput | None
    """None if only the metadata of stored documents is to change."""
    table: MetadataTable | None = None
    types: Types = field(default_factory=dict)
    replace: bool = False
    prune: bool = False
    merge: bool = True


class Plan:
    """The steps of a load, to be carried out in this order.

    Remove the `superseded` ids; give the `renamed` documents their new ids; set the fields'
    `types`; apply the `updates` of metadata; build and write the `jobs`; remove the `pruned` ids.
    """

    def __init__(
        self, corpus: str, request: LoadRequest, existing: ExistingDocuments, spool: Spool
    ) -> None:
        """Raises if the load cannot be done as the user means it."""
        self.report = LoadReport(corpus)
        self._existing = existing
        staged, table = request.staged or StagedInput(), request.table
        state = match(staged, existing, replace=request.replace, has_metadata_table=bool(table))
        if not (request.merge or request.replace):
            _require_related(corpus, staged, state)
        if table and not request.replace:
            table.require_current(state)
        if request.staged is None:
            state.claimed.update(existing.by_id.values())
            self._changes = changes_to_stored(existing, table, spool)
        else:
            self._changes = changes_of(state, pruning.sources_read(staged), table, spool)

        departed = pruning.departed(staged, state)
        rebuilt = {change.id for change in self._changes if change.row}
        self.superseded = [doc.id for doc in state.superseded if doc.id not in rebuilt]
        self.renamed = {c.old.id: c.id for c in self._changes if c.old and c.old.id != c.id}
        self.pruned = [doc.id for doc in departed] if request.prune else []
        accounted = state.claimed.union(departed if request.prune else ())
        others = [doc for doc in existing.by_id.values() if doc not in accounted]
        self.types = self._infer_types(request, others)
        self.retypes = any(
            not self.types[name].reads_like(stored)
            for name, stored in existing.types.items()
            if name in self.types
        )
        """Whether stored documents hold values of a type that their field no longer has."""

        self._updates: list[Spooled[tuple[Header, Header]]] = []
        self._count(state, relabelled=self._plan_updates(spool))
        self.report.skipped = [*staged.skipped, *state.skipped]
        self.report.skipped += table.unmatched() if table else []
        twins = self._stored_twins(state)
        self.report.copies = self._count_copies(twins)
        self.report.notices = [*staged.notices, *self._duplicate_notices(twins)]
        if not request.prune:
            kept = f"No longer in their sources, and kept; {option('prune', True)} removes them"
            self.report.notices += [Notice(kept, doc.id) for doc in departed]
        elif not (staged.paths and state.matches):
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
        return (headers.get() for headers in self._updates)

    def jobs(self) -> Iterator[Job]:
        for change in self._changes:
            if change.row:
                header = Header(change.id, change.origin, change.row.text_digest)
                header = header.typed(self.types, change.cells.get())
                yield Job(header, change.row.content.get())

    def _plan_updates(self, spool: Spool) -> list[str]:
        """Work out `updates`. Returns the ids of those that the user will see to have changed."""
        moved, relabelled = set(self.renamed.values()), []
        for change in self._changes:
            if change.old and not change.row and (self.retypes or not change.is_unchanged):
                old = replace(change.old.header.get(), id=change.id)
                new = replace(old, origin=change.origin).typed(self.types, change.cells.get())
                has_new_source = old.origin.source != new.origin.source
                if new.id in moved or has_new_source or old.values != new.values:
                    relabelled.append(new.id)
                if self.retypes:  # the writer will have retyped it before it is updated
                    old = old.typed(self.types)
                self._updates.append(spool.put((old, new)))
        return relabelled

    def _infer_types(
        self, request: LoadRequest, others: list[ExistingDocument]
    ) -> dict[str, FieldType]:
        stored = self._existing.types
        is_unchanged = all(change.is_unchanged for change in self._changes)
        if is_unchanged and not (request.types or self.superseded or self.pruned):
            return dict(stored)
        inference = Inference(stored, request.types)
        joined = request.table.columns if request.table else set()
        for change in self._changes:
            cells = change.cells.get().merged()
            if request.staged is None:  # the load brings only the table's columns
                inference.see_stored({n: cells.pop(n) for n in cells.keys() - joined})
            inference.see(cells, before=change.old.cells.merged() if change.old else {})
        for doc in others:
            inference.see_stored(doc.cells.merged())
        types = inference.types()
        self.report.remarks += inference.notices
        return types

    def _count(self, state: MatchState, relabelled: list[str]) -> None:
        overwritten = {doc.id for doc in state.superseded}.difference(self.superseded)
        ids: dict[str, list[str]] = {"added": [], "replaced": []}
        for change in self._changes:
            if change.row:
                replaces = change.old or change.id in overwritten
                ids["replaced" if replaces else "added"].append(change.id)
        ids |= {"relabelled": relabelled, "removed": self.superseded, "pruned": self.pruned}
        self.report.set_ids(ids)
        with_text = sum(change.row is None for change in self._changes)
        self.report.unchanged = with_text - self.report.relabelled + state.repeats

    def _stored_twins(self, state: MatchState) -> dict[str, str]:
        """For each text's digest, the id of a stored document that will still have that text."""
        rewritten = (change.old for change in self._changes if change.row)
        going = {*state.superseded, *rewritten, *map(self._existing.by_id.get, self.pruned)}
        twins: dict[str, str] = {}
        for doc in self._existing.by_id.values():
            if doc not in going:
                twins.setdefault(doc.text_digest, self.renamed.get(doc.id, doc.id))
        return twins

    def _count_copies(self, twins: dict[str, str]) -> int:
        texts = [change.row.text_digest for change in self._changes if change.row]
        return len(texts) - len(set(texts).difference(twins))

    def _duplicate_notices(self, twins: dict[str, str]) -> Iterator[Notice]:
        for change in self._changes:
            if change.row and not change.old and (twin := twins.get(change.row.text_digest)):
                message = "Added, though their texts are already stored under other ids"
                yield Notice(message, f"{change.id} (as {twin})")


def _require_related(corpus: str, staged: StagedInput, state: MatchState) -> None:
    """Raise if the corpus came from another place that only happens to have the same name."""
    existing = state.existing
    if not existing.by_id or any(pruning.is_below(s, staged.paths) for s in existing.by_source):
        return
    known = [m.old for m in state.matches.values() if m.old and m.has_same_text]
    rows = sum(len(file.rows) for file in staged.files)
    has_moved = any(existing.file_has_gone(doc.origin.source) for doc in known)
    if not has_moved and 2 * len(known) <= min(rows, len(existing.by_id)):
        example = next(iter(existing.by_id.values())).origin.source
        advice = either(
            python=f"Name a new one, or add to it with {option('merge', True)}.",
            cli=f"Name a new one with --corpus, or add to it with: {option('corpus', corpus)}",
        )
        raise GowdbError(
            f"Nothing was loaded, because there is a corpus {corpus!r} from another place "
            f"({example}).\n{advice}"
        )
