import json
from datetime import UTC, date, datetime, timedelta, timezone
from random import Random

import pytest

from gowdb.errors import GowdbError, UsageError
from gowdb.metadata import dates
from tests.readers.prepared import prepared as read

FEBRUARY = [date(2024, 2, 1), date(2024, 2, 25)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1990", " -4 ", "", "n/a", "#DIV/0!"], [1990, -4, None, None, None]),
        (["1", "2.5", "1e-05", "(3.5)", "４"], [1.0, 2.5, 0.00001, -3.5, 4.0]),
        (["1,234.5", "2,000"], [1234.5, 2000.0]),
        (["1.234,5", "2,25", "3\u202f000"], [1234.5, 2.25, 3000.0]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1990.0", 1991.0], [1990, 1991]),
        (["007", "12"], ["007", "12"]),
        (["12", "twelve"], ["12", "twelve"]),
        ([12, "twelve", 1.5, True], ["12", "twelve", "1.5", "true"]),
        ([2**63, 1], [str(2**63), "1"]),
        (["12E45", "3"], ["12E45", "3"]),
        (["NA", "None"], ["NA", "None"]),
        (["TRUE", False], [True, False]),
        ([1.5, float("nan"), float("inf")], [1.5, None, None]),
        (["2024-02-01", "2024/2/25"], FEBRUARY),
        (["01/02/2024", "25/02/2024"], FEBRUARY),
        (["2/1/24", "2/25/24"], FEBRUARY),
        (["1er février 2024", "Feb 25, 2024"], FEBRUARY),
        (["2024-02-01 00:00:00", "25-Feb-24"], FEBRUARY),
        (["2024-02-30", "2024-02-01"], ["2024-02-30", "2024-02-01"]),
        (["1.2.24", "1.13.24"], ["1.2.24", "1.13.24"]),
        (
            ["2024-02-01", "2/25/2024 1:30 PM"],
            [datetime(2024, 2, 1), datetime(2024, 2, 25, 13, 30)],
        ),
        (["2024-02-01T10:00:00Z"], [datetime(2024, 2, 1, 10, tzinfo=UTC)]),
        (["2024-02-01T10:00Z", "2024-02-01"], [datetime(2024, 2, 1, 10), datetime(2024, 2, 1)]),
        (["30", "TBD", "200"], [30, None, 200]),
        (["1", "2", "3", "4", "TBD", "TBD", "pending"], [1, 2, 3, 4, None, None, None]),
        (["12", "14", "16", "12b", "15a"], ["12", "14", "16", "12b", "15a"]),
        (["10001", "10002", "10003", "02134"], ["10001", "10002", "10003", "02134"]),
        (["$1,234.50", "-$3", "($4.25)", "7"], [1234.5, -3.0, -4.25, 7.0]),
        (["12,5 €", "3 €"], [12.5, 3.0]),
        (["$3", "€3"], ["$3", "€3"]),
        (["12%", "+3", ".5"], [12.0, 3.0, 0.5]),
        (["3.9", "3.10", "3.11"], ["3.9", "3.10", "3.11"]),
        (["3.9", "3.11", "3.12", "3.11.2"], ["3.9", "3.11", "3.12", "3.11.2"]),
        (["35", "5-", "1.500"], ["35", "5-", "1.500"]),
        (["35", "5-", "1.5"], [35.0, -5.0, 1.5]),
        (["3.90", "3.10"], [3.9, 3.1]),
        (["1,3", "2", "1,10", "1,1"], ["1,3", "2", "1,10", "1,1"]),
        (["1,3", "2", "2,4"], ["1,3", "2", "2,4"]),
        (["4/25/61", "1/2/24"], [date(1961, 4, 25), date(2024, 1, 2)]),
        (["13/02/2024", "02/13/2024", "14/02/2024"], ["13/02/2024", "02/13/2024", "14/02/2024"]),
        (["March 2024", "févr. 2024"], [date(2024, 3, 1), date(2024, 2, 1)]),
        (
            ["2021", "2020-11", "2019-03-14"],
            [date(2021, 1, 1), date(2020, 11, 1), date(2019, 3, 14)],
        ),
        (["24-02-2015 11.35"], [datetime(2015, 2, 24, 11, 35)]),
        (["February 1, 2024 Thursday", "25. Februar 2024"], FEBRUARY),
        (["Wed Jan 10 09:00:00 +0000 2024"], [datetime(2024, 1, 10, 9, tzinfo=UTC)]),
        (
            ["Mon, 14 May 2001 16:39:00 -0700 (PDT)", "Tue May 15 2001 10:00:00 GMT+0100"],
            [
                datetime(2001, 5, 14, 16, 39, tzinfo=timezone(timedelta(hours=-7))),
                datetime(2001, 5, 15, 10, tzinfo=timezone(timedelta(hours=1))),
            ],
        ),
        (["May 1", "12:30", "1990s", "1234-5"], ["May 1", "12:30", "1990s", "1234-5"]),
        ([["a b", None, "1"], "c", []], [["a b", "1"], ["c"], None]),
        ([[1, 2], [0.5]], [[1.0, 2.0], [0.5]]),
        ([[1, "a", {"b": 2}, [3]]], [["1", "a", '{"b": 2}', "[3]"]]),
        (["a\0b\ud83d", "cafe\u0301"], ["a\ufffdb\ufffd", "caf\u00e9"]),
    ],
)
def test_a_column_has_one_type(load, cells, values):
    result = load("t.json", json.dumps([{"text": "One.", "x": cell} for cell in cells]))
    assert repr([record.metadata.get("x") for record in result.records]) == repr(values)


