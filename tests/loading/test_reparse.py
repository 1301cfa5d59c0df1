"""A corpus stored under version 1 of the text rules is brought to today's."""

import json
from dataclasses import replace

import pytest

from gowdb import GowdbError
from gowdb.loading import rebuild as rebuilding
from gowdb.loading.batch import Job, process
from gowdb.loading.options import RuleOptions, require_current_text_rules
from gowdb.loading.reparsing import text_of
from gowdb.recipe import TEXT_RULES, Recipe
from gowdb.store import catalog, documents
from gowdb.store.writer import Writer, open_writer
from tests.annotated import sentence, write_conllu
from tests.stored import snapshot

TEXTS = {
    "a": "Taxes rose. The flood[2] came. © 2019 Acme Ltd.",
    "b": "Buses &amp; trams are late.",
}
AS_PARSED = {
    "a": [
        "Taxes/taxis/NOUN/2/nsubj rose./rise/VERB/0/ROOT",
        "The/the/DET/2/det flood[2]/flood[2]/NOUN/3/nsubj came./come/VERB/0/ROOT",
        "©/©/SYM/3/dep 2019/2019/NUM/3/dep Acme/acme/PROPN/0/ROOT Ltd./ltd./PROPN/3/dep",
    ],
    "b": [
        "Buses/bus/NOUN/4/nsubj &amp;/amp/NOUN/1/conj trams/tram/NOUN/1/conj are/be/AUX/0/ROOT "
        "late./late/ADJ/4/acomp"
    ],
}


def as_version_1(corpus, parses):
    """Store a corpus again as version 1 would have, with the given parses for some documents."""
    connection = corpus._connect()
    stored = json.loads(corpus.recipe.to_json())
    del stored["parser"]["text_rules"]
    recipe = Recipe.from_json(json.dumps(stored))
    ids = list(documents.lengths(connection, corpus.name))
    jobs = [
        Job(header, list(map(sentence, parses[header.id])) if header.id in parses else sentences)
        for header, _, sentences in documents.read_back(connection, corpus.name, ids)
    ]
    with open_writer(connection, corpus.name) as writer:
        writer.set_recipe(recipe)
        writer.put(process(recipe, jobs).built)
    return corpus


def rebuild(corpus, reparse=False):
    return rebuilding.rebuild(corpus._connect(), corpus.name, RuleOptions(), reparse)


def test_reparsing_gives_what_a_fresh_load_would(db, new_corpus):
    corpus = new_corpus(TEXTS)
    fresh = snapshot(db, corpus)
    as_version_1(corpus, AS_PARSED)
    assert rebuild(corpus).unchanged == 2
    assert "taxis" in corpus.graph("a")
    with pytest.raises(GowdbError, match=r"\.rebuild\(reparse=True\)"):
        require_current_text_rules(catalog.get(corpus._connect(), corpus.name))

    assert rebuild(corpus, reparse=True).replaced == 2
    assert snapshot(db, corpus) == fresh
    assert corpus.recipe.parser.text_rules == TEXT_RULES
    require_current_text_rules(catalog.get(corpus._connect(), corpus.name))
    assert rebuild(corpus, reparse=True).unchanged == 2

    corpus.rebuild(pos="NOUN,PROPN,X")
    assert set(corpus.graph("a")) == {"tax", "flood"}
    assert len(corpus.concordance("Acme")) == 1


def test_a_plain_rebuild_finishes_an_interrupted_reparse(db, new_corpus, monkeypatch):
    corpus = new_corpus(TEXTS)
    fresh = snapshot(db, corpus)
    as_version_1(corpus, AS_PARSED)
    put = Writer.put

    def put_one(writer, built):
        put(writer, built[:1])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Writer, "put", put_one)
        rebuild(corpus, reparse=True)
    with pytest.raises(GowdbError, match="interrupted"):
        corpus.keywords()
    report = rebuild(corpus)
    assert (report.replaced, report.unchanged) == (1, 1)
    assert snapshot(db, corpus) == fresh


@pytest.mark.parametrize("trees", ["converted", "none"])
def test_annotated_documents_are_not_parsed_again(new_corpus, tmp_path, trees):
    own = "Taxes/taxis/NOUN/2/nsubj wait/wait/VERB/0/ROOT"
    given = {"bare": [sentence(own)], "unparsed": [sentence(own.replace("ROOT", "root"))]}
    corpus = new_corpus(write_conllu(tmp_path / "own.conllu", given), constituency=trees)
    rebuild(as_version_1(corpus, {}), reparse=True)
    assert [set(corpus.graph(id_)) for id_ in given] == [{"taxis", "wait"}] * 2


def test_sentences_are_joined_without_joining_a_heading_or_cutting_markup():
    parsed = sentence("Yes/yes/INTJ/0/ROOT")
    texts = ["Late Trams", "They are late.<br", "/>See [the map]", "(/map) &amp", "; go.", "Now."]
    assert text_of([replace(parsed, text=text) for text in texts]) == (
        "Late Trams\n\nThey are late.<br/>See [the map](/map) &amp; go. Now."
    )
