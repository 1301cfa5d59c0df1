"""What `thesaurus` proposes. The sample texts are model-written."""

import pytest

from gowdb.analysis.thesaurus.spelling import american
from gowdb.graphs.abbreviations import definitions
from gowdb.loading.options import RuleOptions

TEXTS = {
    "a": "We trained support vector machines (SVMs) on a peer-to-peer (P2P) network. "
    "The SVM was slow. A support-vector machine needs a data set. Peer to peer systems grow.",
    "b": "The dataset has a red colour. This dataset has a blue color, and that color fades. "
    "Four players waited for the coach. They will re-sign him. He will resign today.",
    "c": "We use latent Dirichlet allocation (LDA) and linear discriminant analysis (LDA). "
    "Association rule mining (ARM) is old.",
}


@pytest.fixture(scope="module")
def corpus(new_corpus):
    return new_corpus(TEXTS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a simple support vector machine ( SVM )", ["support vector machine"]),
        ("the SVM ( support vector machine )", ["support vector machine"]),
        ("on peer-to-peer ( P2P ) links", ["peer-to-peer"]),
        ("the quality of service ( QoS )", ["quality of service"]),
        ("in hypertext markup language ( HTML )", ["hypertext markup language"]),
        ("dynamic data distribution ( DDD )", ["dynamic data distribution"]),
        ("several very odd machines ( SVM )", []),
        ("in Paris ( France )", []),
        ("support , vector machine ( SVM )", []),
        ("( SVM ) SVM ( ) (", []),
    ],
)
def test_definitions(text, expected):
    forms = text.split()
    assert [" ".join(forms[d.start : d.end]) for d in definitions(forms)] == expected


def test_british_spellings():
    british = "colour behavioural organisation analyse centre defence traveller catalogue anaemia"
    assert " ".join(map(american, british.split())) == (
        "color behavioral organization analyze center defense traveler catalog anemia"
    )
    others = "four tour mourning prise filling timbre poet shoe aerial acre hence"
    assert " ".join(map(american, others.split())) == others


def test_proposals_and_their_counts(corpus):
    assert corpus.thesaurus().to_numpy().tolist() == [
        ["support vector machine", "SVM", "abbreviation", 2, 2, 1],
        ["peer-to-peer", "P2P", "abbreviation", 2, 1, 1],
        ["data set", "dataset", "hyphenation", 1, 2, 0],
        ["colour", "color", "spelling", 1, 2, 0],
    ]
    assert list(corpus.thesaurus(doc="c")) == list(corpus.thesaurus(doc=[]))
    assert corpus.thesaurus(doc="c").empty


def test_the_table_is_a_file_of_lemmas(corpus, cli, tmp_path):
    proposed, path = corpus.thesaurus(), tmp_path / "thesaurus.txt"
    for format_ in ("csv", "tsv", "table"):
        path.write_text(cli("thesaurus", "--corpus", corpus.name, "--format", format_).stdout)
        assert RuleOptions(lemmas=path).checked() == RuleOptions(lemmas=proposed).checked()
    corpus.rebuild(lemmas=proposed)
    counts = corpus.keywords(top=0).groupby("lemma")["count"].sum()
    expected = proposed["entry_count"] + proposed["lemma_count"]
    assert counts[proposed["lemma"].str.lower()].tolist() == expected.tolist()
    assert corpus.thesaurus().equals(proposed)