@pytest.mark.parametrize("cell", ["01/02/2024", "1,234", "1.234"])
def test_an_ambiguous_column_stays_text_and_says_why(load, caplog, cell):
    assert load("t.csv", f"id;text;x\na;One.;{cell}\n").metadata == {"a": {"x": cell}}
    assert f"'{cell}' is ambiguous" in caplog.text


def test_a_point_is_in_doubt_in_a_table_of_decimal_commas(reading, caplog):
    [record] = reading([{"text": "One.", "cost": "1.234,5", "minutes": "1.234"}]).records
    assert record.metadata == {"cost": 1234.5, "minutes": "1.234"}
    assert "'1.234' is ambiguous" in caplog.text


def test_a_stray_cell_is_named(load, caplog):
    load("t.csv", "text,year\nOne.,c. 1900\nTwo.,1990\nThree.,1991\n")
    assert "count as missing, with their text kept: 1 ('c. 1900')" in caplog.text


@pytest.mark.parametrize(
    ("name", "cell", "value"),
    [
        ("created_utc", "1704877200", datetime(2024, 1, 10, 9, tzinfo=UTC)),
        ("timestampMs", "1704877200000", datetime(2024, 1, 10, 9, tzinfo=UTC)),
        ("date", "45347", date(2024, 2, 25)),
        ("start date", "20240225", date(2024, 2, 25)),
        ("date", "1990", 1990),
        ("time", "120", 120),
        ("phone", "1704877200", 1704877200),
        ("version", "3.10", "3.10"),
    ],
)
def test_a_name_tells_what_bare_figures_are(load, name, cell, value):
    [record] = load("t.jsonl", json.dumps({"text": "One.", name: cell})).records
    assert repr(record.metadata[name]) == repr(value)


@pytest.mark.parametrize(
    ("type_", "cell", "value"),
    [
        ("date:dmy", "01/02/2024", date(2024, 2, 1)),
        ("date:MM/DD/YYYY", "01/02/2024", date(2024, 1, 2)),
        ("date:ymd", "24-02-01", date(2024, 2, 1)),
        ("date:%b-%y", "Mar-61", date(1961, 3, 1)),
        ("date:excel", "45347.5", datetime(2024, 2, 25, 12)),
        ("date:epoch", "86400", datetime(1970, 1, 2, tzinfo=UTC)),
        ("date", "1990", date(1990, 1, 1)),
        ("number", "007", 7),
        ("number:comma", "1.234", 1234),
        ("number:point", "1,234", 1234),
        ("text", "1990", "1990"),
        ("list", "1,10", [1, 10]),
        ("list", "Smith, J.; Jones, K.", ["Smith, J.", "Jones, K."]),
        ("list", "['a, b', 'c']", ["a, b", "c"]),
    ],
)
def test_a_chosen_type(reading, type_, cell, value):
    [record] = reading([{"text": "One.", "x": cell}], type=f"X={type_}").records
    assert repr(record.metadata["x"]) == repr(value)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("x=date", "ambiguous.*type={'x': 'date:dmy'} or type={'x': 'date:mdy'}"),
        ("x=number", "No cell of 'x'"),
        ("x=money", "not a type"),
        ("x=date:%H", "not a type"),
        ("x", "FIELD=TYPE"),
        ("y=text", "no field 'y'"),
    ],
)
def test_a_type_that_cannot_work_is_refused(reading, choice, message):
    with pytest.raises(UsageError, match=message):
        reading([{"text": "One.", "x": "01/02/2024"}], type=choice)


