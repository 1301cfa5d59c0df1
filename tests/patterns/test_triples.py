"""`triples`, on model-written sentences whose parses the test gives."""

import pytest

from tests.annotated import sentence, write_conllu

CASES = {
    "active": (
        "Dogs/dog/NOUN/2/nsubj chase/chase/VERB/0/ROOT cats/cat/NOUN/2/dobj",
        "dog chase cat",
    ),
    "passive": (
        "Cats/cat/NOUN/3/nsubjpass are/be/AUX/3/auxpass chased/chase/VERB/0/ROOT by/by/ADP/3/agent "
        "dogs/dog/NOUN/4/pobj and/and/CCONJ/5/cc foxes/fox/NOUN/5/conj",
        "dog chase cat, fox chase cat",
    ),
    "no agent": ("Cats/cat/NOUN/3/nsubjpass are/be/AUX/3/auxpass fed/feed/VERB/0/ROOT", ""),
    "conjuncts": (
        "Owls/owl/NOUN/4/nsubj and/and/CCONJ/1/cc we/we/PRON/1/conj eat/eat/VERB/0/ROOT "
        "mice/mouse/NOUN/4/dobj or/or/CCONJ/5/cc them/they/PRON/5/conj",
        "owl eat mouse, owl eat them, we eat mouse, we eat them",
    ),
    "two verbs": (
        "We/we/PRON/2/nsubj came/come/VERB/0/ROOT and/and/CCONJ/2/cc took/take/VERB/2/conj "
        "land/land/NOUN/4/dobj",
        "we take land",
    ),
    "own subject": (
        "We/we/PRON/2/nsubj came/come/VERB/0/ROOT and/and/CCONJ/2/cc they/they/PRON/5/nsubj "
        "sold/sell/VERB/2/conj land/land/NOUN/5/dobj",
        "they sell land",
    ),
    "passive then active": (
        "She/she/PRON/3/nsubjpass was/be/AUX/3/auxpass elected/elect/VERB/0/ROOT "
        "and/and/CCONJ/3/cc took/take/VERB/3/conj office/office/NOUN/5/dobj",
        "she take office",
    ),
    "negation shared": (
        "We/we/PRON/3/nsubj never/never/ADV/3/neg cut/cut/VERB/0/ROOT pay/pay/NOUN/3/dobj "
        "or/or/CCONJ/3/cc raise/raise/VERB/3/conj fees/fee/NOUN/6/dobj",
        "we cut pay NOT, we raise fee NOT",
    ),
    "negation not shared": (
        "We/we/PRON/3/nsubj never/never/ADV/3/neg cut/cut/VERB/0/ROOT pay/pay/NOUN/3/dobj "
        "but/but/CCONJ/3/cc raise/raise/VERB/3/conj fees/fee/NOUN/6/dobj",
        "we cut pay NOT, we raise fee",
    ),
    "no object": (
        "Mills/mill/NOUN/2/nsubj have/have/VERB/0/ROOT no/no/DET/4/det coal/coal/NOUN/2/dobj",
        "mill have coal NOT",
    ),
    "name and particle": (
        "Great/great/PROPN/2/compound Britain/britain/PROPN/3/nsubj carried/carry/VERB/0/ROOT "
        "plans/plan/NOUN/3/dobj out/out/ADP/3/prt",
        "great britain carry out plan",
    ),
    "relative": (
        "Laws/law/NOUN/0/ROOT which/which/PRON/3/nsubj guard/guard/VERB/1/relcl "
        "rights/right/NOUN/3/dobj",
        "law guard right",
    ),
    "universal": (
        "Mice/mouse/NOUN/3/nsubj:pass are/be/AUX/3/aux:pass hunted/hunt/VERB/0/root "
        "by/by/ADP/5/case hawks/hawk/NOUN/3/obl:agent",
        "hawk hunt mouse",
    ),
    "tiger": (
        "Hunde/Hund/NOUN/2/sb haben/haben/AUX/0/ROOT Katzen/Katze/NOUN/4/oa gejagt/jagen/VERB/2/oc",
        "hund jagen katze",
    ),
}


@pytest.fixture(scope="module")
def corpus(new_corpus, tmp_path_factory):
    documents = {name: [sentence(tokens)] for name, (tokens, _) in CASES.items()}
    path = write_conllu(tmp_path_factory.mktemp("triples") / "a.conllu", documents)
    return new_corpus(path, language="en")


def described(table):
    rows = table[["subject", "verb", "object", "negated"]].to_numpy()
    return ", ".join(sorted(f"{s} {v} {o}{' NOT' if negated else ''}" for s, v, o, negated in rows))


@pytest.mark.parametrize("name", CASES)
def test_a_sentence_has_its_triples(corpus, name):
    assert described(corpus.triples(doc=name)) == CASES[name][1]


def test_actives_and_passives_are_counted_together(corpus):
    table = corpus.triples(top=1)
    assert list(table) == ["subject", "verb", "object", "count", "negated"]
    assert table.to_numpy().tolist() == [["dog", "chase", "cat", 2, False]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"subject": "foxes"}, "fox chase cat"),
        ({"subject": "mice"}, ""),
        (
            {"verb": "hunt*|eat", "object": "mouse", "subject": "NOUN"},
            "hawk hunt mouse, owl eat mouse",
        ),
        ({"subject": "Great Britain"}, "great britain carry out plan"),
        ({"subject": "law"}, "law guard right"),
    ],
)
def test_terms_narrow_the_roles(corpus, options, expected):
    assert described(corpus.triples(**options)) == expected


def test_every_row_has_its_lines(demo):
    table, lines = demo.triples(top=0), demo.triples(lines=True)
    counted = lines.groupby(["subject", "verb", "object", "negated"]).size()
    assert len(table) > 50
    assert table.set_index(list(counted.index.names))["count"].to_dict() == counted.to_dict()
    subject, verb, object_, count, _ = table.iloc[0]
    assert len(demo.triples(subject=subject, verb=verb, object=object_, lines=True)) == count


def test_a_corpus_without_a_parse_says_so(new_corpus, tmp_path, caplog):
    documents = {"a": [sentence("Dogs/dog/NOUN/2/dep bark/bark/VERB/0/dep")]}
    assert new_corpus(write_conllu(tmp_path / "a.conllu", documents)).triples().empty
    assert "no dependency parse" in caplog.text
