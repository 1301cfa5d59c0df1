"""Counts are true to the text, whatever the tagger made of it, and rows have their lines."""

import random
import re

import pytest

from gowdb.text.model import Sentence
from tests.annotated import write_conllu

WORDS = ["flood", "weir", "tax", "ship", "can", "not", "art", "part", "café", "straße", "x2", "a"]
JOINTS = [" "] * 6 + [
    "-",
    "--",
    ".",
    "/",
    "[2 ",
    "’s ",
    "'t ",
    " #",
    "❤️",
    "🤩",
    "_",
    ", ",
    "İ ",
    "",
]
SLIPS = """
We/we/PRON cut/cut/VERB taxes/taxis/NOUN
Taxes/taxes/PROPN are/be/AUX a/a/DET tax/tax/NOUN on/on/ADP the/the/DET taxi/taxi/NOUN
Two/two/NUM taxis/taxi/NOUN pass/pass/VERB Trams/trams/PROPN and/and/CCONJ a/a/DET tram/tram/NOUN
I/I/PRON mean/mean/VERB it/it/PRON means/mean/VERB the/the/DET means/mean/NOUN
They/they/PRON left/leave/VERB the/the/DET left/left/ADJ bank/bank/NOUN to/to/PART leave/leave/VERB
I/I/PRON saw/see/VERB a/a/DET saw/saw/NOUN you/you/PRON see/see/VERB
We/we/PRON build/build/VERB by/by/ADP building/build/VERB a/a/DET building/building/NOUN
The/the/DET worst/bad/ADJ bus/bus/NOUN is/be/AUX worse/bad/ADJ
The/the/DET worst/bad/ADJ bus/bus/NOUN in/in/ADP the/the/DET US/US/PROPN hurt/hurt/VERB us/we/PRON
Clustering/clustering/NOUN is/be/AUX clustering/cluster/VERB OR/or/CCONJ not/not/PART or/or/CCONJ
Fellow-citizens/fellow-citizen/NOUN and/and/CCONJ fellow/fellow/ADJ citizens/citizen/NOUN
@Airways/@airway/NOUN and/and/CCONJ @Airways/@airways/PROPN
The/the/DET lenses/lense/NOUN and/and/CCONJ the/the/DET lens/lens/NOUN
Trường/trường/NOUN có/có/VERB học_sinh/học_sinh/NOUN giỏi/giỏi/ADJ
"""


def tagged(text, starts, forms, lemmas, pos):
    heads = [-1] + [0] * (len(forms) - 1)
    return Sentence(text, starts, forms, lemmas, pos, pos, heads, ["dep"] * len(forms), [])


def careless(rng):
    """A sentence whose tokens are fused or split at random, with lemmas and tags that slip."""
    cases = [str.lower, str.lower, str.title]
    text = "".join(rng.choice(cases)(rng.choice(WORDS)) + rng.choice(JOINTS) for _ in range(12))
    tokens = list(re.finditer(rng.choice([r"\S+", r"\w+|\S", r"[\w-]+|\S"]), text))
    forms = [token[0] for token in tokens]
    lemmas = [rng.choice([form.lower(), form.lower()[:-1] or "x", "thing"]) for form in forms]
    pos = [rng.choice(["NOUN", "VERB", "ADV", "X"]) for _ in forms]
    return tagged(text.strip(), [token.start() for token in tokens], forms, lemmas, pos)


@pytest.mark.parametrize("seed", range(2))
def test_a_term_finds_all_that_a_plain_search_does(new_corpus, tmp_path, seed):
    rng = random.Random(seed)
    documents = {f"d{i}": [careless(rng) for _ in range(5)] for i in range(12)}
    corpus = new_corpus(write_conllu(tmp_path / "a.conllu", documents))
    phrases = [" ".join(rng.choices(WORDS, k=2)) for _ in range(10)]
    for term in [*WORDS, *phrases, "s", "t"]:
        body = term.replace(" ", "[ -]")
        plain, widest = (
            {
                (id_, index, sentence.text[: match.start()].strip())
                for id_, sentences in documents.items()
                for index, sentence in enumerate(sentences)
                for match in re.finditer(pattern, sentence.text, re.IGNORECASE)
            }
            for pattern in (rf"\b{body}\b", rf"(?<![^\W_])(?={body}(?![^\W_]))")
        )
        for typed in (term, term.title(), f'"{term}"')[: 2 if " " in term else 3]:
            lines = corpus.concordance(typed, width=0)
            found = list(lines[["document", "sentence", "left"]].itertuples(index=False, name=None))
            assert len(found) == len(set(found)), typed
            assert plain <= set(found), typed
            if typed.startswith('"'):
                assert set(found) == widest, typed


