"""Collocates and sketches, against the stored edges and the lines behind them."""

import math
import random
from collections import Counter

import pytest

KINDS = ["proximity", "dependency", "constituency"]
CONLLU = """\
1 The the DET 3 det
2 old old ADJ 3 amod
3 pump pump NOUN 8 nsubj
4 of of ADP 5 case
5 town town NOUN 3 nmod
6 does do AUX 8 aux
7 not not PART 8 advmod
8 work work VERB 0 root

1 Pumps pump NOUN 3 nsubj
2 are be AUX 3 cop
3 noisy noisy ADJ 0 root

1 Workers worker NOUN 2 nsubj
2 mend mend VERB 0 root
3 pipes pipe NOUN 2 obj
4 and and CCONJ 5 cc
5 pumps pump NOUN 3 conj

1 Water water NOUN 2 nsubj
2 flows flow VERB 0 root
3 from from ADP 4 case
4 pumps pump NOUN 2 obl
"""
ENGLISH = (
    "The old pump of the town does not work. The pump is noisy. Workers mend the pipes and the "
    "pumps. Water flows from the pump."
)
SKETCH = {
    ("modifier", False, "old"),
    ("~ of", False, "town"),
    ("subject of", True, "work"),
    ("said to be", False, "noisy"),
    ("object of", False, "mend"),
    ("and/or", False, "pipe"),
    ("from ~", False, "flow"),
}


def shuffled_texts():
    rng = random.Random(7)
    nouns = ["dog", "cat", "garden", "river", "farmer"]
    patterns = [
        "The {} chased the {} into the {}.",
        "It is what it is.",
        "A {} and a {} were there, as was the {}.",
        "No {} likes the old {} of the {}.",
    ]
    return {
        f"d{i}": " ".join(rng.choice(patterns).format(*rng.choices(nouns, k=3)) for _ in range(12))
        for i in range(3)
    }


@pytest.fixture(scope="module", params=[{}, {"window": 9}, {"preset": "boudin2013"}], ids=str)
def shuffled(request, new_corpus):
    return new_corpus(shuffled_texts(), **request.param)


@pytest.mark.parametrize("kind", [*KINDS, "all"])
def test_an_edge_counts_its_lines(shuffled, kind):
    edges = Counter()
    for document in shuffled_texts():
        for _, other, count in shuffled.graph(document, kind).edges(["dog"], data="count"):
            edges[other] += count
    table = shuffled.collocates("dog", graph=kind, min_count=1, top=0)
    assert edges and dict(zip(table["lemma"], table["count"], strict=True)) == edges
    for word, count in zip(table["word"], table["count"], strict=True):
        assert len(shuffled.concordance("dog", with_=word, graph=kind)) == count, word


@pytest.mark.parametrize("term", ["bike", "heating element", "with"])
def test_collocates_follow_the_formulas_and_have_their_lines(demo, term):
    where = "bench=kitchen,bicycles"
    length = demo.documents(where=where)["tokens"].sum()
    fx = len(demo.concordance(term, where=where))
    table = demo.collocates(term, where=where, top=4)
    assert len(table) == 4 and table["log_dice"].is_monotonic_decreasing
    for row in table.itertuples():
        fxy = len(demo.concordance(term, with_=row.word, where=where))
        fy = len(demo.concordance(row.word, where=where))
        assert (row.count, row.frequency) == (fxy, fy)
        assert row.log_dice == pytest.approx(14 + math.log2(2 * fxy / (fx + fy)))
        assert row.mi == pytest.approx(math.log2(fxy / (fx * fy / length)))


def rows(table):
    return set(zip(table["relation"], table["negated"], table["lemma"], strict=True))


def test_a_sketch_reads_english_labels(new_corpus):
    corpus = new_corpus({"a": ENGLISH, "b": "The pump not only works but hums. No pump leaks."})
    assert rows(corpus.sketch("pumps", doc="a")) == SKETCH
    assert rows(corpus.sketch("work", doc="a")) == {("subject", True, "pump")}
    assert rows(corpus.sketch("noisy")) == {("said of", False, "pump")}
    assert rows(corpus.sketch("old pump")) == {
        ("subject of", True, "work"),
        ("~ of", False, "town"),
    }
    assert ("subject of", True, "work") not in rows(corpus.sketch("pump", doc="b"))
    line = corpus.concordance("pump", with_="work", relation="subject of", negated=True)
    assert list(line["match"]) == ["pump of the town does not work"]


def test_a_sketch_reads_universal_dependencies(new_corpus, tmp_path):
    lines = [line.split() for line in CONLLU.splitlines()]
    text = "\n".join("\t".join([*f[:4], "_", "_", *f[4:], "_", "_"]) if f else "" for f in lines)
    (tmp_path / "pumps.conllu").write_text(text + "\n\n")
    assert rows(new_corpus(tmp_path / "pumps.conllu").sketch("pump")) == SKETCH


def test_a_sketch_of_two_parts_has_the_lines_of_each(demo):
    parts = ("outcome=fixed", "outcome!=fixed")
    x, y = (len(demo.concordance("owner", where=part)) for part in parts)
    table = demo.sketch("owner", where=parts[0], against="rest", top=2)
    assert table["difference"].min() < 0 < table["difference"].max()
    for row in table.itertuples():
        pair = {"with_": row.word, "relation": row.relation, "negated": row.negated}
        a, b = (len(demo.concordance("owner", where=part, **pair)) for part in parts)
        assert (row.count, row.other_count) == (a, b)
        assert row.difference == pytest.approx((a * y - b * x) / math.sqrt((a + b) * x * y))
