"""Layers: what is too slow for every load, and is computed from stored sentences when asked for.

A layer is an entry in `LAYERS` and a statement, `store/add_NAME.cypher`. Each document gets it in
one transaction, with a marker, so whatever stops the work, the next asker does only the rest.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from tqdm import tqdm

from gowdb.errors import GowdbError
from gowdb.loading.workers import map_batches
from gowdb.messages import log
from gowdb.parallel import batched
from gowdb.parsing import encoder, encoder_files, entities, entity_models
from gowdb.recipe import Parser
from gowdb.store import catalog, documents, layers
from gowdb.store.connection import Connection
from gowdb.store.writer import Writer, keep_layer, open_writer
from gowdb.text.model import Sentence

Document = tuple[str, Any]
"""An id, and what a layer reads of that document."""
_TOKEN_LENGTH = 6
"""Characters, roughly."""
_READ_AT_ONCE = 20_000
"""Tokens."""


@dataclass(frozen=True)
class Source:
    """What computes a layer for one corpus."""

    name: str
    """It differs whenever the results could, so that no corpus mixes those of two sources."""
    labels: Sequence[str]
    """What it can find, such as the types of entity."""
    compute: Callable[[list[Any]], Sequence[dict[str, Any]]]
    """Gives the statement's parameters for each of some documents. It runs on a worker."""


@dataclass(frozen=True)
class Layer:
    doing: str
    """The work in words, for the notice and the progress bar."""
    source: Callable[[Parser, str], Source]
    """Takes the model that the user named, or "". Raises if the corpus cannot have the layer."""
    read: Callable[[Connection, str, list[str]], Iterable[Document]]
    """Gives the input of `Source.compute` for some documents of a corpus."""


def _entity_source(parser: Parser, _: str) -> Source:
    model = entity_models.for_parser(parser)
    name = f"{model.name}, rules {entities.RULES}"
    return Source(name, model.types, partial(entities.recognise, model))


def _sentences(
    connection: Connection, corpus: str, ids: list[str]
) -> list[tuple[str, list[Sentence]]]:
    stored = documents.read_back(connection, corpus, ids)
    return [(header.id, sentences) for header, _, sentences in stored]


def _vector_source(parser: Parser, model: str) -> Source:
    if not model and parser.language != "en":
        raise GowdbError("The default encoder reads only English.")
    files = encoder_files.find(model)
    if model:
        encoder.load(files)  # one that does not work must not displace the stored vectors
    name = f"{model or encoder_files.MODEL} ({files.digest[:12]}), rules {encoder.RULES}"
    return Source(name, (), partial(_vectors, model, files.digest))


def _vectors(model: str, digest: str, texts: list[str]) -> list[dict[str, Any]]:
    return [{"values": _encoder(model, digest).document(text).tolist()} for text in texts]


@cache
def _encoder(model: str, digest: str) -> encoder.Encoder:
    """A worker finds the files itself, since it may be on another machine."""
    files = encoder_files.find(model)
    if files.digest != digest:
        raise GowdbError(f"A worker has other weights for the encoder {model}.")
    return encoder.load(files)


LAYERS = {
    "entities": Layer("Recognising entities", _entity_source, _sentences),
    "vectors": Layer("Finding the meaning", _vector_source, documents.texts),
}


def add(
    connection: Connection,
    corpus: str,
    layer: str,
    among: list[str] | None,
    writer: Writer | None = None,
    model: str | None = None,
) -> None:
    """Give a layer to those of some documents that lack it. Give the `writer` if it is held.

    `among` is None for the whole corpus, and later loads then keep the layer in step. A `model`
    takes the place of the corpus's, and what another source computed is then computed again.
    """
    state = layers.state(connection, corpus, layer, among)
    is_outdated = False
    if model is not None:
        parser = catalog.get(connection, corpus).recipe.parser
        is_outdated = LAYERS[layer].source(parser, model).name != state.source
    if state.lacking or is_outdated:
        with nullcontext(writer) if writer else open_writer(connection, corpus) as held:
            _fill(connection, held, corpus, layer, among, model=model)
    elif among is None and not state.is_kept:
        keep_layer(connection, corpus, layer)


def check(connection: Connection, corpus: str, names: Iterable[str], parser: Parser) -> None:
    """Raise if a corpus that is parsed in this way cannot have one of these layers."""
    for name in names:
        LAYERS[name].source(parser, layers.state(connection, corpus, name, []).model)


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
            state = layers.state(connection, corpus, name, [])
            if not state.is_kept:
                continue
            if not layers.state(connection, corpus, name, None).lacking:
                continue
            try:
                layer.source(stored.recipe.parser, state.model)
            except GowdbError as error:
                log.warning("The %s are left until they are next asked for. %s", name, error)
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
    model: str | None = None,
) -> None:
    """Compute what is lacking now: whoever held the lock before may have done some of it."""
    stored, layer = catalog.get(connection, corpus), LAYERS[name]
    stored.require_ready()
    parser = stored.recipe.parser
    before = layers.state(connection, corpus, name, [])
    model = before.model if model is None else model
    source = layer.source(parser, model)
    if before.source not in (None, source.name):
        message = "The stored %s are from %s, and give way to those of %s."
        log.info(message, name, before.source, source.name)
    writer.begin_layer(name, source.name, model, source.labels, keep=among is None)
    lengths = layers.state(connection, corpus, name, among).lacking
    if not lengths:
        return
    count = f"{len(lengths):,} document{'s' * (len(lengths) > 1)}"
    log.info("%s in %s, once. If interrupted, this goes on where it stopped.", layer.doing, count)
    work, read = partial(_computed, source), _read(connection, corpus, layer, lengths)
    total = sum(lengths.values())

    def size(document: Document) -> int:
        return _TOKEN_LENGTH * (1 + lengths[document[0]])

    models = replace(parser, constituency="none")  # no worker will load benepar
    with (
        closing(map_batches(work, read, size, models, workers, scheduler)) as results,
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


def _read(
    connection: Connection, corpus: str, layer: Layer, lengths: dict[str, int]
) -> Iterator[Document]:
    for ids in batched(lengths, lengths.__getitem__, _READ_AT_ONCE):
        yield from layer.read(connection, corpus, ids)


def _computed(source: Source, batch: list[Document]) -> list[dict[str, Any]]:
    """What a worker does: a row for each document of a batch, with its `id`."""
    results = source.compute([content for _, content in batch])
    return [{"id": id_, **result} for (id_, _), result in zip(batch, results, strict=True)]
