import csv
import io
import json
import random
from datetime import date

import openpyxl
import pytest

from gowdb.errors import GowdbError
from tests.readers.prepared import prepared as read

ROWS = [
    ["id", "text", "year"],
    ["007", 'The café; it said "stop", twice.\nThen it shut.', 1990],
    ["008", "NA", None],
]
TEXTS = {"007": ROWS[1][1], "008": "NA"}
METADATA = {"007": {"year": 1990}, "008": {}}
LAYOUTS = {
    "plain": ROWS,
    "header case": [[" ID", "Text ", "YEAR"], *ROWS[1:]],
    "title rows": [["Tickets, by year"], [], ["Exported", "today"], *ROWS],
    "title named text": [["Text", None, None], *ROWS],
    "empty rows": [ROWS[0], [None] * 3, ROWS[1], [], ROWS[2], [None] * 3],
    "empty columns": [[None, *row, None] for row in ROWS],
    "repeated header": [*ROWS[:2], ROWS[0], ROWS[2]],
}


def as_csv(rows, separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


def as_xlsx(**sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "xlsx"])
def test_a_table_reads_the_same_however_it_was_saved(load, layout, separator):
    if separator == "xlsx":
        result = load("t.xlsx", as_xlsx(tickets=LAYOUTS[layout]))
    else:
        result = load("t.csv", as_csv(LAYOUTS[layout], separator).encode("cp1252"))
    assert (result.texts, result.metadata, result.skipped) == (TEXTS, METADATA, [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "Report\nkind;said\ntext;One.\n"),
        ("t.xlsx", as_xlsx(s=[["Report"], ["kind", "said"], ["text", "One."]])),
        ("t.jsonl", '{"kind": "text"}\n{"said": "One."}'),
        ("t.json", '[{"kind": "text", "said": "One."}]'),
    ],
    ids=["csv", "xlsx", "jsonl", "json"],
)
def test_without_a_text_column_the_columns_are_listed(save, reading, name, content):
    path = save(name, content)
    with pytest.raises(GowdbError, match=r"`text_field`.*'kind', 'said'"):
        read(path)
    assert reading(path.parent).skipped == [("unreadable", name)]
    assert list(reading(path, text_fields=["Said"]).texts.values()) == ["One."]


LONG = "The kettle leaks at the seam, and always has."


def saved(kind, rows):
    if kind == "xlsx":
        return as_xlsx(notes=[["Read me"], ["Made in May"]], data=[["Report"], *rows])
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    return {
        "csv": as_csv([["Report, May"], *rows], ";"),
        "json": json.dumps({"data": records}),
        "jsonl": "\n".join(map(json.dumps, records)),
    }[kind]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json", "jsonl"])
@pytest.mark.parametrize(
    ("row", "text"),
    [
        ({"Title": "Peat", "Abstract": "It burns.", "Notes": LONG}, "Peat\n\nIt burns."),
        ({"town": "York", "What went wrong?": LONG}, LONG),
        ({"product": LONG + "!", "review_text": LONG}, LONG),
        ({"review": "5", "Comment": "Fine."}, "Fine."),
        ({"before": LONG, "after": LONG}, None),
        ({"comment": "Fine.", "answer": LONG}, None),
    ],
)
def test_only_obvious_text_columns_are_taken_and_named(load, kind, row, text):
    content = saved(kind, [["id", *row], ["a", *row.values()], ["b", *row.values()]])
    if text is None:
        with pytest.raises(GowdbError, match="Its columns are: 'id'"):
            load(f"t.{kind}", content)
    else:
        result = load(f"t.{kind}", content)
        assert result.texts == {"a": text, "b": text}
        assert [message[:18] for message, _ in result.notices] == ["Took the text from"]


def test_the_first_text_of_a_list_is_not_taken_for_its_header(load):
    with pytest.raises(GowdbError, match="no column 'text'"):
        load("t.csv", as_csv([[LONG], [LONG]]))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_further_headers_of_a_survey_are_not_answers(load, kind):
    rows = [
        ["StartDate", "Q1", "Q2"],
        ["Start Date", "How old are you?", "What would you change?"],
        ['{"ImportId":"startDate"}', '{"ImportId":"QID1"}', '{"ImportId":"QID2_TEXT"}'],
        ["2024-01-05", "34", "More desks."],
    ]
    content = as_csv(rows) if kind == "csv" else as_xlsx(s=[*rows[:2], rows[3]])
    result = load(f"t.{kind}", content, text_fields=["Q2"])
    [record] = result.records
    assert record.id == {"csv": "t.csv:3", "xlsx": "t.xlsx:2"}[kind]
    assert record.metadata == {"startdate": date(2024, 1, 5), "q1": 34}
    assert "header rows" in result.notices[0][0]


