from datetime import date

import numpy as np
import pandas as pd
import pytest

from gowdb import readers
from gowdb.errors import GowdbError, UsageError
from tests.readers.prepared import prepared as read


def test_texts_get_ids_from_their_content(reading):
    first = reading(["Otters swim.", None, "Otters swim."])
    second = reading(text for text in ["Herons wade.", "Otters swim."])
    otters, repeat = first.texts
    assert repeat == otters + "-2"
    herons, otters_again = second.texts
    assert herons not in first.texts
    assert otters_again == otters
    assert first.skipped == [("empty", "<memory>:2")]


@pytest.mark.parametrize(
    "inputs",
    [
        "Otters swim.",
        ["reprots"],
        ["anual reports"],
        ["my notes.txt"],
        ["annual reports", "missing"],
        ["annual reports/gone away"],
        ["/no/such place"],
        ["data/my annual reports"],
        ["minutes of the board.docx"],
        ["Otters swim in the river.", "notes.txt"],
        "",
    ],
)
def test_a_mistyped_path_is_never_a_text(save, tmp_path, monkeypatch, inputs):
    save("annual reports/a.txt", "One.")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GowdbError, match=r"iter\("):
        read(inputs)


def test_paths_and_texts_as_strings(save, reading, tmp_path, monkeypatch):
    save("annual reports/a.txt", "One.")
    monkeypatch.chdir(tmp_path)
    assert reading(["annual reports"]).texts == {"a.txt": "One."}
    assert len(reading(["cats chase mice", "Refund", "and/or"]).records) == 3
    assert len(reading(iter(["Refund"])).records) == 1


def test_the_working_folder_has_no_say_in_what_a_list_means(save, reading, tmp_path, monkeypatch):
    before = reading(["cats chase mice"])
    save("cats chase mice/a.txt", "One.")
    monkeypatch.chdir(tmp_path)
    assert reading(["cats chase mice"]).texts == before.texts
    assert "read as texts" in before.notices[0][0]
    assert not reading(["Cats chase mice."]).notices


def test_a_data_frame(reading):
    frame = pd.DataFrame(
        {
            "text": ["One.", "Two.", np.nan],
            "count": pd.array([1, None, 3], dtype="Int64"),
            "year": [1990, np.nan, 1992],
            "opened": pd.to_datetime(["2024-02-01", None, None]),
            "tags": [np.array(["a", "b"]), None, None],
            "team": pd.Categorical(["north", "south", None]),
        },
        index=pd.Index(["007", "008", "009"], name="id"),
    )
    result = reading(frame)
    first = {"count": 1, "year": 1990, "opened": date(2024, 2, 1), "tags": ["a", "b"]}
    assert repr(result.metadata) == repr(
        {"007": first | {"team": "north"}, "008": {"team": "south"}}
    )
    assert result.skipped == [("empty", "009")]
    assert list(reading(frame["text"]).texts.values()) == ["One.", "Two."]


def test_a_data_frame_without_a_text_column():
    with pytest.raises(GowdbError, match="'subject', 'answer'"):
        read(pd.DataFrame({"subject": ["a"], "answer": ["b"]}))


def test_a_data_frame_with_an_obvious_text_column(reading):
    result = reading(pd.DataFrame({"stars": [5], "Review": ["Fine."]}))
    assert [(record.text, record.metadata) for record in result.records] == [
        ("Fine.", {"stars": 5})
    ]
    assert "'review'" in result.notices[0][0]


@pytest.mark.parametrize("inputs", [7, None, b"One.", {"text": "One."}, {"One."}])
def test_an_input_of_the_wrong_kind(inputs):
    with pytest.raises(UsageError, match="Cannot read a"):
        list(readers.read(inputs))


def test_options_that_cannot_apply_to_texts():
    with pytest.raises(UsageError, match="no column 'body'"):
        read(["Otters swim."], text_fields=["body"])
    with pytest.raises(UsageError, match="encoding cannot apply"):
        read(["Otters swim."], encoding="cp1252")


def test_what_is_not_a_text_is_reported(reading):
    assert reading(["Otters swim.", 7, b"bytes"]).skipped == [
        ("unreadable", "<memory>:2"),
        ("unreadable", "<memory>:3"),
    ]
