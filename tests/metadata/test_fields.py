"""A field has one type for the whole corpus, and every comparison goes by it."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from gowdb import GowdbError, UsageError
from gowdb.store.writer import Writer

pytestmark = pytest.mark.usefixtures("one_parser")


def rows(name, *cells, start=0, text="Kettles leak."):
    return [{"id": f"d{n}", "text": text, name: cell} for n, cell in enumerate(cells, start)]


def chosen(corpus, where):
    return [int(id_[1:]) for id_ in corpus.documents(where=where)["document"]]


def groups(corpus, by):
    table = corpus.trend("kettles", by=by)
    return list(zip(table.iloc[:, 0], table["documents"], strict=True))


def test_a_stray_cell_is_missing_and_its_text_is_kept(cli_rows, new_corpus):
    corpus = new_corpus()
    report = corpus.ingest(rows("minutes", "30", "TBD", "120", "9", "200", ""))
    assert "count as missing" in repr(report)
    assert chosen(corpus, "minutes>100") == [2, 4]
    assert chosen(corpus, "minutes=TBD") == [1]
    assert cli_rows("fields", "--corpus", corpus.name) == [
        {
            **{"field": "minutes", "type": "number", "documents": 4, "missing": 2},
            **{"examples": ["9", "30", "120"], "stray": ["TBD"]},
        }
    ]
    corpus.ingest(rows("minutes", "soon", "late", start=6))
    assert corpus.remove(where="minutes>100") == 2


def test_a_type_changes_without_parsing(cli, new_corpus, monkeypatch):
    corpus = new_corpus(rows("x", "1.50", "TBD", "2.25"))
    corpus.rebuild(window=1)
    monkeypatch.setattr("gowdb.loading.workers._local", None)
    cli("ingest", "--corpus", corpus.name, "--type", "x=text")
    assert corpus.documents()["x"].tolist() == ["1.50", "TBD", "2.25"]
    assert corpus.ingest(rows("x", "1.50", "3", "2.25")).relabelled == 1
    assert corpus.fields()["type"].tolist() == ["text"]
    corpus.ingest(type={"x": "number"})
    assert corpus.documents()["x"].tolist() == [1.5, 3, 2.25]


def test_an_interrupted_change_of_type_is_finished_by_the_next_question(new_corpus, monkeypatch):
    corpus = new_corpus(rows("x", "01", "02", "10"))
    with monkeypatch.context() as patch:
        patch.setattr("gowdb.store.writer._UPDATED_AT_ONCE", 1)
        calls = iter([Writer.update])
        patch.setattr(Writer, "update", lambda *arguments: next(calls, None)(*arguments))
        with pytest.raises(TypeError):
            corpus.ingest(type="x=number")
    assert chosen(corpus, "x>1") == [1, 2]


def test_text_has_no_ranges_bins_or_rises(new_corpus):
    corpus = new_corpus(rows("week", "Week 10", "Week 2", "week 1"))
    for ask in (
        lambda: corpus.remove(where="week>Week 3"),
        lambda: corpus.keywords(by="week:5"),
        lambda: corpus.trend(by="week"),
    ):
        with pytest.raises(UsageError, match=r"holds text.*type='week=number'"):
            ask()
    assert groups(corpus, "week") == [("week 1", 1), ("Week 2", 1), ("Week 10", 1)]
    months = new_corpus(rows("month", "April", "January", "March"))
    assert [label for label, _ in groups(months, "month")] == ["January", "March", "April"]


def test_later_loads_follow_the_order_of_day_and_month(new_corpus):
    corpus = new_corpus(rows("day", "25/01/2024"))
    corpus.ingest(rows("Day", "01/02/2024", start=1))
    assert corpus.documents()["day"].tolist() == [date(2024, 1, 25), date(2024, 2, 1)]
    with pytest.raises(GowdbError, match="day first in this corpus, and '02/25/2024' is month"):
        corpus.ingest(rows("day", "02/25/2024", "03/04/2024", start=2))
    assert len(corpus.documents()) == 2


def test_a_later_load_settles_a_doubt_or_must_not_raise_one(new_corpus):
    corpus = new_corpus(rows("day", "01/02/2024"))
    corpus.ingest(rows("day", "01/25/2024", start=1))
    assert corpus.documents()["day"].tolist() == [date(2024, 1, 2), date(2024, 1, 25)]
    with pytest.raises(UsageError, match=r"ambiguous.*'day': 'date:dmy'"):
        new_corpus(rows("day", "2024-01-25")).ingest(rows("day", "01/02/2024", start=1))


@pytest.mark.parametrize("order", [1, -1])
def test_one_value_is_one_group_whichever_load_brought_it(new_corpus, order):
    corpus = new_corpus()
    for load in [rows("zip", 10001, 10002), rows("zip", "10001", "02134", start=2)][::order]:
        corpus.ingest(load)
    assert groups(corpus, "zip") == [("02134", 1), ("10001", 2), ("10002", 1)]


def test_dates_and_then_times_are_in_order(new_corpus):
    corpus = new_corpus(rows("at", "2024-01-05", "2024-02-05"))
    corpus.ingest(rows("at", "2024-03-01T09:30", "2024-03-01T09:45:00+01:00", start=2))
    assert groups(corpus, "at:month") == [("2024-01", 1), ("2024-02", 1), ("2024-03", 2)]
    assert groups(corpus, "at:hour") == [("2024-03-01 09:00", 2)]
    assert chosen(corpus, "at<=2024-02-05") == [0, 1]


def test_where_and_by_agree_about_zoned_times(new_corpus):
    times = ("2024-02-01T00:30+02:00", "2024-02-29T23:30-05:00", "2024-03-01T00:10+01:00")
    corpus = new_corpus(rows("at", *times))
    assert groups(corpus, "at:month") == [("2024-02", 2), ("2024-03", 1)]
    assert chosen(corpus, "at=2024-02") == [0, 1]
    assert chosen(corpus, "at=2024-02-29T23") == [1]
    assert chosen(corpus, "at>=2024-03-01T00:00Z") == [1]


def test_a_vague_date_is_never_taken_for_its_first_day(new_corpus, tmp_path):
    corpus = new_corpus(rows("date", "2019-03-14", "November 2020", "2021"))
    assert chosen(corpus, "date<=2020") == [0, 1]
    assert chosen(corpus, "date=2019") == [0]
    assert chosen(corpus, "date=2021-01") == chosen(corpus, "date=2020-11-01") == []
    assert groups(corpus, "date:year") == [(2019, 1), (2020, 1), (2021, 1)]
    assert groups(corpus, "date:month") == [("2019-03", 1), ("2020-11", 1)]
    corpus.export(tmp_path / "all.conllu")
    for each in (corpus, new_corpus(tmp_path / "all.conllu")):
        assert each.documents()["date"].tolist() == ["2019-03-14", "2020-11", "2021"]


def test_months_by_name_rise_in_their_order(new_corpus):
    months = {"January": 1, "February": 2, "March": 3, "April": 12}
    corpus = new_corpus(
        {
            "id": name,
            "month": f"{name} 2024",
            "text": "Floods came. " * n + "Sun shone. " * (15 - n),
        }
        for name, n in months.items()
    )
    moving = corpus.trend(by="month").set_index("lemma")
    assert (moving["direction"]["flood"], moving["peak"]["flood"]) == ("rising", "2024-04")


def test_numbers_that_are_no_years_have_none(new_corpus):
    corpus = new_corpus(rows("sent", 45347, 45609))
    with pytest.raises(UsageError, match=r"(?s)type='sent=date:epoch'.*date:excel"):
        corpus.keywords(by="sent:year")
    corpus.ingest(type="sent=date:excel")
    assert groups(corpus, "sent:year") == [(2024, 2)]


def test_a_column_named_source_is_the_users(new_corpus):
    corpus = new_corpus(rows("source", "radio", "post", "radio"))
    assert groups(corpus, "source") == [("post", 1), ("radio", 2)]
    assert chosen(corpus, "source=post") == [1]
    assert chosen(corpus, "gowdb_source=<memory>") == [0, 1, 2]
    assert corpus.fields()["field"].tolist() == ["source"]


def test_a_property_set_with_cypher_is_a_field_and_outlives_a_load(db, new_corpus):
    corpus = new_corpus(rows("x", 1, 2))
    marking = "MATCH (d:Document {gowdb_key: $corpus + '/d1'}) SET d.score = 5"
    db.query(marking, corpus=corpus.name, write=True)
    corpus.ingest(rows("x", 1.5, 3))
    assert chosen(corpus, "score>3") == [1]


def test_query_keeps_integers_beside_a_null(cli):
    result = cli("query", "UNWIND [1990, null] AS year RETURN year, 1 AS n", "--format", "csv")
    assert result.stdout == "year,n\n1990,1\n,1\n"


def test_python_takes_frames_and_numpy_scalars(db, new_corpus):
    labels = pd.DataFrame({"id": np.array([1, 2]), "stars": np.array([4, np.nan])})
    texts = pd.DataFrame({"id": [1, 2], "text": ["Old kettles leak.", "Lamps flicker."]})
    corpus = new_corpus(texts, metadata=labels, window=np.int64(2), prune=np.False_)
    assert corpus.documents(where=np.str_("stars=4"))["document"].tolist() == ["1"]
    assert len(corpus.keywords(doc=texts["id"].head(1), top=np.int32(2))) == 2
    assert db.query("RETURN $n + size($l) AS n", {"n": np.int64(1), "l": np.ones(2)})["n"][0] == 3


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("keywords", {"top": "5"}),
        ("keywords", {"top": 2.5}),
        ("keywords", {"where": {"year": 1990}}),
        ("keywords", {"doc": [None]}),
        ("keywords", {"by": ["bench"]}),
        ("concordance", {"term": None}),
        ("rebuild", {"window": True}),
        ("remove", {"doc": pd.DataFrame({"document": ["kettle.txt"]})}),
        ("ingest", {"inputs": 5}),
        ("ingest", {}),
        ("ingest", {"metadata": 5}),
        ("ingest", {"metadata": pd.DataFrame({"label": ["a"]})}),
    ],
)
def test_a_wrong_argument_is_a_usage_error(demo, method, arguments):
    with pytest.raises(UsageError):
        getattr(demo, method)(**arguments)
