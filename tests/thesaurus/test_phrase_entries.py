"""Phrases of a thesaurus in the graphs. The sample texts are model-written."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from gowdb.graphs.document import build
from gowdb.recipe import PRESETS, Recipe, Rules
from gowdb.store import chunks, statements
from gowdb.views.report.occurrences import Subject, _Document
from tests.annotated import sentence, write_conllu
from tests.stored import snapshot

SVM = {"support vector machine": "SVM"}
LONG = sentence(
    "Support/support/NOUN/3/compound vector/vector/NOUN/3/compound machines/machine/NOUN/4/nsubj "
    "beat/beat/VERB/0/root trees/tree/NOUN/4/dobj"
)


def nouns(text):
    """A sentence without a parse, in which a final s is a plural's."""
    items = (
        f"{w}/{w.lower().removesuffix('s')}/{'ADP' if w in ('to', 'of', 'and') else 'NOUN'}/0/dep"
        for w in text.split()
    )
    return sentence(" ".join(items))


def graph(*sentences, preset="default", **options):
    parsed = [nouns(each) if isinstance(each, str) else each for each in sentences]
    return build(parsed, Recipe(rules=PRESETS[preset].changed(**options)))


def column(table, name):
    return dict(zip(table["lemma"], table[name], strict=True))


def test_the_head_stands_for_the_phrase():
    built = graph(LONG, lemmas=SVM)
    assert column(built.words, "text")["svm"] == "support vector machines"
    assert built.tokens["word"].tolist() == [-1, -1, 1, 0, 2]
    assert (built.tokens["before"][2], built.tokens["after"][2]) == (2, 0)
    assert ("machines", "machine") in built.forms
    assert "svm" not in dict(built.forms).values()


def test_a_document_without_the_phrase_is_stored_as_before():
    assert graph("pump seals", lemmas=SVM).digest() == graph("pump seals").digest()


def test_the_longest_entry_wins_wherever_it_starts():
    built = graph("a b c d", lemmas={"a b": "x", "b c d": "y"})
    assert column(built.words, "count") == {"a": 1, "y": 1}


@pytest.mark.parametrize(("text", "count"), [("peer-to-peer", 1), ("peer - to - peer", 0)])
def test_a_hyphen_may_be_a_token_but_a_dash_ends_a_phrase(text, count):
    tokens = replace(nouns("peer - to - peer"), text=text)
    tokens.starts = [found.start() for found in re.finditer(r"\w+|-", text)]
    built = graph(tokens, lemmas={"peer to peer": "P2P"})
    assert column(built.words, "count").get("p2p", 0) == count


@pytest.mark.parametrize(
    ("options", "is_kept"),
    [
        ({"stop_words": ["svm"]}, False),
        ({"stop_words": ["support vector machine"]}, False),
        ({"stop_words": ["machine", "support vector"]}, True),
        ({"pos": ["VERB"]}, False),
    ],
)
def test_rules_apply_to_the_phrase_as_one_word(options, is_kept):
    lemmas = set(graph(LONG, lemmas=SVM, **options).words["lemma"])
    assert lemmas - {"beat", "tree"} == ({"svm"} if is_kept else set())


def test_a_phrase_joins_an_acronym_that_keeps_its_capitals():
    built = graph("United States", sentence("US/US/PROPN/0/root"), lemmas={"united states": "US"})
    assert column(built.words, "count") == {"US": 2}


@pytest.mark.parametrize("preset", ["default", "boudin2013"])
@pytest.mark.parametrize("lemmas", [SVM, {"SVM": "support vector machine"}])
def test_keyphrases_unify(preset, lemmas):
    text = "to support vector machine classifier and SVM classifier"
    built = graph(text, preset=preset, lemmas=lemmas)
    [lemma] = lemmas.values()
    assert column(built.phrases, "count") == {f"{lemma.lower()} classifier": 2}
    assert (built.occurrences["token"], built.occurrences["length"]) == ([1, 6], [4, 2])


