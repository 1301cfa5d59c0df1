"""Random patterns find what spaCy's Matcher and a plain search of the text do."""

import random
import re
from collections import Counter

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc

from gowdb.text.model import Sentence
from tests.annotated import write_conllu

LEMMAS = {
    **{"we": "we", "We": "we", "must": "must", "tax": "tax", "taxes": "tax", "Taxes": "tax"},
    **{"taxi": "taxi", "café": "café", "cut": "cut", "the": "the", "x-ray": "x-ray", ",": ","},
}
VALUES = {
    "word": [*LEMMAS, "tax.*", "[A-Z].*", ".*t", "we|the", "ta(x|xi)", ".{3}", "c.t|.*é"],
    "lemma": [*set(LEMMAS.values()), "tax.*", "we|cut"],
    "pos": ["NOUN", "VERB", "DET", "PUNCT", "NOUN|VERB", "[DN].*"],
    "tag": ["NN", "NNS", "VB", "NN.*"],
    "dep": ["nsubj", "dobj", "ROOT", "nsubj|dobj"],
}
MATCHER_NAMES = {"word": "ORTH", "lemma": "LEMMA", "pos": "POS", "tag": "TAG", "dep": "DEP"}
VOCAB = spacy.blank("en").vocab


def random_sentence(rng):
    forms = rng.choices(list(LEMMAS), k=rng.randint(1, 12))
    text, starts = "", []
    for form in forms:
        text += " " if text and (form != "," or rng.random() < 0.3) else ""
        starts.append(len(text))
        text += form
    pos = ["PUNCT" if form == "," else rng.choice(["NOUN", "VERB", "DET"]) for form in forms]
    tags = rng.choices(["NN", "NNS", "VB"], k=len(forms))
    relations = ["ROOT", *rng.choices(["nsubj", "dobj", "amod"], k=len(forms) - 1)]
    heads = [-1] + [rng.randrange(i) for i in range(1, len(forms))]
    return Sentence(text, starts, forms, [LEMMAS[f] for f in forms], pos, tags, heads, relations)


@pytest.fixture(scope="module")
def documents():
    rng = random.Random(0)
    return {f"d{i}": [random_sentence(rng) for _ in range(12)] for i in range(10)}


@pytest.fixture(scope="module")
def corpus(new_corpus, documents, tmp_path_factory):
    path = write_conllu(tmp_path_factory.mktemp("oracle") / "a.conllu", documents)
    return new_corpus(path, language="en")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("gowdb.analysis.terms._SCANNED", 200)
    monkeypatch.setattr("gowdb.analysis.counting._ROWS", 200)


def random_token(rng):
    """A token in CQL, and the same for the Matcher."""
    typed, wanted = [], {}
    for attribute in rng.sample(list(VALUES), rng.choice([0, 1, 1, 1, 2])):
        value, negated = rng.choice(sorted(VALUES[attribute])), rng.random() < 0.2
        typed.append(f'{attribute}{"!=" if negated else "="}"{value}"')
        any_case = "(?i)" if attribute == "lemma" else ""
        regex = f"^(?!(?:{value})$)" if negated else f"^(?:{value})$"
        wanted[MATCHER_NAMES[attribute]] = {"REGEX": any_case + regex.replace("ROOT", "(?i:root)")}
    return f"[{' & '.join(typed)}]", wanted


def matcher_lines(documents, tokens, longest):
    """Of the Matcher's spans, the longest or shortest from each token, unless in another."""
    matcher = Matcher(VOCAB)
    matcher.add("pattern", [tokens])
    for id_, sentences in documents.items():
        for index, s in enumerate(sentences):
            heads = [max(head, 0) for head in s.heads]
            doc = Doc(
                VOCAB,
                s.forms,
                lemmas=s.lemmas,
                pos=s.pos,
                tags=s.tags,
                heads=heads,
                deps=s.relations,
            )
            spans = sorted({(start, end) for _, start, end in matcher(doc)}, reverse=not longest)
            spans = sorted(dict(spans).items())
            for start, end in spans:
                if not any(a < start and end <= b for a, b in spans):
                    text = s.text[s.starts[start] : s.starts[end - 1] + len(s.forms[end - 1])]
                    yield id_, index, s.text[: s.starts[start]].strip(), text


