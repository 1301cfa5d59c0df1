"""Texts as vectors of meaning, by a sentence encoder on ONNX Runtime."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gowdb.errors import GowdbError
from gowdb.parsing.encoder_files import EncoderFiles

Vectors = NDArray[np.float32]

RULES = 1
"""Raise it when a document's vector changes, so that stored ones are computed again."""
_LONGEST = 256
"""Word pieces of a short text that are read."""
_PASSAGE = 128
"""Word pieces. The default encoder was trained on texts of this length."""
_PASSAGES = 16
_ADDRESSES = re.compile(r"(?<!\S)\S*@\w\S*|\b(?:https?://|www\.)\S+")
"""Handles, e-mail addresses and links say whom a text is for, and not what it is about."""


class Encoder:
    """A loaded model. Use `load`, which keeps one for the life of the process."""

    def __init__(self, files: EncoderFiles) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # there is a worker for each core
        self._pools_first = files.pools_first
        try:
            self._session = onnxruntime.InferenceSession(
                str(files.weights), options, ["CPUExecutionProvider"]
            )
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._tokenizer.no_padding()
            self._tokenizer.no_truncation()
            self.document("A first text, to see that it works.")
        except Exception as error:  # neither library has a class of its own for a bad file
            raise GowdbError(f"Cannot use {files.weights} as an encoder: {error}") from error

    def document(self, text: str) -> Vectors:
        """The mean of a text's passages or, if it is long, of some evenly spaced ones.

        Each is encoded alone. A quantised model scales a batch as a whole, so that in one a vector
        would depend on the texts beside it.
        """
        subject = _ADDRESSES.sub(" ", text)
        whole = self._pieces(subject if any(map(str.isalnum, subject)) else text)
        count = -(-len(whole) // _PASSAGE) or 1
        whole.truncate(-(-len(whole) // count) or 1)
        passages = [whole, *whole.overflowing]
        places = np.linspace(0, len(passages) - 1, min(len(passages), _PASSAGES)).round()
        chosen = [passages[int(place)] for place in places]
        vectors = [self._encode([self._marked(passage)])[0] for passage in chosen]
        weights = [len(passage) or 1 for passage in chosen]
        return unit(np.average(vectors, axis=0, weights=weights).astype(np.float32))

    def short_texts(self, texts: Sequence[str]) -> Vectors:
        """A vector for the opening of each text."""
        pieces = []
        for text in texts:
            opening = self._pieces(text)
            opening.truncate(_LONGEST - self._tokenizer.num_special_tokens_to_add(False))
            pieces.append(self._marked(opening))
        vectors: dict[int, Vectors] = {}
        for length in set(map(len, pieces)):  # texts of one length need no padding
            rows = [i for i, ids in enumerate(pieces) if len(ids) == length]
            vectors.update(zip(rows, self._encode([pieces[i] for i in rows]), strict=True))
        return np.array([vectors[i] for i in range(len(texts))])

    def _pieces(self, text: str) -> Any:
        return self._tokenizer.encode(text, add_special_tokens=False)

    def _marked(self, pieces: Any) -> list[int]:
        """The ids of some word pieces, between the model's marks for a start and an end."""
        return list(self._tokenizer.post_process(pieces).ids)

    def _encode(self, pieces: list[list[int]]) -> Vectors:
        ids = np.array(pieces, dtype=np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        inputs = {each.name: known[each.name] for each in self._session.get_inputs()}
        names = [output.name for output in self._session.get_outputs()]
        name = "sentence_embedding" if "sentence_embedding" in names else names[0]
        [output] = self._session.run([name], inputs)
        if output.ndim == 2:
            return unit(output)
        return unit(output[:, 0] if self._pools_first else output.mean(axis=1))


@cache
def load(files: EncoderFiles) -> Encoder:
    return Encoder(files)


def unit(vectors: Vectors) -> Vectors:
    """Vectors scaled to length 1. One of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))
