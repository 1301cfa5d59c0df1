"""Build a corpus's graphs again under other rules, from its stored tokens or sentences."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from tqdm import tqdm

from gowdb.loading import layers
from gowdb.loading.batch import Job, has_text_rules
from gowdb.loading.options import ParserOptions, RuleOptions
from gowdb.loading.reparsing import came_annotated, text_of
from gowdb.loading.report import LoadReport
from gowdb.loading.workers import process_batches
from gowdb.parallel import batched
from gowdb.parsing import semantic
from gowdb.recipe import PRESETS, TEXT_RULES, Recipe
from gowdb.store import catalog, documents
from gowdb.store.connection import Connection
from gowdb.store.writer import open_writer
from gowdb.text.model import Skipped

_READ_AT_ONCE = 20_000
"""Tokens."""


def rebuild(
    connection: Connection, corpus: str, options: RuleOptions, reparse: bool = False
) -> LoadReport:
    """Write again each document whose graphs come out differently.

    With `reparse`, documents parsed under earlier text rules are first parsed again from their
    stored sentences. Without it, all keep their tokens and lemmas.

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
        if reparse and recipe.parser.text_rules < TEXT_RULES:
            recipe = _brought_up_to_date(recipe)
        if recipe.parser.encoder:
            semantic.check(recipe.parser.language)
        digests: dict[str, str] = {}

        def jobs() -> Iterator[Job]:
            lengths = documents.lengths(connection, corpus)
            for ids in batched(lengths, lengths.__getitem__, _READ_AT_ONCE):
                for header, digest, sentences in documents.read_back(connection, corpus, ids):
                    digests[header.id] = digest
                    is_current = has_text_rules(digest, recipe.parser.text_rules)
                    if is_current or came_annotated(sentences, header.text_digest):
                        yield Job(header, sentences)
                    else:
                        yield Job(header, text_of(sentences))

        may_parse = reparse or stored.state == "rebuilding"
        writer.set_recipe(recipe, "rebuilding")
        with (
            closing(process_batches(jobs(), recipe, workers=None if may_parse else 1)) as results,
            tqdm(desc="Rebuilding", total=stored.documents, disable=None, leave=False) as progress,
        ):
            for result in results:
                changed = [b for b in result.built if b.graph_digest != digests.pop(b.header.id)]
                writer.put(changed)
                report.replaced += len(changed)
                report.unchanged += len(result.built) - len(changed)
                report.tokens += sum(built.graph.length for built in changed)
                if result.blank:  # nothing but markup, which a load would have skipped
                    writer.remove([header.id for header in result.blank])
                    report.skipped += [Skipped("empty", header.id) for header in result.blank]
                report.notices += result.notices
                report.other_languages |= result.other_languages
                progress.update(len(result.built))
        writer.set_recipe(recipe)
        layers.keep_in_step(connection, writer, corpus)
    report.seconds = time.perf_counter() - started
    return report


def _brought_up_to_date(recipe: Recipe) -> Recipe:
    """The recipe under today's text rules. Its model is found now, before anything is written."""
    parser = ParserOptions().applied_to(recipe.parser, raw_text=bool(recipe.parser.model))
    light_verbs = PRESETS[recipe.rules.preset].light_verbs
    return Recipe(
        replace(parser, text_rules=TEXT_RULES), replace(recipe.rules, light_verbs=light_verbs)
    )
