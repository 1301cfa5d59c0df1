"""Reading gold standards, and joining their ids to documents."""

import pytest

from gowdb.errors import GowdbError
from gowdb.evaluation import gold, gold_ids


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_ref_files_as_editors_save_them(tmp_path, encoding, newline):
    path = tmp_path / "keys.ref"
    text = "my paper\tcafé  culture; salt, pepper;\n\nb\nc\t\nmy paper\tété\n"
    path.write_text(text, encoding=encoding, newline=newline)
    assert gold.from_file(path) == {
        "my paper": ["café culture", "salt, pepper", "été"],
        "b": [],
        "c": [],
    }


def test_lst_file(tmp_path):
    path = tmp_path / "keys.LST"
    path.write_text("a.txt printer  paper \nb.txt\n")
    assert gold.from_file(path) == {"a.txt": ["printer", "paper"], "b.txt": []}


@pytest.mark.parametrize("line", ["b one;two", "b : one,two", "\tone"])
def test_a_line_with_no_id_and_tab_is_named(tmp_path, line):
    path = tmp_path / "keys.ref"
    path.write_text(f"a\tone\n{line}\n")
    with pytest.raises(GowdbError, match="Line 2"):
        gold.from_file(path)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["a b; c", "salt, pepper"], [["a b", "c"], ["salt, pepper"]]),
        (["a b, c", "d"], [["a b", "c"], ["d"]]),
        (["a|b", "c\nd"], [["a", "b"], ["c", "d"]]),
        ([["a, b", " ", 1984], None, float("nan")], [["a, b", "1984"], [], []]),
        (["['a, b', \"it's\"]", '["c"]', "[]"], [["a, b", "it's"], ["c"], []]),
    ],
)
def test_values_of_a_field(values, expected):
    assert list(gold.from_values(dict(enumerate(values))).values()) == expected


@pytest.mark.parametrize(
    ("id_", "documents", "expected"),
    [
        ("7.abstr", ["7.abstr.pre", "77.abstr.pre"], "7.abstr.pre"),
        ("7", ["7.abstr.pre", "77"], "7.abstr.pre"),
        ("7.abstr", ["7", "77"], "7"),
        ("7.key", ["7.txt"], "7.txt"),
        ("a.txt", ["a.pdf", "a.txt", "a.txt.pre"], "a.txt"),
        ("caf\u00e9", ["cafe\u0301.txt"], "cafe\u0301.txt"),
        ("2101.001", ["2101.002", "2101"], None),
        ("report.v2", ["report.v1", "report.v1.txt"], None),
        ("test/1.txt", ["train/1.txt"], None),
    ],
)
def test_ids_match_less_their_endings(id_, documents, expected):
    assert gold_ids.match([id_], documents).get(id_) == expected


def test_a_document_goes_to_the_id_that_fits_best():
    assert gold_ids.match(["a.pdf", "a.txt"], ["a.txt"]) == {"a.txt": "a.txt"}


def test_an_id_that_fits_two_documents_is_refused():
    with pytest.raises(GowdbError, match=r"fits both 'a\.pdf' and 'a\.txt'"):
        gold_ids.match(["a"], ["a.pdf", "a.txt"])
