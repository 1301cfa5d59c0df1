"""How a corpus is parsed and how its graphs are built. A corpus keeps its recipe for life."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from gowdb.errors import UsageError, require_choice
from gowdb.languages import LIGHT_VERBS
from gowdb.text.spelling import tidied
from gowdb.text.thesaurus import Line, Pairs, resolved

PARTS_OF_SPEECH = tuple(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB X".split()  # noqa: SIM905
)
TREE_PARSERS = ("converted", "benepar", "none")
MAX_WINDOW = 100
TEXT_RULES = 2
"""The version of the rules that make sentences, tokens and lemmas of a text."""


@dataclass(frozen=True)
class Parser:
    """What turns text into tokens and trees. Changing any of it means parsing again."""

    language: str = "en"
    model: str = ""
    """Empty while a corpus has only documents that came annotated."""
    model_version: str = ""
    location: str = ""
    """What the user named the model by, if it is not the language's default."""
    constituency: str = "converted"
    benepar_model: str = ""
    encoder: str = ""
    """The sentence encoder that scores keyphrases by meaning, if any."""
    text_rules: int = TEXT_RULES


@dataclass(frozen=True)
class Rules:
    """What turns tokens and trees into graphs. `rebuild` changes these without parsing."""

    preset: str = "default"
    pos: tuple[str, ...] = ("ADJ", "NOUN", "PROPN", "VERB")
    tags: tuple[str, ...] = ()
    """If any, tokens are kept by these treebank tags alone, whatever they look like."""
    light_verbs: tuple[str, ...] = LIGHT_VERBS
    stop_words: tuple[str, ...] = ()
    """Words and phrases, matched by form or by lemma."""
    lemmas: Pairs = ()
    """Words and phrases, folded, each with the lemma to use for it. No lemma leads to another."""
    unit: str = "lemma"
    """What a word stands for: a `lemma`, or a `form` in lower case."""
    window: int = 4
    window_over: str = "kept"
    """Which tokens the proximity window counts: the `kept` ones, or `all`."""
    across_sentences: bool = True
    reach: int = 50
    """How many kept tokens apart a constituency pair can be."""
    candidates: str = "noun phrases"
    """What may be a keyphrase: `noun phrases`, or the longest `runs` of kept words."""

    def changed(
        self,
        *,
        preset: str | None = None,
        window: int | None = None,
        pos: Iterable[str] | None = None,
        stop_words: Iterable[str] | None = None,
        lemmas: Mapping[str, str] | None = None,
    ) -> "Rules":
        """These rules with each option that is not None checked and applied."""
        rules = self
        if preset is not None and preset != self.preset:
            require_choice("preset", preset, PRESETS)
            rules = replace(PRESETS[preset], stop_words=self.stop_words, lemmas=self.lemmas)
        if window is not None:
            if not isinstance(window, int) or not 1 <= window <= MAX_WINDOW:
                raise UsageError(f"The window must be from 1 to {MAX_WINDOW}, not {window!r}.")
            rules = replace(rules, window=window)
        if pos is not None:
            kept = {name.upper() for name in pos}
            if not kept or kept - set(PARTS_OF_SPEECH):
                raise UsageError(f"Choose parts of speech from {', '.join(PARTS_OF_SPEECH)}.")
            rules = replace(rules, pos=tuple(sorted(kept)), tags=())
        if stop_words is not None:
            entries = {tidied(entry) for entry in stop_words}
            rules = replace(rules, stop_words=tuple(sorted(entries - {""})))
        if lemmas is not None:
            rules = replace(rules, lemmas=resolved(Line(*pair) for pair in lemmas.items()))
        return rules


PRESETS = {
    "default": Rules(),
    "boukhatem2023": Rules(
        preset="boukhatem2023", pos=("ADJ", "NOUN", "VERB"), light_verbs=("be", "do"), reach=200
    ),
    "boudin2013": Rules(
        preset="boudin2013",
        pos=("ADJ", "NOUN", "PROPN"),
        tags=("adj", "jj", "nc", "nn", "nnp", "nnps", "nns", "noun", "npp", "propn"),
        light_verbs=(),
        unit="form",
        window=9,
        window_over="all",
        across_sentences=False,
        candidates="runs",
    ),
}


@dataclass(frozen=True)
class Recipe:
    """Everything that decides what a text becomes."""

    parser: Parser = Parser()
    rules: Rules = Rules()

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        rules = {name: _frozen(value) for name, value in stored["rules"].items()}
        parser = {"text_rules": 1} | stored["parser"]  # 0.1.0 did not store the version
        return cls(Parser(**parser), Rules(**rules))


def differences(old: Parser | Rules, new: Parser | Rules) -> list[str]:
    """The names of the settings in which two halves of a recipe differ."""
    names = (field.name for field in fields(old))
    return [name.replace("_", " ") for name in names if getattr(old, name) != getattr(new, name)]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
