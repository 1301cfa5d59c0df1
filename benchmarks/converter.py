"""Score the converted constituency trees against treebanks and against benepar.

    python benchmarks/converter.py CORPORA [--treebanks masc-train gum-dev]

CORPORA holds `treebanks/NAME.ptb`, with a tree a line, and `boukhatem2023/`, with the
`questions/` and `benepar-graphs/` of Boukhatem, Buscaldi and Liberti.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from gowdb.graphs import pairs
from gowdb.graphs.edges import contract
from gowdb.graphs.tokens import Ints, flatten
from gowdb.parsing.constituency import convert
from gowdb.parsing.models import locate
from gowdb.parsing.pipeline import Pipeline, _sentences
from gowdb.recipe import PRESETS, Rules
from gowdb.text.model import Sentence, Span
from gowdb.text.trees import from_brackets

PUNCTUATION = {",", ".", ":", "``", "''"}
"""The tags that evalb leaves out."""
CONTENT_WORDS = Rules(
    tags=("nn", "nns", "nnp", "nnps", "jj", "jjr", "jjs", "vb", "vbd", "vbg", "vbn", "vbp", "vbz"),
    light_verbs=(),
    reach=1000,
)
LEAF = re.compile(r"\(([^ ()]+) ([^ ()]+)\)")
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class TreebankPipeline(Pipeline):
    """The product's pipeline, made to keep a treebank's tokens and sentence bounds."""

    def parse_tokens(self, sentences: list[list[str]]) -> list[Sentence]:
        given = (
            Doc(
                self._nlp.vocab,
                words=[word.replace("’", "'") for word in words],
                sent_starts=[True] + [False] * (len(words) - 1),
            )
            for words in sentences
        )
        docs = list(self._nlp.pipe(given))
        return [
            sentence
            for doc, annotations in zip(docs, self._lemma_cache.annotate(docs), strict=True)
            for sentence in _sentences(doc.text.rstrip(" "), doc, annotations)
        ]


def read_treebank(path: Path, pipeline: TreebankPipeline) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences with the treebank's tags and trees, and the same sentences as parsed."""
    lines = path.read_text(encoding="utf-8").splitlines()
    leaves = [LEAF.findall(line) for line in lines]
    parsed = pipeline.parse_tokens([[BRACKETS.get(w, w) for _, w in each] for each in leaves])
    gold = [
        replace(sentence, tags=[tag for tag, _ in each], spans=from_brackets(LEAF.sub("w", line)))
        for sentence, each, line in zip(parsed, leaves, lines, strict=True)
    ]
    return gold, parsed


def constituents(sentence: Sentence, labelled: bool) -> Counter[Span]:
    """The brackets that count: no ROOT, no punctuation, no function tags, and PRT as ADVP."""
    at = [0, *accumulate(tag not in PUNCTUATION for tag in sentence.tags)]
    return Counter(
        (at[start], at[end], re.split("[-=]", label)[0].replace("PRT", "ADVP") if labelled else "")
        for start, end, label in sentence.spans
        if at[start] < at[end] and label != "ROOT"
    )


def f1(gold: list[Sentence], ours: list[Sentence], *, labelled: bool) -> float:
    shared = total = 0
    for pair in zip(gold, ours, strict=True):
        theirs, mine = (constituents(sentence, labelled) for sentence in pair)
        shared += (theirs & mine).total()
        total += theirs.total() + mine.total()
    return 200 * shared / total


def path_lengths(sentences: list[Sentence]) -> Ints:
    blocks = pairs.constituency(flatten(sentences, CONTENT_WORDS), CONTENT_WORDS)
    return np.concatenate([distance for _, _, distance in blocks])


def score_treebank(path: Path, pipeline: TreebankPipeline) -> None:
    gold, parsed = read_treebank(path, pipeline)
    seconds = []
    for _ in range(5):
        start = time.process_time()
        trees = [convert(sentence) for sentence in parsed]
        seconds.append(time.process_time() - start)
    ours = [replace(sentence, spans=tree) for sentence, tree in zip(gold, trees, strict=True)]
    print(
        f"| {path.stem} | {len(gold):,} "
        f"| {f1(gold, ours, labelled=True):.1f} | {f1(gold, ours, labelled=False):.1f} "
        f"| {np.corrcoef(path_lengths(gold), path_lengths(ours))[0, 1]:.3f} "
        f"| {np.median(seconds):.3f} "
        f"| {sum(len(each.forms) for each in parsed) / np.median(seconds):,.0f} |"
    )


def benepar_distances(dot: str) -> dict[frozenset[str], int]:
    """The path length between each two lemmas in one of the authors' Graphviz files."""
    lemmas = dict(re.findall(r'^\t(\d+)\t\[[^]]*?lem="?([^",]+)', dot, re.MULTILINE))
    return {
        frozenset((lemmas[a].lower(), lemmas[b].lower())): int(weight)
        for a, b, weight in re.findall(r"(\d+) -- (\d+)\t\[weight=(\d+)", dot)
    }


def score_questions(folder: Path, pipeline: Pipeline) -> None:
    """Compare on questions of one sentence that repeat no lemma: no edge is merged in those."""
    rules = PRESETS["boukhatem2023"]
    paths = sorted((folder / "questions").glob("question-*.txt"))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    questions, found, both = 0, 0, []
    for path, sentences in zip(paths, pipeline.parse(texts), strict=True):
        dot = (folder / "benepar-graphs" / f"{path.stem}-constituency.dot").read_text("utf-8")
        lemmas = sentences[0].lemmas
        if len(sentences) > 1 or len(set(lemmas)) < len(lemmas) or "contraction=" in dot:
            continue
        theirs = benepar_distances(dot)
        questions += 1
        found += len(theirs)
        tokens = flatten([replace(sentences[0], spans=convert(sentences[0]))], rules)
        edges = contract(tokens, pairs.constituency(tokens, rules))
        for a, b, distance in zip(edges["a"], edges["b"], edges["distance"], strict=True):
            pair = frozenset((tokens.vocabulary[a], tokens.vocabulary[b]))
            if pair in theirs:
                both.append((theirs[pair], distance))
    benepar, converted = np.array(both).T
    print(
        f"\nAgainst benepar, on {questions} questions ({len(both):,} of its {found:,} edges join "
        f"words that we also keep):\ncorrelation {np.corrcoef(benepar, converted)[0, 1]:.3f}, "
        f"{np.mean(benepar == converted):.0%} of path lengths equal, "
        f"{np.mean(abs(benepar - converted) <= 1):.0%} within 1"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--treebanks", nargs="+", default=["masc-test", "masc-train", "gum-dev"])
    arguments = parser.parse_args()
    pipeline = TreebankPipeline(locate("en", None))
    print(
        "| Treebank | Trees | Labelled F1 | Unlabelled F1 | Path-length correlation "
        "| CPU seconds | Tokens a second |\n|---|---|---|---|---|---|---|"
    )
    for name in arguments.treebanks:
        score_treebank(arguments.corpora / "treebanks" / f"{name}.ptb", pipeline)
    score_questions(arguments.corpora / "boukhatem2023", pipeline)


if __name__ == "__main__":
    main()