def test_the_report_marks_the_whole_phrase():
    document = _Document([LONG], Rules().changed(lemmas=SVM), {}, [])
    found = document.examples([Subject("word", "svm"), Subject("dependency", "svm", "beat")], 1)
    assert [marks for [(_, marks)] in found] == [[0, 23], [0, 23, 24, 28]]


def test_a_lemma_with_spaces_is_scored_as_a_phrase_without_of(db, new_corpus, tmp_path):
    path = write_conllu(tmp_path / "a.conllu", {"a": [nouns("SVMs and support vector machine")]})
    corpus = new_corpus(path, language="en", lemmas={"svm": "support vector machine"})
    assert corpus.keywords()[["word", "count"]].to_numpy().tolist() == [
        ["support vector machine", 2]
    ]
    chosen = {"corpus": corpus.name, "documents": ["a"]}
    [factors] = db.query(statements.load("scores/keyphrases"), chosen)["factors"]
    assert not [each for each in factors if re.search("joined|lone", each["name"])]


def test_stored_counts_agree_with_a_plain_search(db, new_corpus, tmp_path):
    chance = random.Random(17)
    lemmas = {"peer to peer": "P2P", "heat-pump": "hp", "air heat pump unit": "ahpu"}
    pieces = ["peer to peer", "Peer-to-Peers", "peer", "to", "P2P", "HEAT pumps", "heat-pump"]
    pieces += ["air heat pump units", "air", "unit", "heat", "pump", "peer-to peer"]

    def parsed():
        made = nouns(" ".join(chance.choices(pieces, k=chance.randint(1, 8))))
        order = chance.sample(range(len(made.forms)), len(made.forms))
        for i, token in enumerate(order[1:], 1):
            made.heads[token] = chance.choice(order[:i])
        return made

    documents = {"short": [parsed() for _ in range(20)], "long": [parsed() for _ in range(260)]}
    assert sum(len(each.forms) for each in documents["long"]) > chunks.TOKENS
    path = write_conllu(tmp_path / "random.conllu", documents)
    expected = Counter()
    for text in (each.text for sentences in documents.values() for each in sentences):
        for entry in sorted(lemmas, key=len, reverse=True):
            pattern = rf"(?i)(?<!\S){re.sub('[ -]', '[ -]', entry)}s?(?!\S)"
            expected.update((lemmas[entry].lower(), found) for found in re.findall(pattern, text))
            text = re.sub(pattern, "to_", text)
        expected.update(("p2p", found) for found in re.findall("P2P", text))

    corpus = new_corpus(path, language="en", lemmas=lemmas)
    stored = db.query(
        """MATCH (:Document {corpus: $corpus})-[:HAS_WORD]->(word)<-[form:FORM_OF]-(token)
        WHERE word.lemma IN ['p2p', 'hp', 'ahpu']
        MATCH (token)<-[:HAS_TOKEN]-(sentence)
        RETURN word.lemma, sentence.text, token.index - coalesce(form.before, 0),
          token.index + coalesce(form.after, 0)""",
        {"corpus": corpus.name},
    ).to_numpy()
    assert Counter((w, " ".join(text.split()[a : b + 1])) for w, text, a, b in stored) == expected
    counts = corpus.keywords(top=0).groupby("lemma")["count"].sum()
    assert counts[["p2p", "hp", "ahpu"]].to_dict() == Counter(w for w, _ in expected.elements())
    chosen = {"corpus": corpus.name, "documents": list(documents)}
    forms = db.query(statements.load("evaluation/word_forms"), chosen).explode("forms")
    assert set(forms["forms"][forms["lemma"] == "hp"]) == {
        text.lower() for lemma, text in expected if lemma == "hp"
    }

    rebuilt = new_corpus(path, language="en")
    plain = snapshot(db, rebuilt)
    rebuilt.rebuild(lemmas=lemmas)
    assert snapshot(db, rebuilt) == snapshot(db, corpus)
    rebuilt.rebuild(lemmas={})
    assert snapshot(db, rebuilt) == plain
