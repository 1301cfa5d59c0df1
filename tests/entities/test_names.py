"""Trimming and joining, on model-written sentences whose spans the tests mark themselves."""

import re
from itertools import accumulate

import pytest

from gowdb.parsing.entities import tables
from gowdb.parsing.mentions import Found
from gowdb.text.model import Sentence
from gowdb.text.spelling import BOILERPLATE


def marked(text):
    """Sentences and spans from `<Abraham Lincoln> left <Ohio:GPE> | …`. The default is PERSON."""
    sentences, spans = [], []
    for number, line in enumerate(text.split("|")):
        forms = []
        for name, type_, word in re.findall(r"<([^:>]+):?(\w*)>|(\S+)", line):
            if name:
                end = len(forms) + len(name.split())
                spans.append(Found(number, len(forms), end, type_ or "PERSON"))
            forms += (name or word).split()
        starts = [0, *accumulate(len(form) + 1 for form in forms)][:-1]
        pos = ["PROPN" if form.istitle() else "X" for form in forms]
        arcs = [-1] * len(forms), ["dep"] * len(forms)
        sentences.append(Sentence(" ".join(forms), starts, forms, forms, pos, list(pos), *arcs))
    return sentences, spans


def counts(text, language="en"):
    found = tables(*marked(text), language, "PERSON")["entities"]
    rows = zip(found["text"], found["type"], found["count"], strict=True)
    return {name if type_ == "PERSON" else f"{name}:{type_}": n for name, type_, n in rows}


@pytest.mark.parametrize(
    "text",
    [
        "<Lincoln> wins | <Abraham Lincoln> spoke | So did Mr. <Lincoln>",
        "<Abraham Lincoln> spoke | <Mr. Lincoln 's> hat | Mr <Lincoln:ORG> left",
        "President <Abraham Lincoln> spoke | President <Lincoln:GPE> sat | <A. Lincoln> left",
        "<Abraham Lincoln> spoke | <Lincoln> sat | <Lincoln:ORG> left",
        "<Lawyer Abraham Lincoln> spoke | <Abraham Lincoln> sat | <Lincoln> left",
    ],
)
def test_a_short_name_joins_the_one_full_name_that_fits(text):
    assert counts(text) == {"Abraham Lincoln": 3}


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        ("<Abraham Lincoln> and <Robert Lincoln> | Mr. <Lincoln> and <Lincoln>", {"Lincoln": 2}),
        ("<Abraham Lincoln> and Mrs. <Lincoln>", {"Mrs. Lincoln": 1}),
        ("<Abraham Lincoln> and Mrs. <Abraham Lincoln>", {"Mrs. Abraham Lincoln": 1}),
        ("<Mary Lincoln> and Mr. <Lincoln> | <Lincoln> left", {"Lincoln": 2}),
        ("<Zel Okafor> came | Mr <Okafor> and Mrs <Okafor>", {"Okafor": 1, "Mrs Okafor": 1}),
        ("<Robert Kennedy> spoke | President <Kennedy> sat | <Kennedy> left", {"Kennedy": 2}),
        ("<George Washington> spoke | He left <Washington:GPE>", {"Washington:GPE": 1}),
        ("<John Quincy Adams> and <John Adams>", {"John Adams": 1}),
        ("<Henry James> and <James Joyce> | <James> left", {"James": 1}),
        ("<Guy Easterby> and S <Easterby>", {"S Easterby": 1}),
        ("<Amy Williams> and Townsend <Williams>", {"Williams": 1}),
        ("Mrs. <Zel Okafor> came | <Okafor> left", {"Mrs. Zel Okafor": 1, "Okafor": 1}),
        ("<Henry Ford> spoke | <Ford:ORG> grew", {"Ford:ORG": 1}),
        ("<Martin King Jr.> and <Martin King> | <King> left", {"King": 1}),
    ],
)
def test_a_doubtful_name_stays_apart(text, apart):
    found = counts(text)
    assert apart.items() <= found.items()
    assert {n for name, n in found.items() if name not in apart} <= {1}


@pytest.mark.parametrize(
    "evidence",
    ["Mr <Ford> left", "<Ford Motor Company:ORG> grew", "<Henry Ford> ran <Ford:ORG>"],
)
def test_a_firm_is_told_from_its_founder(evidence):
    assert "Ford:ORG" in counts(f"<Henry Ford> spoke | <Ford> sat | <Ford:ORG> grew | {evidence}")


def test_titles_tell_a_couple_apart():
    text = "<Abraham Lincoln> and <Mary Lincoln> | Mr. <Lincoln> , Mrs. <Lincoln> and <Lincoln>"
    assert counts(text) == {"Abraham Lincoln": 2, "Mary Lincoln": 2, "Lincoln": 1}
    french = "<Pierre Curie> et <Marie Curie> | <Mme Curie> lit <le Figaro:ORG> et <Le Monde:ORG>"
    expected = {"Pierre Curie": 1, "Marie Curie": 2, "Figaro:ORG": 1, "Le Monde:ORG": 1}
    assert counts(french, "fr") == expected


@pytest.mark.parametrize(
    ("span", "name"),
    [
        ("The United States ’s", "United States"),
        ('" the Navy , "', "Navy"),
        ("Federal Reserve ( Fed", "Federal Reserve"),
        ("Reserve ( Fed )", "Reserve ( Fed )"),
        ('Acme " Tools', "Acme"),
        ("General Motors", "General Motors"),
        ("5 %", "5 %"),
        ("America's", "America"),
    ],
)
def test_a_name_is_trimmed(span, name):
    assert counts(f"<{span}:ORG>") == {f"{name}:ORG": 1}


def test_titles_punctuation_and_boilerplate_name_nothing():
    assert counts("Mr. <Speaker:ORG> , <Mr. Vice President> <--:ORG> < ( :ORG>") == {}
    sentences, spans = marked("© <Acme:ORG>")
    sentences[0].tags[:] = [BOILERPLATE] * 2
    assert tables(sentences, spans, "en", "PERSON")["entities"]["name"] == []
