"""Candidates and their evidence, from annotation that the tests decide."""

import random

import pytest

from gowdb.graphs.document import build
from gowdb.recipe import PRESETS, Parser, Recipe, Rules
from tests.annotated import sentence

POS = {"n": "NOUN", "p": "PROPN", "a": "ADJ", "v": "VERB", "m": "VERB", "": "ADP"}


def tagged(text, tree=""):
    """From items such as `kettles:n`. `m` is a verb that modifies; a final s is a plural's."""
    items = []
    for item in text.split():
        form, _, letter = item.partition(":")
        lemma = form.lower().removesuffix("s" * (letter == "n"))
        items.append(f"{form}/{lemma}/{POS[letter]}/0/{'amod' if letter == 'm' else 'dep'}")
    return sentence(" ".join(items), tree)


def phrases(*texts, language="en", rules=None):
    sentences = [tagged(text) if isinstance(text, str) else text for text in texts]
    table = build(sentences, Recipe(Parser(language), rules or Rules())).phrases
    rows = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
    return {row["text"]: row for row in rows}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the worn:m brake:n pads:n squeal:v", ["worn brake pads"]),
        ("such:a other:a electric:a kettles:n", ["electric kettles"]),
        ("a kettle:n full:a to the top:n", ["kettle", "top"]),
        ("the roof:n of the stable:n", ["roof", "stable"]),
        ("a cup:n of tea:n", ["cup", "tea"]),
        ("quality:n of service:n and quality:n of service:n", ["quality of service"]),
        ("the State:p of the Union:p", ["State of the Union"]),
        ("the airline:n passengers:n check-in:v bags:n", ["airline passengers", "bags"]),
        ("the main:a memory:n", ["main memory", "memory"]),
        ("potential:a energy:n and potential:a energy:n", ["potential energy"]),
        ("@acme:p flight:n delays:n", ["@acme", "flight delays"]),
        ("the users:n sign-in:v daily:a", ["users"]),
        ("it leaks:v", ["leaks"]),
        ("it is", []),
    ],
)
def test_whole_phrases(text, expected):
    assert list(phrases(text)) == expected


def test_an_adjective_parsed_as_a_head_ends_a_phrase_but_needs_an_article_alone():
    misread = sentence("system/system/NOUN/2/compound bandwidth/bandwidth/ADJ/0/pobj")
    alone = sentence("impossible/impossible/ADJ/0/dobj")
    noun = sentence("the/the/DET/2/det stable/stable/ADJ/0/pobj")
    assert list(phrases(misread, alone, noun)) == ["system bandwidth", "stable"]


def test_french_modifiers_follow_their_noun():
    found = phrases(
        "une grande:a mémoire:n collective:a et la prise:n de la parole:n",
        "la prise:n de la parole:n",
        language="fr",
    )
    assert list(found) == ["mémoire collective", "prise de la parole"]


def test_evidence():
    found = phrases(
        tagged("the control:n unit:n ( CU:p ) failed:v", "(S (NP the control unit) x x x failed)"),
        "a lot:n of spare:a control:n units:n",
        "control:n units:n",
    )
    assert found["control unit"] == {
        **{"lemma": "control unit", "text": "control unit", "count": 3, "words": [0, 5]},
        **{"whole": 2, "first": 1, "spread": 12, "constituents": 1, "before_of": 0},
        **{"longer": None, "abbreviated": True, "general": None, "overlaps": None},
    }
    assert (found["lot"]["before_of"], found["lot"]["longer"]) == (1, 3 / 5)
    assert found["spare control units"]["overlaps"] is True


def test_variants_are_one_phrase():
    found = phrases("real-time:a data:n", "real:a time:n data:n", "real-time:a data:n")
    assert [(text, row["whole"]) for text, row in found.items()] == [("real-time data", 3)]


def test_one_spelling_with_two_readings_is_one_phrase():
    as_verb = sentence("embedded/embed/VERB/2/amod system/system/NOUN/0/root")
    found = build([as_verb, tagged("embedded:a system:n")], Recipe()).phrases
    assert (found["text"], found["whole"]) == (["embedded system"], [2])


def test_stop_words_and_lemma_overrides():
    texts = ["Acme:p quality:n of service:n", "quality:n of service:n", "colour:n and color:n"]
    rules = Rules().changed(stop_words=["acme", "of"], lemmas={"colour": "color"})
    found = phrases(*texts, rules=rules)
    assert {text: row["count"] for text, row in found.items()} == {
        "quality": 2,
        "service": 2,
        "color": 2,
    }


def test_overlong_phrases_are_left_out():
    long = " ".join(f"{letter * 2}{'xy' * 25}:n" for letter in "abcd")
    assert list(phrases(long, "kettle:n")) == ["kettle"]


def test_boudin_takes_maximal_runs_with_their_stems():
    found = phrases(
        "other:a linear:a systems:n stable:a of order:n",
        "linear:a systems:n",
        rules=PRESETS["boudin2013"],
    )
    assert {text: (row["stem"], row["count"]) for text, row in found.items()} == {
        "other linear systems stable": ("other linear system stabl", 1),
        "order": ("order", 1),
        "linear systems": ("linear system", 2),
    }


@pytest.mark.parametrize("preset", ["default", "boudin2013"])
@pytest.mark.parametrize("seed", range(20))
def test_occurrences_are_every_place_of_the_lemmas(seed, preset):
    chance = random.Random(seed)
    items = ["pump:n", "valve:n", "seal:n", "worn:a", "Acme:p", "of", "the", "leak:v"]
    sentences = [
        tagged(" ".join(chance.choices(items, k=chance.randint(1, 12)))) for _ in range(15)
    ]
    graph = build(sentences, Recipe(rules=PRESETS[preset]))
    stored = list(zip(*(graph.occurrences[c] for c in ("token", "length", "phrase")), strict=True))
    expected, first = [], 0
    for each in sentences:
        for index, lemma in enumerate(graph.phrases["lemma"]):
            words = lemma.split()
            starts = (i for i in range(12) if each.lemmas[i : i + len(words)] == words)
            expected += [(first + i, len(words), index) for i in starts]
        first += len(each.forms)
    assert stored == sorted(expected) != []
    for index, count in enumerate(graph.phrases["count"]):
        assert count == graph.occurrences["phrase"].count(index)
