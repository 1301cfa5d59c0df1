"""Documents as vectors of length 1: by the corpus's encoder, or else by their words."""

import numpy as np

from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.errors import GowdbError
from gowdb.messages import log
from gowdb.parallel import batched
from gowdb.parsing import encoder, encoder_files
from gowdb.parsing.encoder import Vectors, unit
from gowdb.store import layers

NO_ENCODER = "none"
_LAYER = "vectors"
_READ_AT_ONCE = 1_000
_DIMENSIONS = 200
"""Of the vectors from words."""


def require(reader: Reader, among: list[str] | None, named: str | None = None) -> bool:
    """Encode those documents that have no vector. None is all documents.

    An encoder that is `named` becomes the corpus's. Returns False if the words must serve: if it is
    NO_ENCODER or, with a notice, if the default one cannot be used.
    """
    if named == NO_ENCODER:
        return False
    state = layers.state(reader.connection, reader.corpus.name, _LAYER, among)
    model = None if named is None else encoder_files.canonical(named)
    if model is None and not state.lacking and (state.is_kept or among is not None):
        return True
    if model is None and state.lacking and not state.model and not _has_default(reader):
        return False
    _encode(reader, among, model)
    return True


def of_text(reader: Reader, among: list[str] | None, text: str) -> list[float] | None:
    """A text's vector, to compare with those of some documents. None if the words must serve."""
    model = layers.state(reader.connection, reader.corpus.name, _LAYER, []).model
    if not model and not _has_default(reader):
        return None
    _encode(reader, among, model)  # its files may have changed since the documents were encoded
    return list(encoder.load(encoder_files.find(model)).document(text).tolist())


def stored(reader: Reader, selection: Selection) -> Vectors:
    """The encoder's vector of each document, in order. `require` must have been true."""
    reader.show("topics/vectors", {"documents": selection.documents}, "each document's vector")

    def read(ids: list[str]) -> Vectors:
        rows = reader.rows("topics/vectors", documents=ids)
        by_id = {row["document"]: row["vector"] for row in rows}
        return np.array([by_id[id_] for id_ in ids], dtype=np.float32)

    batches = batched(selection.documents, lambda _: 1, _READ_AT_ONCE)
    return np.concatenate(list(reader.map(read, batches)) or [np.zeros((0, 1), np.float32)])


def of_words(reader: Reader, selection: Selection) -> Vectors:
    """Latent semantic analysis: TF-IDF of the words of the graphs, cut to its main dimensions.

    A document that shares no word with another has a vector of zeros.
    """
    from scipy import sparse
    from scipy.sparse.linalg import norm, svds

    words = reader.step("topics/shared_words", "who has each word", documents=selection.documents)
    total = len(selection.documents)
    if words.empty:
        return np.zeros((total, 1), np.float32)
    frequencies = words["places"].map(len).to_numpy()
    columns = np.repeat(np.arange(len(words)), frequencies)
    idf = np.log((total + 1) / frequencies)
    weights = (1 + np.log(np.concatenate(words["counts"].tolist()))) * idf[columns]
    rows = np.concatenate(words["places"].tolist())
    matrix = sparse.csr_array((weights, (rows, columns)), shape=(total, len(words)))
    lengths = norm(matrix, axis=1)
    matrix = sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix
    if min(matrix.shape) <= _DIMENSIONS:
        axes = np.linalg.svd(matrix.toarray(), full_matrices=False)[2]
    else:
        axes = svds(matrix, _DIMENSIONS, v0=np.ones(min(matrix.shape)))[2]
    return unit((matrix @ axes.T).round(9).astype(np.float32))


def _encode(reader: Reader, among: list[str] | None, model: str | None) -> None:
    from gowdb.loading.layers import add  # loading is slow to import

    add(reader.connection, reader.corpus.name, _LAYER, among, reader.writer, model)


def _has_default(reader: Reader) -> bool:
    """Whether the default encoder suits the corpus and can be had. If not, a notice says why."""
    from gowdb.loading.layers import LAYERS

    try:
        LAYERS[_LAYER].source(reader.corpus.recipe.parser, "")
    except GowdbError as error:
        log.warning("%s The documents are compared by their graphs-of-words alone.", error)
        return False
    return True
