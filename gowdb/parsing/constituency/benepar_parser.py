"""Trees from benepar, the Berkeley Neural Parser (Kitaev and Klein 2018).

benepar and PyTorch are an extra, imported only when a model is loaded.
"""

import shlex
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from itertools import dropwhile
from pathlib import Path
from typing import Any
from unicodedata import category

from gowdb.errors import GowdbError, UsageError, missing_extra
from gowdb.messages import option
from gowdb.text.model import Sentence, Span

_MODELS = {
    "ar": "benepar_ar2",
    "de": "benepar_de2",
    "en": "benepar_en3",
    "eu": "benepar_eu2",
    "fr": "benepar_fr2",
    "he": "benepar_he2",
    "hu": "benepar_hu2",
    "ko": "benepar_ko2",
    "pl": "benepar_pl2",
    "sv": "benepar_sv2",
    "zh": "benepar_zh2",
}
_FILES = ("benepar_model.bin", "config.json")
_MAX_SUBWORDS = 512
_SUBWORDS_PER_BATCH = 500


def check_benepar(language: str, model: str | None) -> str:
    """The benepar model to use: a name, or an absolute folder. Nothing heavy is imported.

    Raises GowdbError, with the command to run, if the extra or the model is not installed.
    """
    if not all(map(find_spec, ("benepar", "torch", "transformers"))):
        raise missing_extra("benepar")
    if int(version("transformers").partition(".")[0]) >= 5:
        raise GowdbError(
            f"benepar needs a version of transformers below 5. {missing_extra('benepar')}"
        )
    model = model or _MODELS.get(language)
    if model is None:
        raise UsageError(
            f"benepar has no model for the language {language!r}. "
            f"Name one with {option('benepar_model')}, or use "
            f"{option('constituency', 'converted')}."
        )
    if Path(model).expanduser().is_dir():
        return str(_locate(model))
    if not model.isidentifier():
        raise GowdbError(f"There is no folder {model}. Check {option('benepar_model')}.")
    _locate(model)
    return model


def _locate(model: str) -> Path:
    """The folder of a model, given as a folder or as a name that benepar has downloaded."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        if not model.isidentifier():
            raise GowdbError(f"There is no folder {model}.")  # on a cluster's worker
        import nltk.data

        try:
            folder = Path(nltk.data.find(f"models/{model}").path)
        except LookupError:
            raise GowdbError(_download_advice(model)) from None
    for name in _FILES:
        if not (folder / name).is_file():
            raise GowdbError(f"{folder} is not a benepar model: it has no {name}.")
    return folder.resolve()


def _download_advice(model: str) -> str:
    from urllib.request import getproxies

    advice = (
        f"The benepar model {model} is not installed. Run: {shlex.quote(sys.executable)} "
        f"-c \"import benepar; benepar.download('{model}')\""
    )
    if getproxies().keys() & {"http", "https"}:
        advice += (
            "\nThat uses NLTK, which refuses to go through a proxy unless you say that you trust "
            "it. If you do, first set the environment variable NLTK_ALLOW_PROXIED_URLOPEN=1."
        )
    return advice


@cache
def load_benepar(model: str) -> Callable[[Sequence[Sentence]], list[list[Span] | None]]:
    """A function from sentences to their trees, None standing for one too long for the model.

    A model is loaded once in each process. The tokens and their tags stay as they are.
    """
    return _Benepar(_load_chart_parser(_locate(model)))


def _load_chart_parser(folder: Path) -> Any:
    from benepar.parse_chart import ChartParser

    class Parser(ChartParser):  # type: ignore[misc]
        def load_state_dict(self, weights: dict[str, Any]) -> Any:
            # Older transformers saved this constant with the weights; newer ones refuse it.
            weights.pop("pretrained_model.embeddings.position_ids", None)
            return super().load_state_dict(weights)

    try:
        return Parser.from_trained(str(folder))
    except Exception as error:  # a damaged file fails in whichever way PyTorch happens to
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise GowdbError(
            f"The benepar model in {folder} cannot be loaded; download it again. Cause: {cause}"
        ) from error


class _Benepar:
    """Gives benepar our tokens, and copies its trees into plain spans that can be pickled."""

    def __init__(self, parser: Any) -> None:
        self._parser = parser
        self._tokenizer = parser.retokenizer.tokenizer
        self._tokenizer.model_max_length = min(self._tokenizer.model_max_length, _MAX_SUBWORDS)
        # Advice meant for benepar's authors, which transformers gives unless it already has.
        self._tokenizer.deprecation_warnings["Asking-to-pad-a-fast-tokenizer"] = True
        # A unary chain is one label, such as S::VP; a span that is no phrase has the empty one.
        self._chains = {
            index: label.split("::") for label, index in parser.label_vocab.items() if label
        }

    def __call__(self, sentences: Sequence[Sentence]) -> list[list[Span] | None]:
        examples = {at: self._example(sentence) for at, sentence in enumerate(sentences)}
        examples = {at: example for at, example in examples.items() if self._fits(example)}
        trees: list[list[Span] | None] = [None] * len(sentences)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=".*arg_constraints")  # from torch-struct
            parses = self._parser.parse(
                list(examples.values()),
                return_compressed=True,
                subbatch_max_tokens=_SUBWORDS_PER_BATCH,
            )
        for at, parse in zip(examples, parses, strict=True):
            trees[at] = self._spans(parse, len(sentences[at].forms))
        return trees

    def _example(self, sentence: Sentence) -> Any:
        from benepar import InputSentence
        from benepar.integrations.spacy_plugin import SentenceWrapper

        plain = SentenceWrapper.TEXT_NORMALIZATION_MAPPING
        words = [self._visible(plain.get(form, form)) for form in sentence.forms]
        ends = [at + len(form) for at, form in zip(sentence.starts, sentence.forms, strict=True)]
        space_after = [end < at for end, at in zip(ends, sentence.starts[1:], strict=False)]
        return InputSentence(words=words, space_after=[*space_after, False])

    def _visible(self, word: str) -> str:
        """The word as benepar can take it: it fails on one that yields no subword of its own.

        Invisible characters yield none, and a leading accent merges with the word before.
        """
        if word.isascii() and word.isalnum():
            return word
        printable = filter(str.isprintable, word)
        word = "".join(dropwhile(lambda char: category(char)[0] == "M", printable)).strip()
        return word if self._tokenizer.tokenize(word) else "-"

    def _fits(self, example: Any) -> bool:
        parser = self._parser
        # The encoder has a position for each word, and two for the sentence's edges.
        timing = parser.add_timing
        if timing is not None and len(example.words) + 2 > len(timing.timing_table):
            return False
        try:
            parser.retokenizer(example.words, example.space_after, verbose=False)
        except ValueError:  # more subwords than the pretrained model takes
            return False
        return True

    def _spans(self, parse: Any, size: int) -> list[Span]:
        spans = [
            (int(start), int(end), label)
            for start, end, chain in zip(parse.starts, parse.ends, parse.labels, strict=True)
            for label in self._chains.get(int(chain), ())
        ]
        return spans if spans and spans[0][:2] == (0, size) else [(0, size, "FRAG"), *spans]