def test_a_table_saved_as_txt(load):
    assert load("t.txt", as_csv(ROWS, "\t").encode("utf-16")).texts == TEXTS
    assert load("t.txt", "id,said\na,One.\n", text_fields=["said"]).texts == {"a": "One."}
    assert load("t.txt", "id\tReview\na\tOne.\n").texts == {"a": "One."}
    talk = "Ann\tIt leaks at the seam, and always has.\nBob\tThen we must buy another one."
    assert load("t.txt", talk).texts == {"t.txt": talk}


def test_a_tsv_keeps_its_rows_whatever_quotes_its_texts_have(load):
    chance = random.Random(1)
    for _ in range(100):
        texts = [chance.choice(['"Go', 'A 24"', "End.", 'A "b" c']) for _ in range(5)]
        table = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
        assert list(load("t.tsv", table).texts.values()) == texts


def test_named_fields(load):
    table = "Key,Subject,Body\n1,Leak,It drips.\n2,,It jams.\n,Noise,\n"
    result = load("t.csv", table, text_fields=["subject", "body"], id_field="key")
    assert result.texts == {"1": "Leak\n\nIt drips.", "2": "It jams.", "t.csv:3": "Noise"}
    with pytest.raises(GowdbError, match="`id_field`"):
        load("t.csv", table, text_fields=["body"], id_field="ticket")


def test_empty_texts_are_reported_by_id(load):
    texts = ["", " \n\t", None, "The kettle leaks."]
    lines = [json.dumps({"id": n, "text": text}) for n, text in enumerate(texts)]
    result = load("t.jsonl", "\n".join(lines))
    assert result.texts == {"3": "The kettle leaks."}
    assert result.skipped == [("empty", "0"), ("empty", "1"), ("empty", "2")]


def test_a_long_cell_loads(load):
    assert load("t.csv", "id,text\n1," + "mill " * 28_000).texts == {"1": "mill " * 28_000}


def test_one_column_needs_no_quotes(load):
    assert load("t.csv", "text\nCall, text, write; wait\n").texts == {
        "t.csv:1": "Call, text, write; wait"
    }


def test_a_bad_row_costs_only_itself(load):
    table = b'id,text\n1,"Open, never shut\n2,Fine.\n3,One, two\n4,Caf\xe9\n5,"Also, fine."\n'
    result = load("t.csv", table, encoding="utf-8")
    assert result.texts == {"2": "Fine.", "5": "Also, fine."}
    assert result.skipped == [("unreadable", f"t.csv:{row}") for row in (1, 3, 4)]


def test_quotes_in_a_tsv_that_quotes_nothing(load):
    result = load("t.tsv", 'id\ttext\n1\t"Stop," she said.\n2\t"Go\n3\tA 5" nail.\n4\tEnd.\n')
    assert list(result.texts.values()) == ['"Stop," she said.', '"Go', 'A 5" nail.', "End."]


def test_every_sheet_with_texts_is_read(load):
    book = as_xlsx(
        totals=[["team", "count"], ["north", 2]],
        north=[["text", "opened"], ["One.", date(2024, 2, 1)]],
        south=[["opened", "text"], ["#N/A", "Two."]],
    )
    result = load("t.xlsx", book)
    assert result.metadata == {
        "t.xlsx:1": {"sheet": "north", "opened": date(2024, 2, 1)},
        "t.xlsx:2": {"sheet": "south"},
    }
    assert "'totals'" in result.reasons


RECORDS = [{"id": 1, "text": "One."}, {"id": 2, "text": "Two."}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS, indent=2),
        json.dumps({"count": 2, "tags": ["a"], "data": RECORDS}),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_the_shapes_of_json(load, content):
    assert load("t.json", content).texts == {"1": "One.", "2": "Two."}


def test_an_array_saved_as_json_lines(load):
    assert load("t.jsonl", json.dumps(RECORDS, indent=2)).texts == {"1": "One.", "2": "Two."}


def test_a_json_array_longer_than_the_buffer(load):
    rows = [{"id": n, "text": 'é "] ' * (n * 997 % 5000 + 1), "n": n} for n in range(200)]
    assert load("t.json", json.dumps(rows)).texts == {str(r["id"]): r["text"] for r in rows}


def test_a_json_file_cut_short_keeps_its_rows_and_says_so(load):
    result = load("t.json", json.dumps(RECORDS)[:-8])
    assert (result.texts, result.skipped) == ({"1": "One."}, [("unreadable", "t.json")])


def test_a_bad_json_line_costs_only_itself(load):
    result = load("t.jsonl", '{"text": "One."}\n\n{"text": \n7\n' + "[" * 9999 + '\n"Five."\n')
    assert result.texts == {"t.jsonl:1": "One.", "t.jsonl:5": "Five."}
    assert result.skipped == [("unreadable", f"t.jsonl:{row}") for row in (2, 3, 4)]
    assert "line 3 is not JSON" in result.reasons
