"""The parses and trees here are model-written."""

import random
import sys

import pytest

from gowdb.errors import GowdbError
from gowdb.parsing.constituency import check_benepar, convert
from gowdb.parsing.constituency.english.labels import PHRASES, RELATIONS
from gowdb.text.model import Sentence
from gowdb.text.trees import from_brackets, to_brackets

UNIVERSAL = ["root", "nsubj", "obj", "obl", "nmod", "nmod:poss", "acl:relcl", "case", "mark"]
UNIVERSAL += ["cc", "conj", "cop", "aux:pass", "det", "parataxis", "punct"]
SCHEMES = {
    "english": ([*PHRASES, *[","] * 25], [*sorted(RELATIONS), *["conj", "cc", "aux", "nsubj"] * 4]),
    "universal": (["NOUN", "VERB", "ADJ", "ADP", "DET", "PUNCT", "PUNCT", "PUNCT"], UNIVERSAL),
}


def sentence(forms, tags, heads, relations):
    pos = ["PUNCT" if tag in ",.:" else tag for tag in tags]
    return Sentence(" ".join(forms), [], forms, forms, pos, tags, heads, relations)


def tree(parse):
    """The tree of tokens written as form/tag/head/relation, heads being counted from 1."""
    forms, tags, heads, relations = map(
        list, zip(*(token.split("/") for token in parse.split()), strict=True)
    )
    heads = [int(head) - 1 for head in heads]
    return to_brackets(convert(sentence(forms, tags, heads, relations)), forms)


ENGLISH = {
    "Dogs/NNS/2/nsubj chase/VBP/0/ROOT cats/NNS/2/dobj in/IN/2/prep the/DT/6/det "
    "garden/NN/4/pobj ././2/punct": "(S (NP Dogs) (VP chase (NP cats) (PP in (NP the garden))) .)",
    "It/PRP/5/nsubjpass may/MD/5/aux not/RB/5/neg be/VB/5/auxpass sold/VBN/0/ROOT": (
        "(S (NP It) (VP may not (VP be (VP sold))))"
    ),
    "the/DT/2/det man/NN/0/ROOT who/WP/4/nsubj left/VBD/2/relcl": (
        "(NP (NP the man) (SBAR (WHNP who) (S (VP left))))"
    ),
    "I/PRP/2/nsubj think/VBP/0/ROOT it/PRP/4/nsubj works/VBZ/2/ccomp": (
        "(S (NP I) (VP think (SBAR (S (NP it) (VP works)))))"
    ),
    "Ann/NNP/3/poss 's/POS/1/case right/NN/0/ROOT to/TO/5/aux vote/VB/3/acl": (
        "(NP (NP Ann 's) right (S (VP to (VP vote))))"
    ),
    "tea/NN/0/ROOT ,/,/1/punct milk/NN/1/conj and/CC/3/cc jam/NN/3/conj": (
        "(NP tea , milk and jam)"
    ),
    "tea/NN/0/ROOT ,/,/1/punct hot/JJ/4/amod milk/NN/1/conj and/CC/4/cc jam/NN/4/conj": (
        "(NP (NP tea) , (NP hot milk) and (NP jam))"
    ),
    "We/PRP/3/nsubj can/MD/3/aux eat/VB/0/ROOT it/PRP/3/dobj and/CC/3/cc go/VB/3/conj": (
        "(S (NP We) (VP can (VP (VP eat (NP it)) and (VP go))))"
    ),
    "We/PRP/2/nsubj ate/VBD/0/ROOT and/CC/2/cc they/PRP/5/nsubj left/VBD/2/conj": (
        "(S (S (NP We) (VP ate)) and (S (NP they) (VP left)))"
    ),
    "How/WRB/4/advmod do/VBP/4/aux I/PRP/4/nsubj print/VB/0/ROOT ?/./4/punct": (
        "(SBARQ (WHADVP How) (SQ do (NP I) (VP print)) ?)"
    ),
    # "What" is cut off from "see", so it goes to "want".
    "What/WP/6/dobj do/VBP/4/aux you/PRP/4/nsubj want/VB/0/ROOT to/TO/6/aux see/VB/4/xcomp "
    "?/./4/punct": "(SBARQ (WHNP What) (SQ do (NP you) (VP want (S (VP to (VP see))))) ?)",
    "Rex/NNP/6/nsubj (/,/4/punct a/DT/4/det dog/NN/1/appos )/,/1/punct sat/VBD/0/ROOT": (
        "(S (NP (NP Rex) (NP -LRB- a dog -RRB-)) (VP sat))"
    ),
    "far/RB/2/advmod bigger/JJR/0/ROOT than/IN/2/prep ours/PRP/3/pobj": (
        "(ADJP (ADJP far bigger) (PP than (NP ours)))"
    ),
}
OTHERS = {
    "Le/DET/2/det chat/NOUN/6/nsubj de/ADP/4/case Marie/PROPN/2/nmod a/AUX/6/aux:tense "
    "dormi/VERB/0/ROOT ././6/punct": "(S (NP (NP Le chat) (PP de (NP Marie))) (VP a (VP dormi)) .)",
    "Dogs/NOUN/2/nsubj bark/VERB/0/root at/ADP/4/case cats/NOUN/2/obl and/CCONJ/7/cc "
    "big/ADJ/7/amod birds/NOUN/4/conj": (
        "(S (NP Dogs) (VP bark (PP at (NP (NP cats) and (NP big birds)))))"
    ),
    "Je/PRON/2/nsubj sais/VERB/0/ROOT que/SCONJ/6/mark tu/PRON/6/nsubj es/AUX/6/cop "
    "fort/ADJ/2/ccomp": "(S (NP Je) (VP sais (SBAR que (S (NP tu) (VP es (ADJP fort))))))",
    "Il/PRON/2/expl:subj faut/VERB/0/ROOT partir/VERB/2/xcomp": "(S (NP Il) (VP faut (VP partir)))",
    "Ann/PROPN/3/nmod:poss 's/PART/1/case cat/NOUN/0/root": "(NP (NP Ann 's) cat)",
    "Yes/INTJ/0/root go/VERB/0/root home/ADV/2/advmod": "(FRAG (INTJ Yes) (VP go (ADVP home)))",
    "!/./0/ROOT": "(FRAG !)",
}


