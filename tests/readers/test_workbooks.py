import io
import struct
from datetime import date

import openpyxl
import pandas as pd
import pytest

from tests.readers.packages import opendocument, strict

TEXTS = {"007": "One.", "8": "Two."}
METADATA = {"007": {"region": "north", "on": date(2024, 2, 1)}, "8": {"region": "north"}}


def saved(workbook):
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def book(*rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


def xlsx():
    header = ["id", "region", "text", "on"]
    workbook = book(header, [7, "north", "One.", date(2024, 2, 1)], [8, None, "Two."])
    workbook.active["A2"].number_format = "000"
    workbook.active.merge_cells("B2:B3")
    return saved(workbook)


def ods():
    def cell(text, attributes=""):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    def number(value, shown):
        return cell(shown, f'office:value-type="float" office:value="{value}"')

    north = cell("north", 'table:number-rows-spanned="2"')
    day = cell("01/02/24", 'office:value-type="date" office:date-value="2024-02-01"')
    rows = [
        "".join(map(cell, ["id", "region", "text", "on"])),
        number(7, "007") + north + cell("One.") + day,
        number(8, "8") + "<table:covered-table-cell/>" + cell("Two."),
    ]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    rest = (
        '<table:table-row table:number-rows-repeated="1048573">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    return opendocument(f'<table:table table:name="s">{table}{rest}</table:table>')


def xls():
    """The records of Excel 97, without the container that usually holds them."""

    def record(code, layout="", *values):
        data = struct.pack("<" + layout, *values)
        return struct.pack("<HH", code, len(data)) + data

    def label(row, column, text):
        return record(0x204, f"HHHHB{len(text)}s", row, column, 0, len(text), 0, text.encode())

    def number(row, column, value, style):
        return record(0x203, "HHHd", row, column, style, value)

    opening = record(0x809, "HHHHII", 0x600, 5, 0, 0, 0, 0)
    opening += record(0x41E, "HHB3s", 164, 3, 0, b"000")
    opening += b"".join(record(0xE0, "HHH14x", 0, key, 0xFFF4) for key in (0, 164, 14))
    opening += record(0x85, "IBBBB1s", len(opening) + 17, 0, 0, 1, 0, b"s") + record(0xA)
    cells = [label(0, at, name) for at, name in enumerate(["id", "region", "text", "on"])]
    cells += [number(1, 0, 7, 1), label(1, 1, "north"), label(1, 2, "One."), number(1, 3, 45323, 2)]
    cells += [number(2, 0, 8, 0), label(2, 2, "Two."), record(0xE5, "HHHHH", 1, 1, 2, 1, 1)]
    return opening + record(0x809, "HHHHII", 0x600, 16, 0, 0, 0, 0) + b"".join(cells) + record(0xA)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", xlsx()), ("a.xlsx", strict(xlsx())), ("a.ods", ods()), ("a.xls", xls())],
    ids=["xlsx", "strict", "ods", "xls"],
)
def test_every_kind_of_workbook_gives_the_same_rows(load, name, content):
    result = load(name, content)
    assert (result.texts, result.metadata, result.skipped) == (TEXTS, METADATA, [])


def test_the_index_that_pandas_merges(load):
    frame = pd.DataFrame({"region": [*"nnnss"], "town": [*"aabcc"], "text": [*"vwxyz"]})
    frame.assign(n=range(5)).set_index(["region", "town", "n"]).to_excel(buffer := io.BytesIO())
    records = load("a.xlsx", buffer.getvalue()).records
    found = [[r.metadata["region"], r.metadata["town"], r.text] for r in records]
    assert found == frame.to_numpy().tolist()


def test_a_merged_text_is_counted_once(load):
    workbook = book(["text", "code"], ["One.", "a"], [None, "b"])
    workbook.active.merge_cells("A2:A3")
    assert load("a.xlsx", saved(workbook)).texts == {"a.xlsx:1": "One."}


def test_a_formula_without_a_value_is_not_a_blank(load):
    result = load("a.xlsx", saved(book(["text", "n"], ['="One."', 1], ["Two.", "=1+1"])))
    assert (result.texts, result.skipped) == ({"a.xlsx:2": "Two."}, [("unreadable", "a.xlsx:1")])
    assert "no saved value" in result.reasons
    assert "'n' is blank where a formula" in result.notices[0][0]


def test_escaped_characters(load):
    result = load("a.xlsx", saved(book(["text"], ["Caf_x00E9_ _xD83D__xDE00_"])))
    assert result.texts == {"a.xlsx:1": "Café 😀"}


def test_ids_that_start_afresh_on_each_sheet(load):
    workbook = book(["id", "text"], [1, "One."])
    second = workbook.create_sheet("next")
    second.append(["id", "text"])
    second.append([1, "Two."])
    assert load("a.xlsx", saved(workbook)).texts == {"1": "One.", "a.xlsx:2": "Two."}
