"""Load records into a corpus: read everything, plan, and only then write."""

import os
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from tqdm import tqdm

from gowdb import readers
from gowdb.errors import UsageError
from gowdb.loading import layers
from gowdb.loading.batch import BatchResult
from gowdb.loading.existing import ExistingDocuments
from gowdb.loading.metadata_table import MetadataTable
from gowdb.loading.options import (
    ParserOptions,
    RuleOptions,
    recipe_for_load,
    require_current_text_rules,
)
from gowdb.loading.plan import LoadRequest, Plan
from gowdb.loading.report import LoadReport
from gowdb.loading.spool import Spool
from gowdb.loading.staging import FieldNames, StagedInput
from gowdb.loading.workers import process_batches
from gowdb.metadata.types import Types
from gowdb.recipe import Recipe
from gowdb.store import catalog, documents
from gowdb.store.connection import Connection
from gowdb.store.writer import Writer, open_writer
from gowdb.text.model import MEMORY, Skipped


@dataclass(frozen=True)
class Sources:
    """What to read, and how."""

    inputs: readers.Inputs | None
    text_fields: Sequence[str] = ()
    id_field: str | None = None
    metadata: readers.Inputs | None = None
    encoding: str | None = None

    def check(self) -> None:
        """Raise for a path that is not there, before a server is started for nothing."""
        if self.inputs is not None:
            readers.paths_in(self.inputs)

    def gather(
        self, spool: Spool, known_fields: Iterable[str] = ()
    ) -> tuple[StagedInput | None, MetadataTable | None]:
        """Read the texts and the metadata table to their ends."""
        field_names = FieldNames(known_fields)
        staged = table = None
        if self.metadata is not None:
            rows = readers.read_metadata(
                self.metadata, id_field=self.id_field, encoding=self.encoding
            )
            table = MetadataTable(rows, field_names, spool)
        if self.inputs is not None:
            paths = [path for path in readers.paths_in(self.inputs) or () if str(path) != "-"]
            staged = StagedInput({os.path.realpath(path) for path in paths})
            items = readers.read(
                self.inputs,
                text_fields=self.text_fields,
                id_field=self.id_field,
                encoding=self.encoding,
                exclude=(table.source or MEMORY) if table else None,
            )
            progress = tqdm(items, desc="Reading", unit=" records", disable=None, leave=False)
            staged.gather(progress, field_names, spool)
        return staged, table


@dataclass(frozen=True)
class LoadOptions:
    parsing: ParserOptions
    rules: RuleOptions
    types: Types = field(default_factory=dict)
    replace: bool = False
    prune: bool = False
    merge: bool = True
    dry_run: bool = False
    workers: int | None = None
    scheduler: str | None = None
    layers: tuple[str, ...] = ()
    """Those to give every document now, such as `entities`."""

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError(f"There must be at least one worker, not {self.workers}.")


def ingest(
    connection: Connection, corpus: str, sources: Sources, options: LoadOptions
) -> LoadReport:
    """Add the new records, replace the changed ones, and leave the rest unparsed."""
    started = time.perf_counter()
    spool = Spool()
    look_up = catalog.get if sources.inputs is None else catalog.find  # metadata needs a corpus
    known = look_up(connection, corpus)
    # Reading comes before the lock, since a pipe or a generator may itself ask this corpus.
    staged, table = sources.gather(spool, known.types if known else ())
    request = LoadRequest(
        staged, table, options.types, options.replace, options.prune, options.merge
    )
    with open_writer(connection, corpus) as writer:
        if writer.stored and writer.stored.state == "removing":
            writer.remove_corpus()
        stored = writer.stored
        if stored:
            stored.require_ready()
        stored_types = stored.types if stored and stored.documents else {}
        existing = ExistingDocuments(documents.headers(connection, corpus), stored_types, spool)
        plan = Plan(corpus, request, existing, spool)
        if stored and stored.topics:
            stored.topics.require_not_among(plan.types)
        recipe = _recipe(plan, stored, options)
        if plan.report.added or (stored and stored.documents):
            layers.check(connection, corpus, options.layers, recipe.parser)
        plan.report.dry_run = options.dry_run
        if not options.dry_run:
            _execute(plan, writer, recipe, options)
            layers.keep_in_step(
                connection, writer, corpus, options.layers, options.workers, options.scheduler
            )
    plan.report.seconds = time.perf_counter() - started
    return plan.report


def _recipe(plan: Plan, stored: catalog.Stored | None, options: LoadOptions) -> Recipe:
    """The recipe to follow. Raises if the options or today's text rules contradict the corpus."""
    builds = bool(plan.report.added or plan.report.replaced)
    if builds:
        require_current_text_rules(stored)
    elif not (stored and stored.documents):
        return Recipe()  # nothing will be written
    raw_text, sample = plan.parses, plan.annotated_sample()
    return recipe_for_load(stored, options.parsing, options.rules, raw_text=raw_text, sample=sample)


def _execute(plan: Plan, writer: Writer, recipe: Recipe, options: LoadOptions) -> None:
    """Write the plan. If it is interrupted at any step, running the load again completes it."""
    stored = writer.stored
    if stored:
        writer.remove(plan.superseded)
        writer.rename(plan.renamed)
        if plan.types != stored.types:  # a field keeps its type until its last document has gone
            writer.set_types(stored.types | plan.types, retype=plan.retypes)
        writer.update(plan.updates())
    blank = _build(plan, writer, recipe, options)
    if stored:
        writer.remove(blank + plan.pruned)
        if stored.types.keys() - plan.types.keys():
            writer.set_types(plan.types, retype=False)


def _build(plan: Plan, writer: Writer, recipe: Recipe, options: LoadOptions) -> list[str]:
    """Write the new texts. Returns the ids of those that proved to hold nothing visible."""
    report, blank, begun = plan.report, [], False
    total = report.added + report.replaced
    with (
        closing(
            process_batches(plan.jobs(), recipe, options.workers, options.scheduler)
        ) as results,
        tqdm(desc="Loading", total=total, unit=" documents", disable=None, leave=False) as progress,
    ):
        for result in results:
            if result.built and not begun:
                begun = True
                if writer.stored:
                    writer.set_recipe(recipe)
                else:
                    writer.create(recipe, plan.types)
            writer.put(result.built)
            blank += [header.id for header in result.blank]
            _count(report, result)
            progress.set_postfix_str(f"{report.tokens:,} tokens", refresh=False)
            progress.update(len(result.built) + len(result.blank))
    _uncount_blanks(report, set(blank))
    return blank


def _count(report: LoadReport, result: BatchResult) -> None:
    for built in result.built:
        report.tokens += built.graph.length
        report.capped_sentences += built.graph.capped_sentences
    report.skipped += [Skipped("empty", h.id, source=h.origin.source) for h in result.blank]
    report.notices += result.notices
    report.other_languages |= result.other_languages
    report.converted_instead += result.converted_instead


def _uncount_blanks(report: LoadReport, blank: set[str]) -> None:
    """A text that proved to be blank was not added. One that was to replace another removed it."""
    ids = report.ids
    report.set_ids(
        {
            "added": [id_ for id_ in ids["added"] if id_ not in blank],
            "replaced": [id_ for id_ in ids["replaced"] if id_ not in blank],
            "removed": ids["removed"] + [id_ for id_ in ids["replaced"] if id_ in blank],
        }
    )
