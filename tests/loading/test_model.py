"""Random edits, loads and deletions leave the corpus equal to a plain model of it."""

import csv
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pandas as pd
import pytest

from gowdb import GowdbError

pytestmark = pytest.mark.usefixtures("one_parser")

STEPS = 50


@dataclass(eq=False)
class Row:
    key: str
    text: str
    stars: str
    label: str | None = None


@dataclass
class Table:
    has_ids: bool
    rows: list[Row] = field(default_factory=list)
    loaded: dict[str, tuple[Row, str, str]] = field(default_factory=dict)
    """By id, each row that the corpus should hold, with its text and stars when it was loaded."""


class Study:
    """A folder of tables, and what a corpus of it should hold."""

    def __init__(self, seed, root, corpus, held):
        self.held = held
        self.random, self.corpus, self.numbers = Random(seed), corpus, count()
        self.folder = root / "study"
        self.folder.mkdir()
        self.tables = {"with.csv": Table(True), "without.csv": Table(False)}
        for _ in range(6):
            for table in self.tables.values():
                table.rows.append(self.new_row())

    def new_row(self):
        n = next(self.numbers)
        return Row(f"r{n}", f"Pump {n} fails.", str(self.random.randrange(5)))

    def pick(self):
        table = self.random.choice(list(self.tables.values()))
        return table, self.random.choice(table.rows)

    def insert(self):
        table, row = self.pick()
        table.rows.insert(table.rows.index(row), self.new_row())

    def delete(self):
        table, row = self.pick()
        if sum(bool(row.text) for row in table.rows) > 3:
            table.rows.remove(row)

    def edit(self):
        self.pick()[1].text = self.new_row().text

    def blank_text(self):
        table, row = self.pick()
        if sum(bool(row.text) for row in table.rows) > 3:
            row.text = ""

    def blank_cell(self):
        self.pick()[1].stars = ""

    def reorder(self):
        self.random.shuffle(self.pick()[0].rows)

    def move(self):
        self.load()
        self.folder = self.folder.rename(self.folder.with_name(f"study{next(self.numbers)}"))
        self.load()
        for table in self.tables.values():  # rows that had left their table stay with its old path
            stranded = [id_ for id_, (row, *_) in table.loaded.items() if row not in table.rows]
            self.corpus.remove(doc=stranded)
            for id_ in stranded:
                del table.loaded[id_]

    def save(self):
        for name, table in self.tables.items():
            with (self.folder / name).open("w", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["id" if table.has_ids else "note", "text", "stars"])
                writer.writerows([row.key, row.text, row.stars] for row in table.rows)

    def load(self, prune=False):
        self.save()
        try:
            report = self.corpus.ingest(self.folder, prune=prune)
        except GowdbError as error:
            assert "joined metadata" in str(error)
            assert self.labels_at_risk()
            self.check()
            report = self.corpus.ingest(self.folder, prune=prune, replace=True)
        assert not report.failures
        for name, table in self.tables.items():
            before = {row: text for row, text, _ in table.loaded.values()}
            if prune or not table.has_ids:
                table.loaded.clear()
            for number, row in enumerate(table.rows, 1):
                id_ = row.key if table.has_ids else f"{name}:{number}"
                is_same = row in before and (table.has_ids or before[row] == row.text)
                row.label = row.label if is_same and row.text else None
                table.loaded.pop(id_, None)
                if row.text:
                    table.loaded[id_] = row, row.text, row.stars

    def labels_at_risk(self):
        table = self.tables["without.csv"]
        texts = {row.text for row in table.rows}
        return any(row.label and text not in texts for row, text, _ in table.loaded.values())

    def prune(self):
        self.load(prune=True)

    def label(self):
        table, _ = self.pick()
        id_ = self.random.choice(list(table.loaded))
        table.loaded[id_][0].label = f"label {next(self.numbers)}"
        self.corpus.ingest(
            metadata=pd.DataFrame([{"id": id_, "label": table.loaded[id_][0].label}])
        )

    def remove(self):
        table, _ = self.pick()
        if len(table.loaded) > 2:
            id_ = self.random.choice(list(table.loaded))
            assert self.corpus.remove(doc=iter([id_])) == 1
            del table.loaded[id_]

    def check(self):
        expected = {
            id_: (text, int(stars) if stars else None, row.label)
            for table in self.tables.values()
            for id_, (row, text, stars) in table.loaded.items()
        }
        assert self.held(self.corpus, "stars", "label") == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_corpus_equals_its_model(new_corpus, held, tmp_path, seed):
    study = Study(seed, tmp_path, new_corpus(), held)
    study.load()
    edits = [study.insert, study.delete, study.edit, study.blank_text, study.blank_cell]
    steps = [*edits, study.reorder, study.move, study.prune, study.remove]
    for _ in range(STEPS):
        study.random.choice([*steps, *[study.label] * 3, *[study.load] * 2])()
        study.check()
    study.prune()
    study.check()
