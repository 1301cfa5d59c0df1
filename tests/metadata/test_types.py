import json
from datetime import UTC, date, datetime

import pytest

from gowdb.errors import GowdbError
from tests.prepared import prepared as read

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
        (["2024-02-01T10:00Z", "2024-02-01"], ["2024-02-01T10:00Z", "2024-02-01"]),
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


def test_the_cell_that_spoils_a_column_of_numbers_is_named(load, caplog):
    load("t.csv", "text,year\nOne.,c. 1900\nTwo.,1990\nThree.,1991\n")
    assert "'c. 1900' is not a number" in caplog.text


def test_a_column_has_one_type_across_files(save, reading, tmp_path):
    save("a.csv", "text,room\nOne.,12\n")
    save("b.json", '{"text": "Two.", "room": "12b"}')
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
