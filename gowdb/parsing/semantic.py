"""How near phrases are in meaning to a text, by a small sentence encoder on ONNX Runtime."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gowdb.errors import GowdbError, missing_extra
from gowdb.messages import log
from gowdb.text.model import Sentence

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_LONGEST = 256
"""Word pieces that the encoder reads."""
_OPENING = 40
"""Sentences, which hold at least that many pieces in any ordinary text."""
_SHORTLIST = 60
"""Phrases of a document that are encoded. The others have little chance of a top place."""
_VAGUE = ("the thing", "important results", "approach")


def check(language: str) -> str:
    """The name of the encoder for a language, fetched if need be, or "" if there is none."""
    if language != "en":
        log.warning("The semantic encoder reads only English, so keyphrases are ranked without it.")
        return ""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise missing_extra("semantic")
    _files(MODEL)
    return MODEL


class Encoder:
    """A loaded model. Use `load`, which keeps one for the life of the process."""

    def __init__(self, model: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        weights, vocabulary = _files(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # there is a worker for each core
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(vocabulary)
        self._tokenizer.enable_truncation(_LONGEST)
        self._tokenizer.no_padding()
        self._vague = _unit(self._vectors(_VAGUE).mean(axis=0))

    def similarities(
        self, sentences: list[Sentence], phrases: Mapping[str, list[Any]]
    ) -> list[float]:
        """For each row of a table of phrases: its cosine to the text less that to vague wording.

        Only a shortlist is encoded, and the other phrases get the lowest value on it.
        """

        def promise(i: int) -> tuple[int, int]:
            first, longer = phrases["first"][i], len(phrases["words"][i]) > 1
            return -phrases["whole"][i] * 3 ** (longer + (first < _LONGEST)), first

        rows = range(len(phrases["text"]))
        chosen = sorted(rows, key=promise)[:_SHORTLIST]
        opening = " ".join(sentence.text for sentence in sentences[:_OPENING])
        vectors = self._vectors([opening, *(phrases["text"][i] for i in chosen)])
        values = [round(float(value), 3) for value in vectors[1:] @ (vectors[0] - self._vague)]
        known, lowest = dict(zip(chosen, values, strict=True)), min(values, default=0.0)
        return [known.get(i, lowest) for i in rows]

    def _vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        pieces = [self._tokenizer.encode(text).ids for text in texts]
        vectors: dict[int, NDArray[np.float32]] = {}
        for length in set(map(len, pieces)):  # texts of one length need no padding
            rows = [i for i, ids in enumerate(pieces) if len(ids) == length]
            vectors.update(zip(rows, self._encode([pieces[i] for i in rows]), strict=True))
        return np.array([vectors[i] for i in range(len(texts))])

    def _encode(self, pieces: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(pieces, dtype=np.int64)
        inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return _unit(self._session.run(None, {"input_ids": ids, **inputs})[0].mean(axis=1))


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@cache
def load(model: str) -> Encoder:
    return Encoder(model)


def _files(model: str) -> list[str]:
    """The model's files in the Hugging Face cache. The network is used only if one is missing."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = [try_to_load_from_cache(model, name) for name in _FILES]
    if all(isinstance(path, str) for path in cached):
        return list(map(str, cached))
    log.info("Downloading the encoder %s (24 MB, once)", model)
    try:
        return [hf_hub_download(model, name) for name in _FILES]
    except OSError as error:
        raise GowdbError(
            f"Could not download {model} from huggingface.co. Where it can be reached, run:\n"
            f"hf download {model} {' '.join(_FILES)}"
        ) from error
