"""Build a corpus's graphs again from its stored tokens and trees, under other rules."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from tqdm import tqdm

from gowdb.loading.batch import Job
from gowdb.loading.choices import RuleOptions
from gowdb.loading.report import LoadReport
from gowdb.loading.workers import outcomes
from gowdb.parallel import batched
from gowdb.parsing import semantic
from gowdb.store import catalog, documents
from gowdb.store.connection import Connection
from gowdb.store.writer import open_writer

_READ_AT_ONCE = 20_000
"""Tokens."""


def rebuild(connection: Connection, corpus: str, options: RuleOptions) -> LoadReport:
    """Write again each document whose graphs come out differently.

    The corpus answers no question until all follow the new recipe. That recipe is stored first,
    so an interrupted rebuild is finished by running it again, with or without its options.
    """
    started = time.perf_counter()
    report = LoadReport(corpus)
    with open_writer(connection, corpus) as writer:
        stored = catalog.get(connection, corpus)
        if stored.state == "removing":
            stored.require_ready()
        recipe = replace(stored.recipe, rules=options.applied_to(stored.recipe.rules))
        if recipe.parser.encoder:
            semantic.check(recipe.parser.language)
        digests: dict[str, str] = {}

        def jobs() -> Iterator[Job]:
            lengths = documents.lengths(connection, corpus)
            for ids in batched(lengths, lengths.__getitem__, _READ_AT_ONCE):
                for header, digest, sentences in documents.read_back(connection, corpus, ids):
                    digests[header.id] = digest
                    yield Job(header, sentences)

        writer.set_recipe(recipe, "rebuilding")
        with (
            closing(outcomes(jobs(), recipe, workers=1)) as results,
            tqdm(desc="Rebuilding", total=stored.documents, disable=None, leave=False) as progress,
        ):
            for outcome in results:
                changed = [b for b in outcome.built if b.graph_digest != digests.pop(b.header.id)]
                writer.put(changed)
                report.replaced += len(changed)
                report.unchanged += len(outcome.built) - len(changed)
                report.tokens += sum(built.graph.length for built in changed)
                progress.update(len(outcome.built))
        writer.set_recipe(recipe)
    report.seconds = time.perf_counter() - started
    return report
