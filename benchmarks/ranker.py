"""The default keyphrase score as a linear model, with the constants that gowdb ships.

`cypher/scores/keyphrases.cypher` multiplies factors, so the logarithm of a score is the sum over
FEATURES of a constant times the feature. The constants are read from that file, and a test checks
that these formulas give its scores.
"""

import math
import re
from pathlib import Path

import pandas as pd

CYPHER = Path(__file__).parents[1] / "cypher" / "scores" / "keyphrases.cypher"

FEATURES = {
    "uses as a whole phrase": "log(whole)",
    "first position": "log(1 + position / 100)",
    "spread": "log(1 + spread / 100)",
    "documents": "log(log(0.25 + n / df))",
    "word length": "log(word_length / 12)",
    "share as a constituent": "constituents / whole",
    'share before "of"': "before_of / whole",
    "lone word; share of longer phrases": "longer",
    'joined by "of"': "joined",
    "abbreviated": "abbreviated",
    "opens with a general adjective": "general",
    "overlaps a stronger phrase": "overlaps",
    "similarity": "similarity",
}
"""By the name of each factor in the Cypher file, its formula for `DataFrame.eval`."""
_OPTIONAL = ["abbreviated", "general", "overlaps", "longer", "similarity"]


def is_power(name: str) -> bool:
    """Whether a factor is a quantity to a constant power, and not a constant to some power."""
    return FEATURES[name].startswith("log")


def shipped_constants() -> dict[str, float]:
    """The constant of each feature: a factor's exponent, or else the logarithm of its base."""
    code = re.sub(r"//.*", "", CYPHER.read_text(encoding="utf-8"))
    constants = {}
    for name, formula in re.findall(r"'([^']*)'([^']*)", code):
        if name not in FEATURES:
            continue
        if is_power(name):
            exponent = re.search(r"\^ (-?\d+\.\d+)", formula)
            constants[name] = float(exponent[1]) if exponent else 1.0
        else:
            constants[name] = math.log(float(re.findall(r"\d+\.\d+", formula)[0]))
    return constants


def features(phrases: pd.DataFrame) -> pd.DataFrame:
    """A column for each of the FEATURES.

    `phrases` has the properties of Phrase nodes, with the number of documents in the corpus, `n`,
    and the number that have the phrase, `df`.
    """
    words = phrases["lemma"].str.count(" ") + 1
    inputs = phrases.assign(
        word_length=((phrases["lemma"].str.len() + 1) / words - 1).clip(upper=12),
        joined=phrases["words"].map(len) < words,
        position=phrases["first"].clip(upper=300),
    )
    inputs[_OPTIONAL] = phrases.reindex(columns=_OPTIONAL).astype(float).fillna(0)
    return pd.DataFrame({name: inputs.eval(each) for name, each in FEATURES.items()}).astype(float)
