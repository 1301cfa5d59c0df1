"""The model-written support tickets of the examples."""

import pandas as pd
import pytest

from tests.conftest import EXAMPLES

TICKETS = pd.read_csv(EXAMPLES / "tickets.csv")
FEW = TICKETS[TICKETS["desk"].isin(["delivery", "account", "size"])]


@pytest.fixture(autouse=True)
def _no_workers(one_parser):
    pass


@pytest.fixture(scope="session")
def tickets(new_corpus):
    """Do not change it."""
    return new_corpus(TICKETS, constituency="none", vectors=True)


@pytest.fixture
def few(new_corpus):
    """The tickets of three desks, to change."""
    return new_corpus(FEW, constituency="none")


def groups(table, by="topic"):
    """The sets of ids that have one value, whatever the values are."""
    ids = "document" if "document" in table else "id"
    return {frozenset(rows[ids]) for _, rows in table.groupby(by)}
