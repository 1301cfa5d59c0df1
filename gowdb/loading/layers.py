"""Layers: what is too slow for every load, and is computed from stored sentences when asked for.

A layer is an entry in `LAYERS` and a statement, `store/add_NAME.cypher`. Each document gets it in
one transaction, with a marker, so whatever stops the work, the next asker does only the rest.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tqdm import tqdm

from gowdb.errors import GowdbError
from gowdb.loading.workers import map_batches
from gowdb.messages import log
from gowdb.parallel import batched
from gowdb.parsing import entities, entity_models
from gowdb.recipe import Parser
from gowdb.store import catalog, documents, layers
from gowdb.store.connection import Connection
from gowdb.store.writer import Writer, keep_layer, open_writer
from gowdb.text.model import Sentence

Document = tuple[str, list[Sentence]]
_READ_AT_ONCE = 20_000
"""Tokens."""


@dataclass(frozen=True)
class Source:
    """What computes a layer for one corpus."""

    name: str
    """It differs whenever the results could, so that no corpus mixes those of two sources."""
    labels: Sequence[str]
    """What it can find, such as the types of entity."""
    compute: Callable[[list[list[Sentence]]], Sequence[dict[str, Any]]]
    """Gives the statement's parameters for each of some documents. It runs on a worker."""


@dataclass(frozen=True)
class Layer:
    doing: str
    """The work in words, for the notice and the progress bar."""
    source: Callable[[Parser], Source]
    """Raises if a corpus that is parsed in this way cannot have the layer."""


def _entity_source(parser: Parser) -> Source:
    model = entity_models.for_parser(parser)
    name = f"{model.name}, rules {entities.RULES}"
    return Source(name, model.types, partial(entities.recognise, model))


LAYERS = {"entities": Layer("Recognising entities", _entity_source)}


def add(
    connection: Connection,
    corpus: str,
    layer: str,
    among: list[str] | None,
    writer: Writer | None = None,
) -> None:
    """Give a layer to those of some documents that lack it. Give the `writer` if it is held.

    `among` is None for the whole corpus, and later loads then keep the layer in step.
    """
    state = layers.state(connection, corpus, layer, among)
    if state.lacking:
        with nullcontext(writer) if writer else open_writer(connection, corpus) as held:
            _fill(connection, held, corpus, layer, among)
    elif among is None and not state.is_kept:
        keep_layer(connection, corpus, layer)


def check(names: Iterable[str], parser: Parser) -> None:
    """Raise if a corpus that is parsed in this way cannot have one of these layers."""
    for name in names:
        LAYERS[name].source(parser)


def keep_in_step(
    connection: Connection,
    writer: Writer,
    corpus: str,
    wanted: Sequence[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """After a load or a rebuild, complete the layers that are `wanted` or that the corpus keeps.

    A rebuild needs no model, so the lack of one for a kept layer does not make it fail.
    """
    stored = catalog.find(connection, corpus)
    if stored is None:  # a first load had no text
        return
    for name, layer in LAYERS.items():
        if name not in wanted:
            if not layers.state(connection, corpus, name, []).is_kept:
                continue
            if not layers.state(connection, corpus, name, None).lacking:
                continue
            try:
                layer.source(stored.recipe.parser)
            except GowdbError as error:
                log.warning("%s is left until they are next asked for. %s", layer.doing, error)
                continue
        _fill(connection, writer, corpus, name, None, workers, scheduler)


def _fill(
    connection: Connection,
    writer: Writer,
    corpus: str,
    name: str,
    among: list[str] | None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Compute what is lacking now: whoever held the lock before may have done some of it."""
    stored, layer = catalog.get(connection, corpus), LAYERS[name]
    stored.require_ready()
    parser = stored.recipe.parser
    source = layer.source(parser)
    before = layers.state(connection, corpus, name, []).source
    if before not in (None, source.name):
        log.info(
            "The stored %s are from %s, and give way to those of %s.", name, before, source.name
        )
    writer.begin_layer(name, source.name, source.labels, keep=among is None)
    lengths = layers.state(connection, corpus, name, among).lacking
    if not lengths:
        return
    count = f"{len(lengths):,} document{'s' * (len(lengths) > 1)}"
    log.info("%s in %s, once. If interrupted, this goes on where it stopped.", layer.doing, count)
    work, read = partial(_computed, source), _read(connection, corpus, lengths)
    total = sum(lengths.values())
    models = replace(parser, constituency="none")  # no worker will load benepar
    with (
        closing(map_batches(work, read, _size, models, workers, scheduler)) as results,
        tqdm(
            desc=layer.doing,
            total=total,
            unit=" tokens",
            unit_scale=True,
            disable=None,
            leave=False,
        ) as progress,
    ):
        for rows in results:
            writer.put_layer(name, source.name, rows)
            progress.update(sum(lengths[row["id"]] for row in rows))


def _read(connection: Connection, corpus: str, lengths: dict[str, int]) -> Iterator[Document]:
    for ids in batched(lengths, lengths.__getitem__, _READ_AT_ONCE):
        for header, _, sentences in list(documents.read_back(connection, corpus, ids)):
            yield header.id, sentences


def _size(document: Document) -> int:
    """In characters."""
    return sum(len(sentence.text) for sentence in document[1])


def _computed(source: Source, batch: list[Document]) -> list[dict[str, Any]]:
    """What a worker does: a row for each document of a batch, with its `id`."""
    results = source.compute([sentences for _, sentences in batch])
    return [{"id": id_, **result} for (id_, _), result in zip(batch, results, strict=True)]
