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
TIGER = """\
1 Die der DET 3 nk
2 alte alt ADJ 3 nk
3 Pumpe Pumpe NOUN 6 sb
4 der der DET 5 nk
5 Stadt Stadt NOUN 3 ag
6 hat haben AUX 0 ROOT
7 nicht nicht PART 8 ng
8 gearbeitet arbeiten VERB/VVPP 6 oc

1 Pumpen Pumpe NOUN 2 sb
2 sind sein AUX 0 ROOT
3 noch noch ADV 2 mo
4 laut laut ADV/ADJD 2 pd

1 Rohre Rohr NOUN 4 sb
2 und und CCONJ 1 cd
3 Pumpen Pumpe NOUN 2 cj
4 wurden werden AUX 0 ROOT
5 vom von ADP 7 sbp
6 Meister Meister NOUN 5 nk
7 geprüft prüfen VERB/VVPP 4 oc

1 Wasser Wasser NOUN 2 sb
2 fließt fließen VERB 0 ROOT
3 aus aus ADP 2 mo
4 Pumpen Pumpe NOUN 3 nk

1 Wir wir PRON 2 sb
2 kaufen kaufen VERB 0 ROOT
3 keine kein DET 4 nk
4 Pumpe Pumpe NOUN 2 oa
"""
NEGATIONS = """\
1 Pumps pump NOUN 2 nsubj
2 are be AUX 0 ROOT
3 neither neither CCONJ 4 preconj
4 quiet quiet ADJ 2 acomp
5 nor nor CCONJ 4 cc
6 reliable reliable ADJ 4 conj

1 Neither neither CCONJ 2 preconj
2 valves valve NOUN 5 nsubj
3 nor nor CCONJ 2 cc
4 pumps pump NOUN 2 conj
5 leak leak VERB 0 ROOT

1 PUMP pump NOUN 3 nsubj
2 DOESN’T doesn't PROPN 3 aux
3 WORK work VERB 0 ROOT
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
    ("subject of", False, "be"),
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
    for term in ("dog", "[dog]"):
        table = shuffled.collocates(term, graph=kind, min_count=1, top=0)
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
        fxy = len(demo.concordance(term, with_=f"[{row.lemma}]", where=where))
        fy = len(demo.concordance(f"[{row.lemma}]", where=where))
        assert (row.count, row.frequency) == (fxy, fy)
        assert row.log_dice == pytest.approx(14 + math.log2(2 * fxy / (fx + fy)))
        assert row.mi == pytest.approx(math.log2(fxy / (fx * fy / length)))


def rows(table):
    return set(zip(table["relation"], table["negated"], table["lemma"], strict=True))


def test_a_sketch_reads_english_labels(new_corpus):
    corpus = new_corpus({"a": ENGLISH, "b": "The pump not only works but hums. No pump leaks."})
    assert rows(corpus.sketch("pumps", doc="a")) == SKETCH
    assert rows(corpus.sketch("work", doc="a")) == {("subject", True, "pump")}
    assert rows(corpus.sketch("noisy")) == {
        ("said of", False, "pump"),
        ("complement of", False, "be"),
    }
    assert rows(corpus.sketch("old pump")) == {
        ("subject of", True, "work"),
        ("~ of", False, "town"),
    }
    assert ("subject of", True, "work") not in rows(corpus.sketch("pump", doc="b"))
    line = corpus.concordance("pump", with_="work", relation="subject of", negated=True)
    assert list(line["match"]) == ["pump of the town does not work"]


def annotated(path, table):
    """CoNLL-U from rows of `number form lemma pos[/tag] head relation`."""
    lines = []
    for row in map(str.split, table.splitlines()):
        pos, _, tag = row[3].partition("/") if row else ("", "", "")
        lines.append("\t".join([*row[:3], pos, tag or "_", "_", *row[4:], "_", "_"]) if row else "")
    path.write_text("\n".join(lines) + "\n\n", encoding="utf-8")
    return path


def test_a_sketch_reads_universal_dependencies(new_corpus, tmp_path):
    assert rows(new_corpus(annotated(tmp_path / "a.conllu", CONLLU)).sketch("pump")) == SKETCH


def test_a_sketch_reads_tiger_labels(new_corpus, tmp_path):
    corpus = new_corpus(annotated(tmp_path / "a.conllu", TIGER))
    assert rows(corpus.sketch("Pumpe")) == {
        ("modifier", False, "alt"),
        ("possessor", False, "stadt"),
        ("subject of", True, "arbeiten"),
        ("subject of", False, "sein"),
        ("said to be", False, "laut"),
        ("object of", False, "prüfen"),
        ("object of", True, "kaufen"),
        ("and/or", False, "rohr"),
        ("aus ~", False, "fließen"),
    }
    assert rows(corpus.sketch("prüfen")) == {
        ("object", False, "rohr"),
        ("object", False, "pumpe"),
        ("subject", False, "meister"),
    }


def test_a_sketch_knows_neither_nor_and_a_shouted_contraction(new_corpus, tmp_path):
    corpus = new_corpus(annotated(tmp_path / "a.conllu", NEGATIONS))
    assert rows(corpus.sketch("pump")) == {
        ("subject of", True, "be"),
        ("said to be", True, "quiet"),
        ("said to be", True, "reliable"),
        ("and/or", True, "valve"),
        ("subject of", True, "leak"),
        ("subject of", True, "work"),
    }


def test_light_verbs_are_partners_with_their_lines(new_corpus):
    corpus = new_corpus({"a": "We have a pump. They had a pump. The town did the pumps."})
    table = corpus.sketch("pump").set_index("lemma")
    assert table["count"].to_dict() == {"have": 2, "do": 1}
    for partner in ("[have]", "have"):
        assert len(corpus.concordance("pump", with_=partner, relation="object of")) == 2


@pytest.mark.parametrize(
    ("table", "options", "why"),
    [
        ("1 Pumpen pumpe NOUN 2 SUBJ\n2 laufen laufen VERB 0 S", {}, "labels (SUBJ) are unknown"),
        ("1 Pumpen pumpe NOUN _ _\n2 laufen laufen VERB _ _", {}, "no dependency parse"),
        ("1 Die der DET 2 det\n2 Pumpen pumpe NOUN 0 root", {}, "no use of it is in a relation"),
        ("1 Pumpen pumpe NOUN 2 sb\n2 laufen laufen VERB 0 ROOT", {"min_count": 2}, "min_count=1"),
    ],
)
def test_an_empty_sketch_says_why(new_corpus, tmp_path, caplog, table, options, why):
    assert new_corpus(annotated(tmp_path / "a.conllu", table)).sketch("Pumpen", **options).empty
    assert why in caplog.text


@pytest.mark.parametrize(("where", "empty"), [("minutes<0", "count"), (None, "other_count")])
def test_a_part_without_the_term_has_no_difference(demo, where, empty):
    table = demo.sketch("kettle", where=where, doc="kettle.txt", against="rest")
    assert (table["count"] + table["other_count"] > 0).all() and not table.empty
    assert (table[empty] == 0).all() and table["difference"].isna().all()


def test_a_term_in_neither_part_is_said_to_be_absent(demo, caplog):
    assert demo.sketch("kettle", doc="phone.txt", against="bench=textiles").empty
    assert "no use of 'kettle'" in caplog.text


def test_a_sketch_of_two_parts_has_the_lines_of_each(demo):
    parts = ("outcome=fixed", "outcome!=fixed")
    x, y = (len(demo.concordance("owner", where=part)) for part in parts)
    table = demo.sketch("owner", where=parts[0], against="rest", top=2)
    assert table["difference"].min() < 0 < table["difference"].max()
    for row in table.itertuples():
        pair = {"with_": f"[{row.lemma}]", "relation": row.relation, "negated": row.negated}
        a, b = (len(demo.concordance("owner", where=part, **pair)) for part in parts)
        assert (row.count, row.other_count) == (a, b)
        assert row.difference == pytest.approx((a * y - b * x) / math.sqrt((a + b) * x * y))
