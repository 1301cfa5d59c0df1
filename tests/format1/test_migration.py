"""A corpus of format 1 whose fields have mixed types is migrated by the first question."""

from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest

from gowdb.store.writer import Writer

FILES = {
    "jan.csv": "id,text,minutes,zip,opened,size\n"
    "t1,Kettles leak.,30,10001,25/01/2024,1.234\nt2,Lamps flicker.,120,10002,02/01/2024,2.5\n",
    "feb.csv": "id,text,minutes,zip,opened\nt3,Chains slip.,TBD,10001,2024-02-03 10:30\n"
    "t4,Radios hum.,9,02134,2024-02-04 11:00\nt5,Clocks stop.,200,10002,2024-02-05 09:00\n",
    "plain.csv": "text,month\nBells ring.,March 2024\nDoors creak.,April 2024\n",
    "notes/mill.txt": "Mills grind.\n",
}
FRAME = pd.DataFrame({"text": ["Pumps fail.", "Fans whine."], "stars": [4, 2]})


class Interrupted(Exception):
    pass


@pytest.fixture
def corpus(db, tmp_path):
    (tmp_path / "notes").mkdir()
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
    db.query(Path(__file__).with_name("mixed.cypher"), {"folder": str(tmp_path)}, write=True)
    yield db.corpus("mixed")
    db.corpus("mixed").remove()


def check(corpus):
    table = corpus.documents().set_index("document")
    tickets = table.loc[["t1", "t2", "t3", "t4", "t5"]]
    assert len(table) == 10
    assert tickets["minutes"].fillna(-1).tolist() == [30, 120, -1, 9, 200]
    assert tickets["zip"].tolist() == ["10001", "10002", "10001", "02134", "10002"]
    assert tickets["opened"].tolist()[1:3] == [datetime(2024, 1, 2), datetime(2024, 2, 3, 10, 30)]
    assert tickets["size"].tolist()[:2] == [1.234, 2.5]
    assert table["verdict"].dropna().to_dict() == {"mill.txt": "old", "plain.csv:2": "loud"}
    assert corpus.documents(where="minutes>100")["document"].tolist() == ["t2", "t5"]
    assert corpus.documents(where="minutes=TBD")["document"].tolist() == ["t3"]
    assert corpus.trend("bells", by="month")["month"].tolist() == ["2024-03", "2024-04"]
    assert corpus.trend("hum", by="opened:month")["count"].tolist() == [0, 1]


def test_each_field_gets_one_type(db, corpus):
    check(corpus)
    assert db.query("MATCH (c:Corpus {name: 'mixed'}) RETURN c.format AS f")["f"][0] == 2


def test_an_interruption_at_any_step_loses_nothing(corpus, monkeypatch):
    """Each attempt gets one step further, so the migration begins again from each stage."""
    step, allowed, remaining = Writer._step, 0, 0

    def limited(*arguments, **parameters):
        nonlocal remaining
        if (remaining := remaining - 1) < 0:
            raise Interrupted
        return step(*arguments, **parameters)

    with monkeypatch.context() as patch:
        patch.setattr("gowdb.store.writer._UPDATED_AT_ONCE", 3)
        patch.setattr(Writer, "_step", limited)
        while True:
            remaining = allowed
            try:
                corpus.documents()
                break
            except Interrupted:
                allowed += 1
    assert allowed > 8
    check(corpus)


def test_its_sources_are_known_again(corpus, tmp_path):
    for source in ("jan.csv", "feb.csv", "plain.csv", "notes"):
        report = corpus.ingest(tmp_path / source)
        assert (report.added, report.replaced, report.relabelled) == (0, 0, 0), report
    assert corpus.ingest(FRAME.assign(team="x")).relabelled == 2
    check(corpus)

    (tmp_path / "plain.csv").write_text("text,month\nDoors creak.,April 2024\n")
    corpus.ingest(tmp_path / "plain.csv")
    assert corpus.documents(where="verdict=loud")["document"].tolist() == ["plain.csv:1"]
    assert corpus.concordance("bells").empty
