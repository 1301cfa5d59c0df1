"""Each kind of term finds what the manual says, in every command, and bad ones are refused."""

import signal
import sys
import time

import pytest

from gowdb.errors import UsageError
from tests.annotated import sentence, write_conllu


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("secur*", "secure, security, National-security, security, secure"),
        ("*ism", "cynicism, anti-realism"),
        ("h*th", "Health, health-care"),
        ("national secur*", "National-security"),
        ("health* care", "Health care, health-care"),
        ("we must *", "We must act, we must not, We must act, we must always"),
        ("we must|shall secure|act", "We must act, We shall secure, We must act"),
        ('"social security"|poverty', "social security, Poverty"),
        ("ADJ people", "brave people, free people"),
        ("fellow citizen ADP", "Fellow-citizens of"),
        ("doesn't VERB", "doesn't tax"),
        ("must PUNCT", "must."),
        ("DET ADJ{0,1} army", "A healthy army, The army"),
        ('"A*"', "A*"),
        ("C++ and/or X-200", "C++ and/or X-200"),
        ("Malcolm X", "Malcolm X"),
        ("DET [tax]", "The tax"),
        ('[word="We"] []', "We must, We shall, We must"),
        ('[word="WE"%c] [word="sh.*"]', "We shall"),
        ('[lemma="tax" & pos!="VERB"][]', "tax is"),
        ('[lemma="army" & (dep="dobj" | dep="nsubj")] [tag="VBD"]', "army marched"),
        ('[word="\\p{Lu}-\\d+"]', "X-200"),
        (
            '[word="must"] []{0,2} [pos="VERB"]',
            "must act, must not fail, must act, must always help",
        ),
        ('[word="The"] [pos="ADJ|NOUN"]{1,3}', "The brave people, The tax, The army"),
        ('[pos="ADJ"]? [word="army"]', "healthy army, army"),
        ('[word="n\'t"]', "n't"),
    ],
)
def test_a_pattern_finds(speeches, typed, matches):
    assert ", ".join(speeches.concordance(typed)["match"]) == matches


@pytest.mark.parametrize(
    ("typed", "at", "problem"),
    [
        ('[word="a"', 10, "closing ]"),
        ('[word="a] b', 7, "between double quotes"),
        ("[pos=VERB]", 6, "between double quotes"),
        ('we [wort="a"]', 5, "one of word, lemma"),
        ('[pos="NN"]', 7, "no such part of speech"),
        ('[word="a(b"]', 9, "regular expression is wrong"),
        ('[word="C++"]', 8, "One repeat follows another"),
        ('[word="(a+)+b"]', 8, "for ever"),
        ('[word="(a|aa)*b"]', 8, "for ever"),
        ('[word=".*a.*b.*c.*"]', 8, "for ever"),
        ('[word="[[:upper:]]"]', 9, r"p\{Lu\}"),
        ("we []* go", 6, "needs a limit"),
        ("ADJ+ people", 4, "needs a limit"),
        ("we []{2,} go", 6, "needs a limit"),
        ("we []{0,1000000} go", 6, "1 to 50"),
        ("we []{3,1} go", 6, "1 to 50"),
        ("we []{0,30} a []{0,30} b", 15, "500 combinations"),
        ("[]{0,3}", 1, "optional"),
        ("we must | shall", 9, "each side"),
        ("we must|", 9, "each side"),
        ("we (must|shall)", 4, "no parentheses"),
        ('we "must', 4, "not closed"),
        ("we [must", 4, "not closed"),
        ("very{2} big", 5, "can be repeated"),
        ("secur.*", 6, "no full stop"),
        ("f**k", 3, "side by side"),
    ],
)
def test_bad_syntax_is_pointed_at(speeches, typed, at, problem):
    with pytest.raises(UsageError, match=problem) as raised:
        speeches.concordance(typed)
    assert str(raised.value).endswith(f"\n  {typed}\n  {' ' * (at - 1)}^ at character {at}")


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("[] []{0,40} VERB", "41 ways at every token"), ('[word="\\p{Nope}"]', "is wrong: Unknown")],
)
def test_what_only_the_corpus_or_the_server_can_refuse(speeches, typed, problem):
    with pytest.raises(UsageError, match=problem):
        speeches.concordance(typed)


def test_too_many_occurrences_are_refused(speeches, monkeypatch):
    monkeypatch.setattr("gowdb.analysis.terms.MOST_OCCURRENCES", 10)
    for ask in (speeches.concordance, speeches.collocates, speeches.sketch, speeches.search):
        with pytest.raises(UsageError, match="over 10 occurrences"):
            ask("*")
    assert len(speeches.concordance("*", top=3)) == 3


