"""How near phrases are in meaning to a text, by a small sentence encoder on ONNX Runtime."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gowdb.disk.paths import cache_folder
from gowdb.errors import missing_extra
from gowdb.messages import log
from gowdb.parsing.models import download_lock
from gowdb.text.model import Sentence

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""The commit of the model's repository with which the ranker's constant was fitted."""
FILES = {
    "onnx/model_quantized.onnx": (
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    "tokenizer.json": (711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
}
"""The size and SHA-256 of the weights and of the vocabulary."""
MIRROR = "HF_ENDPOINT"

_LONGEST = 256
"""Word pieces that the encoder reads."""
_OPENING = 40
"""Sentences that stand for the document. In ordinary text they fill the encoder."""
_SHORTLIST = 60
"""Phrases of a document that are encoded. The others have little chance of a top place."""
_VAGUE = ("the thing", "important results", "approach")


def check(language: str) -> str:
    """The name of the encoder for a language, fetched if need be, or "" if there is none."""
    if language != "en":
        log.warning("The semantic encoder reads only English, so keyphrases are ranked without it.")
        return ""
    if not all(map(find_spec, ("onnxruntime", "tokenizers"))):
        raise missing_extra("semantic")
    _folder()
    return MODEL


class Encoder:
    """A loaded model. Use `load`, which keeps one for the life of the process."""

    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder = _folder()
        weights, vocabulary = (str(folder / name) for name in FILES)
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
        """For each phrase, its cosine to the text minus its cosine to vague wording.

        Only a shortlist is encoded, and the other phrases get the lowest value on it.
        """

        def priority(i: int) -> tuple[int, int]:
            """Frequent phrases first. Having several words or coming early each counts triple."""
            weight, first = phrases["whole"][i], phrases["first"][i]
            if len(phrases["words"][i]) > 1:
                weight *= 3
            if first < _LONGEST:
                weight *= 3
            return -weight, first

        rows = range(len(phrases["text"]))
        chosen = sorted(rows, key=priority)[:_SHORTLIST]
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
def load() -> Encoder:
    return Encoder()


def _folder() -> Path:
    """A folder with the model's files, checked. The network is used only if there is none."""
    ours = cache_folder() / "models" / f"{MODEL.rpartition('/')[2]}-{REVISION[:12]}"
    for folder in (ours, _hugging_face_folder()):
        if not _lacking(folder):
            return folder
    from gowdb.disk.downloads import Download, fetch

    with download_lock(MODEL):
        if names := _lacking(ours):  # another process may have fetched them meanwhile
            log.info("Downloading the encoder %s (24 MB, once)", MODEL)
            files = [
                Download(f"{MODEL}/resolve/{REVISION}/{name}", ours / name, *FILES[name])
                for name in names
            ]
            fetch(files, os.environ.get(MIRROR) or "https://huggingface.co", MIRROR)
    return ours


def _hugging_face_folder() -> Path:
    """Where `hf download` puts the model, as earlier versions of gowdb did."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    home = Path(os.environ.get("HF_HOME") or caches / "huggingface")
    hub = Path(os.environ.get("HF_HUB_CACHE") or home / "hub").expanduser()
    return hub / f"models--{MODEL.replace('/', '--')}" / "snapshots" / REVISION


def _lacking(folder: Path) -> list[str]:
    """The model's files that a folder does not have, or has with the wrong checksum."""

    def sha256(path: Path) -> str:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""

    return [name for name, (_, wanted) in FILES.items() if sha256(folder / name) != wanted]