@pytest.mark.parametrize(("parse", "expected"), [*ENGLISH.items(), *OTHERS.items()])
def test_constructions(parse, expected):
    assert tree(parse) == expected


def test_no_tokens_give_no_tree():
    assert convert(sentence([], [], [], [])) == []


def assert_is_a_tree(spans, size):
    assert spans[0][:2] == (0, size)
    assert all(start < end and label for start, end, label in spans)
    # Brackets that crossed or were out of order would be read back as others.
    assert from_brackets(to_brackets(spans, ["w"] * size)) == spans


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("shape", ["tree", "forest", "cycles"])
def test_any_parse_gives_a_tree(scheme, shape):
    rng = random.Random(0)
    tags, relations = SCHEMES[scheme]
    for _ in range(5000):
        size = rng.randint(1, 14)
        order = rng.sample(range(size), size)
        heads = [-1] * size
        for at, token in enumerate(order[1:], 1):
            above = {"tree": order[:at], "forest": [-1, *order[:at]], "cycles": order}
            heads[token] = rng.choice(above[shape])
        forms = rng.choices(["w", "than", "so", ",", "?", "(", ")", "(", ")"], k=size)
        given = sentence(forms, rng.choices(tags, k=size), heads[:], rng.choices(relations, k=size))
        assert_is_a_tree(convert(given), size)
        assert given.heads == heads


@pytest.mark.parametrize(
    ("tag", "relation"), [("VB", "xcomp"), ("NN", "conj"), ("IN", "prep"), ("NOUN", "nmod")]
)
def test_a_chain_of_thousands_needs_no_recursion(tag, relation):
    size = 20_000
    spans = convert(sentence(["w"] * size, [tag] * size, [*range(-1, size - 1)], [relation] * size))
    assert_is_a_tree(spans, size)


def test_a_missing_extra_gets_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "benepar", None)
    with pytest.raises(GowdbError, match=r'pip install "\.\[benepar\]"'):
        check_benepar("en", None)
