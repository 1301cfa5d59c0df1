"""The table of `entities`, against spaCy run directly and against the stored tokens."""

import shlex
import subprocess
import sys
from collections import Counter

import pytest
import spacy

from gowdb import UsageError
from gowdb.analysis.entity_layer import stored_types
from gowdb.analysis.reader import Reader
from gowdb.parsing import models
from tests.entities.conftest import ROWS

MENTIONS = """
MATCH (:Corpus {name: $name})-->(d:Document)-[:HAS_SENTENCE]->(s)-->(first)-[m:NAMES]->(e)<--(d)
MATCH (s)-->(last:Token {index: first.index + m.length - 1})
RETURN d.id AS document, e.text AS entity, e.type AS type, e.count AS count,
  substring(s.text, first.start, last.start + size(last.text) - first.start) AS written
"""


@pytest.fixture(scope="module")
def corpus(new_corpus):
    return new_corpus(ROWS, entities=True)


def rows(table):
    return [tuple(row) for row in table.to_numpy().tolist()]


def test_counts_are_those_of_spacy(new_corpus):
    texts = {
        "x": "Angela Merkel flew from Berlin to Paris on Monday. Siemens paid $5 million in Paris.",
        "y": "Microsoft opened two offices in Berlin in 2004. Bill Gates thanked German workers.",
    }
    nlp = spacy.load(models.locate("en", None))
    found = [[(e.text, e.label_) for e in nlp(text).ents] for text in texts.values()]
    counts = Counter(entity for each in found for entity in each)
    expected = {(*e, n, sum(e in each for each in found)) for e, n in counts.items()}
    table = new_corpus(texts).entities(type=nlp.get_pipe("ner").labels, top=0)
    assert set(rows(table)) == expected
    assert len(expected) > 8


def test_mentions_are_tied_to_their_tokens(db, corpus):
    table = db.query(MENTIONS, {"name": corpus.name})
    assert (table.groupby(["document", "entity", "type"]).transform("size") == table["count"]).all()
    people = table[(table["type"] == "PERSON") & (table["document"] == "a")]
    assert sorted(rows(people[["entity", "written"]])) == [
        ("Abraham Lincoln", "Abraham Lincoln"),
        ("Abraham Lincoln", "Lincoln"),
        ("Mrs. Lincoln", "Mrs. Lincoln"),
        ("William Seward", "William Seward"),
    ]


def test_types_documents_and_groups_are_chosen(corpus):
    assert rows(corpus.entities(top=2)) == [
        ("William Seward", "PERSON", 3, 2),
        ("Congress", "ORG", 2, 2),
    ]
    assert set(corpus.entities(top=0)["type"]) == {"GPE", "ORG", "PERSON"}
    assert set(corpus.entities(type="date, per")["type"]) == {"DATE", "PERSON"}
    assert "United States" in set(corpus.entities(where="year>1870")["entity"])
    by_decade = corpus.entities(by="decade", top=1)
    assert list(by_decade) == ["decade", "entity", "type", "count", "documents"]
    assert rows(by_decade) == [
        (1860, "William Seward", "PERSON", 3, 2),
        (1870, "Alaska", "GPE", 2, 1),
    ]
    assert list(corpus.entities(doc=[], by="year")) == ["year", *list(by_decade)[1:]]


def test_a_type_that_the_model_lacks_is_refused(corpus):
    assert stored_types(Reader(corpus._connect(), corpus.name), "per") == ["PERSON"]
    with pytest.raises(UsageError, match=r"'MISC'.*GPE"):
        corpus.entities(type="MISC")


def test_those_named_in_a_sentence_with_another(corpus, caplog):
    expected = {"Abraham Lincoln": 1, "Boston": 1, "Congress": 1, "France": 2, "Spain": 1}
    for name in ("william  SEWARD", "Seward"):
        assert dict(rows(corpus.entities(with_=name)[["entity", "count"]])) == expected
    assert caplog.messages == ["'Seward' is taken to be 'William Seward'."]
    assert set(corpus.entities(with_="the United States")["entity"]) == {"Alaska", "Russia"}
    assert corpus.entities(with_="Lincoln").empty
    assert "'Abraham Lincoln' (2), 'Mrs. Lincoln' (1)" in caplog.messages[-1]
    assert corpus.entities(with_="Chicgo").empty
    assert "Did you mean 'Chicago'?" in caplog.messages[-1]


@pytest.mark.parametrize("options", ["", "--by decade --top 2", "--with Seward --type gpe"])
def test_the_shown_statement_gives_the_table(cli, cli_rows, corpus, options):
    command = ["entities", "--corpus", corpus.name, *shlex.split(options)]
    assert cli_rows("query", cli(*command, "--show-cypher").stdout) == cli_rows(*command) != []


def test_stored_entities_are_counted_without_spacy(corpus):
    script = (
        f"import gowdb, sys; gowdb.connect().corpus({corpus.name!r}).entities(type='person');"
        "assert not {'spacy', 'gowdb.loading.layers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_heading_in_capitals_is_read_as_the_parser_reads_it(new_corpus):
    text = "NEW DUTIES ON TRADE WITH FRANCE\n\nWe sell wheat to France. © 2020 Elsevier Ltd."
    assert rows(new_corpus({"a": text}).entities()) == [("France", "GPE", 2, 1)]


def test_french_has_its_own_types(new_corpus):
    corpus = new_corpus({"a": "Marie Curie vit à Paris. Mme Curie aime la Pologne."}, language="fr")
    assert rows(corpus.entities(type="PERSON")) == [("Marie Curie", "PER", 2, 1)]