@pytest.fixture(scope="module")
def slips(new_corpus, tmp_path_factory):
    """A document for each line of SLIPS, tagged with a small model's mistakes."""
    documents = {}
    for number, line in enumerate(SLIPS.strip().splitlines()):
        tokens = [token.replace("_", " ").split("/") for token in line.split()]
        forms, lemmas, pos = map(list, zip(*tokens, strict=True))
        starts = [sum(len(form) + 1 for form in forms[:i]) for i in range(len(forms))]
        documents[f"d{number:02}"] = [tagged(" ".join(forms), starts, forms, lemmas, pos)]
    return new_corpus(write_conllu(tmp_path_factory.mktemp("slips") / "a.conllu", documents))


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("tax", "taxes, Taxes, tax"),
        ("taxes", "taxes, Taxes, tax"),
        ('"taxes"', "taxes, Taxes"),
        ("[taxis]", "taxes"),
        ("taxi", "taxi, taxis"),
        ("taxis", "taxi, taxis"),
        ("tram", "Trams, tram"),
        ("trams", "Trams, tram"),
        ("lenses", "lenses, lens"),
        ("mean", "mean, means"),
        ("means", "means, means"),
        ("leave", "left, leave"),
        ("left", "left, left"),
        ("see", "saw, see"),
        ("build", "build, building"),
        ("building", "building, building"),
        ("bad", "worst, worse, worst"),
        ("worst", "worst, worst"),
        ("US", "US"),
        ("OR", "OR"),
        ("or", "OR, or"),
        ("citizen", "citizens, citizens"),
        ("fellow citizen", "Fellow-citizens, fellow citizens"),
        ("fellow-citizens", "Fellow-citizens, fellow citizens"),
        ("@airways", "@Airways, @Airways"),
        ("học sinh", "học sinh"),
        ("[học sinh]", "học sinh"),
        ("học sinh giỏi", "học sinh giỏi"),
    ],
)
def test_a_slip_neither_hides_a_word_nor_adds_another(slips, typed, matches):
    assert ", ".join(slips.concordance(typed)["match"]) == matches


def test_a_word_with_a_space_is_one_word(slips):
    assert "giỏi" in set(slips.collocates("học sinh")["word"])
    assert len(slips.concordance("giỏi", with_="học sinh")) == 1
    assert slips.explain("d13", "học sinh")["name"][0] == "học sinh"


def test_labels_are_plain_distinct_and_true(slips):
    table = slips.keywords(overall=True, top=0)
    labels = dict(zip(table["lemma"], table["word"], strict=True))
    assert table["word"].str.lower().is_unique
    assert (labels["bad"], labels["cluster"], labels["lense"]) == ("bad", "cluster", "lenses")
    assert {labels["@airway"], labels["@airways"]} == {"@Airways", "@Airways²"}
    each = slips.keywords(top=0)
    assert not each.assign(word=each["word"].str.lower()).duplicated(["document", "word"]).any()


@pytest.mark.parametrize("corpus", ["slips", "demo"])
def test_every_count_has_its_lines(request, corpus):
    corpus = request.getfixturevalue(corpus)
    first = corpus.documents()["document"][0]
    for table, doc in [
        (corpus.keywords(overall=True, top=25), None),
        (corpus.keyphrases(overall=True, top=25), None),
        (corpus.keyphrases(doc=first, top=10), first),
    ]:
        assert len(table)
        for lemma, count in zip(table["lemma"], table["count"], strict=True):
            assert len(corpus.concordance(f"[{lemma}]", doc=doc)) == count > 0, lemma


def test_a_word_that_the_tokenizer_cuts_is_found_before_a_full_stop(new_corpus):
    corpus = new_corpus({"a": "Check my id. Is my id good?"})
    assert corpus.concordance("id")["match"].tolist() == ["id", "id"]