def lines(corpus, typed, **options):
    table = corpus.concordance(typed, width=0, **options)
    return list(table[["document", "sentence", "left", "match"]].itertuples(index=False, name=None))


@pytest.mark.parametrize("seed", range(3))
def test_cql_finds_what_spacys_matcher_does(corpus, documents, small_batches, seed):
    rng, found = random.Random(seed), 0
    for _ in range(15):
        typed, tokens = map(
            list, zip(*(random_token(rng) for _ in range(rng.randint(1, 4))), strict=True)
        )
        place = rng.randrange(len(tokens))
        least = rng.randint(0 if place else 1, 2)
        repeat = f"{{{least},{max(least, 1) + rng.randint(0, 2)}}}"
        typed[place] += repeat
        tokens[place]["OP"] = repeat
        expected = list(matcher_lines(documents, tokens, longest=place == len(tokens) - 1))
        assert lines(corpus, " ".join(typed)) == expected, typed
        found += len(expected)
    assert found > 500


def test_wildcards_and_alternatives_find_what_a_plain_search_does(corpus, documents):
    rng = random.Random(1)
    parts = {"ta*": r"ta\w*", "*st": r"\w*st", "c*t": r"c\w*t", '"the"|"cut"': "(?:the|cut)"}
    parts |= {"*": r"[\w-]+", '"must"': "must", "*é|w*": r"(?:\w*é|w\w*)", "PUNCT": ","}
    for _ in range(20):
        typed = rng.choices(list(parts), k=rng.randint(1, 3))
        regex = " ?".join(rf"(?<![\w-]){parts[p]}(?![\w-])" if p != "PUNCT" else "," for p in typed)
        expected = [
            (id_, index, s.text[: match.start()].strip(), match[1])
            for id_, sentences in documents.items()
            for index, s in enumerate(sentences)
            for match in re.finditer(f"(?=({regex}))", s.text, re.IGNORECASE)
        ]
        assert lines(corpus, " ".join(typed)) == expected, typed


@pytest.mark.parametrize(("length", "pos"), [(1, None), (2, None), (3, None), (2, "NOUN,DET")])
def test_ngrams_are_those_of_the_text(corpus, documents, small_batches, length, pos):
    counts, having = Counter(), {}
    for id_, sentences in documents.items():
        for s in sentences:
            for i in range(len(s.forms) - length + 1):
                if set(s.pos[i : i + length]) <= set((pos or "NOUN,VERB,DET").split(",")):
                    match = " ".join(s.forms[i : i + length]).lower()
                    counts[match] += 1
                    having.setdefault(match, set()).add(id_)
    expected = sorted(
        ([m, n, len(having[m])] for m, n in counts.items()), key=lambda r: (-r[1], r[0])
    )
    options = {"ngrams": length, "pos": pos}
    assert corpus.frequencies(top=0, **options).to_numpy().tolist() == expected
    assert corpus.frequencies(top=5, **options).to_numpy().tolist() == expected[:5]
    in_cql = " ".join([f'[pos="{(pos or "NOUN,VERB,DET").replace(",", "|")}"]'] * length)
    assert corpus.frequencies(in_cql, top=0).to_numpy().tolist() == expected
    for match, count, _ in expected[:3]:
        assert len(lines(corpus, None, match=match, **options)) == count


def test_a_very_long_sentence_is_matched(new_corpus, tmp_path):
    forms = ["ha", "ho"] * 1_500
    same = [["INTJ"] * 3_000, ["UH"] * 3_000, [-1] + [0] * 2_999, ["dep"] * 3_000]
    sentence = Sentence(" ".join(forms), list(range(0, 9_000, 3)), forms, forms, *same)
    corpus = new_corpus(write_conllu(tmp_path / "a.conllu", {"a": [sentence]}), language="en")
    assert corpus.frequencies("ha *").to_numpy().tolist() == [["ha ho", 1_500, 1]]
