"""The example corpus as NetworkX graphs, from which the tests work each statistic out again."""

import math
from collections import Counter

import pytest


@pytest.fixture(scope="session")
def lengths(demo):
    table = demo.documents()
    return dict(zip(table["document"], table["tokens"], strict=True))


@pytest.fixture(scope="session")
def graphs(demo, lengths):
    return {document: demo.graph(document) for document in lengths}


@pytest.fixture(scope="session")
def df(graphs):
    return Counter(word for graph in graphs.values() for word in graph)


@pytest.fixture(scope="session")
def idf(graphs, df):
    return {word: math.log((len(graphs) + 1) / count) for word, count in df.items()}


@pytest.fixture(scope="session")
def sparse(new_corpus):
    """Documents with no words, no edges, a copy, and nothing in common."""
    text = "The rusty chain squeaks on the old bicycle."
    documents = {"none": "It is so.", "one": "Kettle.", "a": text, "copy": text}
    return new_corpus(documents | {"apart": "Violins need patient tuning."}, constituency="none")
