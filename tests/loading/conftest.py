import csv

import pytest


@pytest.fixture
def table(tmp_path):
    """Saves a CSV file from its header and rows, each a string with | between the cells."""

    def save(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(line.split("|") for line in lines)
        return path

    return save


@pytest.fixture
def held(db):
    """Gives what a corpus holds: by id, its text and then the fields that are asked for."""

    def read(corpus, *fields):
        rows = db.query(
            "MATCH (:Corpus {name: $name})-[:HAS_DOCUMENT]->(d)-[:HAS_SENTENCE]->(s) "
            "RETURN d.id, [s.text] + [field IN $fields | d[field]]",
            {"name": corpus.name, "fields": fields},
        )
        return {id_: tuple(found) if fields else found[0] for id_, found in rows.to_numpy()}

    return read
