"""Does a typed word find what a plain search of the text finds?

For the commonest words of each file, the lines of `concordance WORD` are set against the matches
of a regular expression: the word between word boundaries, in any case. The lines that are spelt as
the word must be at least 95% of those. The words that find the most besides, through their other
inflections, are listed to be read.

    python benchmarks/counts.py sotu.jsonl labelled/bbc.jsonl

Each file is JSON Lines with a `text`. The exit status is 1 if over 3 words of a file fall short.
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

import harness
import pandas as pd

from gowdb import Corpus
from gowdb.text.spelling import fold

ENOUGH = 0.95
MOST_SHORT = 3


def plain_counts(path: Path, words: int) -> dict[str, int]:
    """The commonest words of a file, each with the number of matches of `(?i)\\bword\\b`."""
    counts: Counter[str] = Counter()
    with path.open(encoding="utf-8") as lines:
        for line in filter(str.strip, lines):
            counts.update(re.findall(r"\b[^\W\d_]+\b", json.loads(line)["text"].lower()))
    return dict(counts.most_common(words))


def compared(corpus: Corpus, plain: dict[str, int]) -> pd.DataFrame:
    """`word plain as_typed found others`: what each word finds, and its other forms."""
    rows = []
    for word, matches in plain.items():
        forms = corpus.concordance(word, width=1)["match"].map(fold).value_counts()
        others = forms.drop(word, errors="ignore").head(4)
        listed = ", ".join(f"{form} {count}" for form, count in others.items())
        rows.append((word, matches, forms.get(word, 0), forms.sum(), listed))
    return pd.DataFrame(rows, columns=["word", "plain", "as_typed", "found", "others"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--words", type=int, default=1_000, help="how many of the commonest")
    parser.add_argument("--top", type=int, default=25, help="how many of the most over-counted")
    parser.add_argument("--home", type=Path, help="keep the server and its corpora in this folder")
    parser.add_argument("--prefix", default="counts", help="begins the name of each corpus")
    options = parser.parse_args()
    failed = False
    with harness.database(options.home) as db:
        for path in options.files:
            corpus = harness.load(db, f"{options.prefix}-{path.stem}", path)
            table = compared(corpus, plain_counts(path, options.words))
            short = table[table["as_typed"] < ENOUGH * table["plain"]]
            fewer = (table["as_typed"] < table["plain"]).sum()
            title = f"of {len(table):,} words, {fewer} find fewer, {len(short)} of them under 95%"
            harness.show(f"{path.name}: {title}", short)
            for column, what in (("as_typed", "as typed"), ("found", "with other forms")):
                over = table.assign(times=table[column] / table["plain"]).nlargest(
                    options.top, "times"
                )
                harness.show(f"Most over-counted, {what}", over[over["times"] > 1], 2)
            failed |= len(short) > MOST_SHORT
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