@pytest.mark.parametrize(
    "format_",
    [
        *("%Y-%m-%d %H:%M", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p", "%d.%m.%Y %H.%M"),
        *("%a, %d %b %Y %H:%M:%S", "%B %d, %Y %A %I:%M %p", "%Y/%m/%d %H:%M:%S"),
    ],
)
def test_random_times_are_read_back_as_they_were_written(reading, format_):
    random = Random(format_)
    times = [
        datetime(1900, 1, 1) + timedelta(minutes=random.randrange(7 * 10**7)) for _ in range(60)
    ]
    rows = [{"id": str(i), "text": "One.", "x": t.strftime(format_)} for i, t in enumerate(times)]
    assert [record.metadata["x"] for record in reading(rows).records] == times


def test_a_column_has_one_type_across_files(save, reading, tmp_path):
    save("a.csv", "text,room\nOne.,12\n")
    save("b.json", '{"text": "Two.", "Room": "12b"}')
    assert [record.metadata["room"] for record in reading(tmp_path).records] == ["12", "12b"]


def test_nested_fields_are_flattened_and_ids_are_storable(load):
    line = '{"id": "a\\ud83d\\u0000", "post": {"body": "One."}, "user": {"age": 3, "name": null}}'
    result = load("t.jsonl", line, text_fields=["post.body"])
    assert result.metadata == {"a\ufffd\ufffd": {"user.age": 3}}


def test_a_metadata_table_is_joined_by_id(save, reading, tmp_path):
    for name in ["a.txt", "x/a.txt", "x/b.txt", "c.txt"]:
        save(f"notes/{name}", "Otters swim.")
    table = save("notes/about.csv", "File;Year\na.txt;1990\nx\\b;1991\nz.txt;1992\n;1993\n")
    result = reading(tmp_path / "notes", metadata=table)
    years = {name: fields.get("year") for name, fields in result.metadata.items()}
    assert years == {"a.txt": 1990, "c.txt": None, "x/a.txt": None, "x/b.txt": 1991}
    assert result.skipped == [("unmatched", "z.txt"), ("unmatched", "about.csv:4")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("m.csv", "author,year\nx,1\n", "'author', 'year'"),
        ("m.csv", "id,year\na.txt,1\na.txt,2\n", "two different rows"),
        ("m.jsonl", '{"id": "a.txt"}\n{', "row 2"),
        ("m.xlsx", "id,year\n", "damaged"),
        ("m.pdf", "id,year\n", "not a CSV"),
    ],
)
def test_a_bad_metadata_table_stops_the_load_before_it_starts(save, name, content, message):
    with pytest.raises(GowdbError, match=message):
        read(save("a.txt", "One."), metadata=save(name, content))


@pytest.mark.parametrize(
    ("text", "notation", "start", "end"),
    [
        ("0999", "dmy", "0999-01-01 00:00", "0999-12-31 23:59"),
        ("2024-2", "", "2024-02-01 00:00", "2024-02-29 23:59"),
        ("2024-02-25T13", "", "2024-02-25 13:00", "2024-02-25 13:59"),
        ("45347", "excel", "2024-02-25 00:00", "2024-02-25 23:59"),
    ],
)
def test_a_date_in_a_condition_covers_a_period(text, notation, start, end):
    period = dates.read_in_condition(text, notation)
    assert [moment.isoformat(" ", "minutes") for moment in period] == [start, end]


def test_a_date_in_a_condition_must_have_a_plain_order():
    with pytest.raises(ValueError, match="01/02/2024"):
        dates.read_in_condition("01/02/2024", "dmy")
