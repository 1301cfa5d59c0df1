"""The labels and function words that `steps/relations.cypher` takes as parameters.

The schemes share no label that means two things, and the languages no such word, so all are used
together: annotated files often do not say which they follow.
"""

from collections.abc import Iterable
from typing import Any

from gowdb.analysis.reader import Reader
from gowdb.languages import LANGUAGES, SketchWords
from gowdb.languages.schemes import SCHEMES, Scheme
from gowdb.text.spelling import fold


def parameters(reader: Reader) -> dict[str, Any]:
    """The parameters of `steps/relations.cypher`."""
    return {
        "labels": _merged(SCHEMES.values()),
        "words": _merged(language.sketch for language in LANGUAGES.values()),
        "stop_words": [fold(word) for word in reader.corpus.recipe.rules.stop_words],
    }


def why_unusable(reader: Reader, documents: list[str]) -> str:
    """Why no relation can be read from the parse of some documents, or nothing if one can."""
    labels = [row["label"] for row in reader.rows("terms/parser_labels", documents=documents)]
    known = {label for field in _merged(SCHEMES.values()).values() for label in field}
    if not set(labels) - {"dep"}:
        return "its documents have no dependency parse"
    if any(label.partition(":")[0] in known for label in labels):
        return ""
    return (
        f"the parser's labels ({', '.join(labels[:5])}) are unknown. gowdb reads those of "
        + ", ".join(SCHEMES)
    )


def _merged(tables: Iterable[Scheme | SketchWords]) -> dict[str, list[str]]:
    merged: dict[str, set[str]] = {}
    for table in tables:
        for name, words in table._asdict().items():
            merged.setdefault(name, set()).update(words.split())
    return {name: sorted(words) for name, words in merged.items()}