def test_every_command_counts_the_same(speeches):
    typed = "secur*|poverty"
    assert len(speeches.concordance(typed)) == 6
    assert list(speeches.trend(typed, by="year")["count"]) == [5, 1, 0]
    assert list(speeches.search(typed)["count"]) == [5, 1]
    assert speeches.frequencies(typed)["count"].sum() == 6
    for row in speeches.collocates(typed, top=4).itertuples():
        assert len(speeches.concordance(typed, with_=f"[{row.lemma}]")) == row.count
    sketch = speeches.sketch(typed, min_count=1).set_index(["relation", "word"])["count"]
    assert sketch["object of", "want"] == sketch["subject of", "breeds"] == 1


def test_a_pattern_that_finds_nothing_says_why(speeches, cli):
    def notice(typed):
        return cli("concordance", typed, "--corpus", speeches.name).stderr

    assert "Did you mean 'people'" in notice("ADJ peple")
    assert "mean themselves" in notice('"secur*"')
    assert "The only wildcard is *" in notice("arm?es")


def test_entities_are_recognised_for_a_term_and_their_rows_have_lines(new_corpus):
    corpus = new_corpus(
        {
            "a": "Abraham Lincoln said that France was calm. Mr. Lincoln said no more.",
            "b": "William Seward sailed to France and to Spain.",
        }
    )
    assert list(corpus.concordance("PERSON said")["match"]) == [
        "Abraham Lincoln said",
        "Lincoln said",
    ]
    assert list(corpus.concordance("to GPE and ADP GPE:spain")["match"]) == [
        "to France and to Spain"
    ]
    table = corpus.entities(exclude="Spain")
    assert set(table["entity"]) == {"Abraham Lincoln", "France", "William Seward"}
    for row in table.itertuples():
        lines = corpus.concordance(f'{row.type}:"{row.entity}"')
        assert (len(lines), lines["document"].nunique()) == (row.count, row.documents)
    with pytest.raises(UsageError, match="no type of entity 'MISC'"):
        corpus.concordance("MISC")


def test_remove_can_recognise_the_entities_that_it_chooses_by(new_corpus, one_parser):
    corpus = new_corpus({"a": "We sailed to France.", "b": "The pump leaks."})
    assert corpus.remove(containing="GPE") == 1


@pytest.mark.parametrize("lemma", ["svm", "support vector machine"])
def test_a_term_finds_the_phrases_of_the_thesaurus(new_corpus, lemma):
    text = (
        "We built a support vector machine classifier. They like the SVM classifier. "
        "We train support-vector machines on data. A washing machine fails."
    )
    lemmas = {"svm": lemma, "support vector machine": lemma}
    corpus = new_corpus({"a": text}, lemmas=lemmas)
    everywhere = ["support vector machine", "SVM", "support-vector machines"]
    for typed in ("SVM", "support vector machines", f"[{lemma}]"):
        assert list(corpus.concordance(typed)["match"]) == everywhere, typed
    assert list(corpus.concordance('"SVM"')["match"]) == ["SVM"]
    assert len(corpus.concordance("machine")) == 3
    assert list(corpus.concordance("[machine]")["left"]) == ["A washing"]
    assert corpus.keyphrases(overall=True).set_index("lemma")["count"][f"{lemma} classifier"] == 2
    assert list(corpus.concordance(f"[{lemma} classifier]")["match"]) == [
        "support vector machine classifier",
        "SVM classifier",
    ]
    for graph in ("proximity", "dependency"):
        edges = corpus.collocates(f"[{lemma}]", graph=graph)
        assert edges.equals(corpus.collocates("SVM", graph=graph))
        for row in edges.itertuples():
            assert len(corpus.concordance("SVM", with_=f"[{row.lemma}]", graph=graph)) == row.count
    for method in (None, "pagerank"):
        parts = corpus.explain("a", "SVM classifier", method=method).query("section == 'part'")
        assert len(parts) >= 2


@pytest.mark.processes
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_stops_a_slow_pattern_on_the_server_too(db, new_corpus, spawn, tmp_path):
    documents = {
        f"d{i}": [sentence("ha/ha/INTJ/0/dep " + "ha/ha/INTJ/1/dep " * 400)] * 20 for i in range(20)
    }
    corpus = new_corpus(write_conllu(tmp_path / "a.conllu", documents), language="en")
    running = "SHOW TRANSACTIONS YIELD currentQuery AS q WHERE q CONTAINS 'slot' + 's' RETURN q"
    process = spawn(
        "frequencies", 'ha []{0,20} []{0,20} [word="x.*y"]|PUNCT', "--corpus", corpus.name
    )
    while db.query(running).empty:
        assert process.poll() is None, process.communicate()
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert "Interrupted" in process.communicate(timeout=20)[1]
    deadline = time.monotonic() + 20
    while len(db.query(running)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
