"""Load records into a corpus."""

import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

from tqdm import tqdm

from gowdb.errors import UsageError
from gowdb.loading.batch import Outcome
from gowdb.loading.choices import ParserOptions, RuleOptions, recipe_for_load
from gowdb.loading.report import LoadReport
from gowdb.loading.sorting import Sorter
from gowdb.loading.workers import outcomes
from gowdb.model import Notice, Record, Skipped
from gowdb.store import documents
from gowdb.store.connection import Connection
from gowdb.store.writer import open_writer


@dataclass(frozen=True)
class LoadOptions:
    parsing: ParserOptions
    rules: RuleOptions
    replace: bool = False
    prune: bool = False
    workers: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise UsageError(f"There must be at least one worker, not {self.workers}.")


def ingest(
    connection: Connection,
    corpus: str,
    items: Iterable[Record | Skipped | Notice],
    options: LoadOptions,
) -> LoadReport:
    """Add the new records, replace the changed ones, and leave the rest unparsed."""
    started = time.perf_counter()
    report = LoadReport(corpus)
    with open_writer(connection, corpus) as writer:
        if writer.stored and writer.stored.state == "removing":
            writer.remove_corpus()
        if writer.stored:
            writer.stored.require_ready()
        recipe = recipe_for_load(writer.stored, options.parsing, options.rules)
        sorter = Sorter(documents.versions(connection, corpus), report, replace=options.replace)
        jobs = sorter.jobs(items, writer.relabel)
        with (
            closing(outcomes(jobs, recipe, options.workers, options.scheduler)) as results,
            tqdm(desc="Loading", unit=" documents", disable=None, leave=False) as progress,
        ):
            for outcome in results:
                if outcome.built and not (report.added or report.replaced):
                    writer.set_recipe(recipe)
                writer.put(outcome.built)
                _count(report, outcome, sorter)
                progress.set_postfix_str(f"{report.tokens:,} tokens", refresh=False)
                progress.update(len(outcome.built))
        if options.prune and (gone := sorter.gone()):
            writer.remove(gone)
            report.pruned = len(gone)
    report.seconds = time.perf_counter() - started
    return report


def _count(report: LoadReport, outcome: Outcome, sorter: Sorter) -> None:
    for built in outcome.built:
        if built.header.id in sorter.stored:
            report.replaced += 1
        else:
            report.added += 1
        report.tokens += built.graph.length
        report.capped_sentences += built.graph.capped_sentences
    report.skipped += [Skipped("empty", h.id, source=h.version.source) for h in outcome.blank]
    report.notices += outcome.notices
    report.other_languages |= outcome.other_languages
    report.converted_instead += outcome.converted_instead
