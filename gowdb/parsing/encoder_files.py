"""Where a sentence encoder's files are: the default one, a folder, or a model on Hugging Face."""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from gowdb.disk.paths import cache_folder
from gowdb.errors import GowdbError
from gowdb.messages import log
from gowdb.parsing.models import download_lock

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""The commit of the model's repository with which the ranker's constant was fitted."""
_QUANTISED, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
FILES = {
    _QUANTISED: (
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    _TOKENIZER: (711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
}
"""The size and SHA-256 of the weights and of the vocabulary."""
MIRROR = "HF_ENDPOINT"

_WEIGHTS = ("model.onnx", "onnx/model.onnx")
_POOLING = "1_Pooling/config.json"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class EncoderFiles:
    weights: Path
    tokenizer: Path
    digest: str
    """The SHA-256 of the weights."""
    pools_first: bool = False
    """Whether a text's vector is that of its first word piece, and not the mean of all."""


def canonical(typed: str) -> str:
    """An encoder's name as it is stored: a full path, a name on Hugging Face, or "" for MODEL."""
    if typed in ("default", MODEL):
        return ""
    path = Path(typed).expanduser()
    return str(path.resolve()) if typed and path.exists() else typed


def find(name: str = "") -> EncoderFiles:
    """The files of an encoder with a `canonical` name, fetched if need be."""
    if not name:
        folder = default_folder()
        return EncoderFiles(folder / _QUANTISED, folder / _TOKENIZER, FILES[_QUANTISED][1])
    path = _from_hub(name) if _HUB_NAME.fullmatch(name) else Path(name)
    if not path.exists():
        raise GowdbError(f"There is no encoder {name!r}. Name a folder, or a model as OWNER/NAME.")
    choices = [path] if path.is_file() else [path / file for file in _WEIGHTS]
    for weights in filter(Path.is_file, choices):
        for folder in weights.parents[:2]:
            if (folder / _TOKENIZER).is_file():
                digest, pools_first = _sha256(weights), _pools_first(folder)
                return EncoderFiles(weights, folder / _TOKENIZER, digest, pools_first)
    raise GowdbError(
        f"{name} is not an ONNX encoder. One has {' or '.join(_WEIGHTS)}, and {_TOKENIZER}."
    )


def default_folder() -> Path:
    """A folder with the files of MODEL, checked. The network is used only if there is none."""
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


def _from_hub(name: str) -> Path:
    from huggingface_hub import snapshot_download

    wanted = [*_WEIGHTS, *(f"{file}_data" for file in _WEIGHTS), _TOKENIZER, _POOLING]
    try:
        return Path(snapshot_download(name, allow_patterns=wanted))
    except Exception as error:  # those of its HTTP library differ from release to release
        reason = str(error).strip().partition("\n")[0]
        raise GowdbError(
            f"There is no folder {name}, and it could not be fetched from Hugging Face: {reason}"
        ) from error


def _pools_first(folder: Path) -> bool:
    """What the settings of sentence-transformers say, if the folder has them."""
    file = folder / _POOLING
    return file.is_file() and bool(json.loads(file.read_bytes()).get("pooling_mode_cls_token"))


def _hugging_face_folder() -> Path:
    """Where `hf download` puts the model, as earlier versions of gowdb did."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    home = Path(os.environ.get("HF_HOME") or caches / "huggingface")
    hub = Path(os.environ.get("HF_HUB_CACHE") or home / "hub").expanduser()
    return hub / f"models--{MODEL.replace('/', '--')}" / "snapshots" / REVISION


def _lacking(folder: Path) -> list[str]:
    """The model's files that a folder does not have, or has with the wrong checksum."""
    return [name for name, (_, wanted) in FILES.items() if _sha256(folder / name) != wanted]


def _sha256(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
