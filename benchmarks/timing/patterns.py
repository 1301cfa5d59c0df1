"""Patterns, n-grams and triples on the addresses, beside a plain `concordance` and a Matcher.

spaCy's Matcher runs on one core, over the same tokens and tags, already in memory. It is timed
beside `frequencies` in Python, since neither then has a program to start or lines to print.
"""

import shlex
from collections.abc import Iterator
from functools import partial
from typing import Any

import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc

from gowdb import Corpus
from gowdb.store import documents
from timing.bench import Bench, Row, seconds

BASELINE = "concordance freedom"
WITH_A_WORD, ANY_OTHER = 2, 10
"""The most baselines that a command should take."""
QUESTIONS = {
    "concordance 'we must *'": WITH_A_WORD,
    "concordance 'ADJ people'": WITH_A_WORD,
    "concordance '* people'": WITH_A_WORD,
    "concordance 'PERSON said'": WITH_A_WORD,
    """concordance '[lemma="we"] [word="must"] []{0,2} [pos="VERB"]'""": WITH_A_WORD,
    "frequencies 'we must *' --by party": WITH_A_WORD,
    "concordance 'secur*'": ANY_OTHER,
    "frequencies '*ing'": ANY_OTHER,
    "frequencies 'ADJ NOUN'": ANY_OTHER,
    "concordance 'ADJ NOUN'": ANY_OTHER,
    """frequencies '[dep="nsubj"] [tag="MD"]'""": ANY_OTHER,
    "trend NOUN --by decade": ANY_OTHER,
    "frequencies": ANY_OTHER,
    "frequencies --ngrams 3": ANY_OTHER,
    "triples": ANY_OTHER,
}
FOR_THE_MATCHER: dict[str, list[dict[str, Any]]] = {
    '"we" "must" *': [{"LOWER": "we"}, {"LOWER": "must"}, {"POS": {"NOT_IN": ["PUNCT"]}}],
    'ADJ [lemma="people"]': [{"POS": "ADJ"}, {"LEMMA": "people"}],
    '[word="freedom"] ADP': [{"ORTH": "freedom"}, {"POS": "ADP"}],
    '[word="in"] ADJ NOUN': [{"ORTH": "in"}, {"POS": "ADJ"}, {"POS": "NOUN"}],
}


def run(bench: Bench) -> Iterator[Row]:
    corpus = bench.loaded("addresses", bench.long)
    corpus.entities()

    def command(question: str) -> float:
        arguments = (*shlex.split(question), "--corpus", corpus.name)
        if not bench.quick:  # the server plans a statement the first time that it sees it
            bench.command(*arguments)
        return bench.command(*arguments, repeats=3)

    for question, most in list(QUESTIONS.items())[: 2 if bench.quick else None]:
        yield Row(question, command(question), command(BASELINE), at_most=most)

    vocabulary = spacy.blank("en").vocab
    docs = list(parsed(bench, corpus, vocabulary))
    for typed, tokens in FOR_THE_MATCHER.items():
        matcher = Matcher(vocabulary)
        matcher.add("pattern", [tokens])
        ours, theirs = partial(corpus.frequencies, typed, top=0), partial(matches, matcher, docs)
        counts = int(ours()["count"].sum()), theirs()
        agreement = "same matches" if counts[0] == counts[1] else f"{counts[0]} and {counts[1]}"
        what = f"{typed}, beside the Matcher ({agreement})"
        yield Row(what, seconds(ours, 3), seconds(theirs, 3), at_least=2)


def parsed(bench: Bench, corpus: Corpus, vocabulary: spacy.Vocab) -> Iterator[Doc]:
    """A Doc for each document, with a mark after each sentence so that no match runs on."""
    ids = corpus.documents()["document"].tolist()
    for _, _, sentences in documents.read_back(bench.db._connect(), corpus.name, ids):
        words = [form for each in sentences for form in (*each.forms, "¶")]
        lemmas = [lemma for each in sentences for lemma in (*each.lemmas, "¶")]
        pos = [tag for each in sentences for tag in (*each.pos, "PUNCT")]
        yield Doc(vocabulary, words, lemmas=lemmas, pos=pos)


def matches(matcher: Matcher, docs: list[Doc]) -> int:
    return sum(len(matcher(doc)) for doc in docs)
