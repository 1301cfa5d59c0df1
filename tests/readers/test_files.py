import gzip
import io
import os
import subprocess
import sys

import pytest

from gowdb.errors import GowdbError, UsageError
from tests.readers.packages import zipped
from tests.readers.prepared import prepared as read

TEXT = "The café’s kettle costs £5.\nIt leaks."


def test_a_folder_gives_paths_as_ids_and_names_what_it_skips(save, reading, tmp_path):
    for name in ["b.TXT", "a/z/deep.txt", ".DS_Store", ".git/x.txt", "~$lock.docx", "logo.png"]:
        save(f"notes/{name}", "Otters swim.")
    save("notes/blank.txt", " \n\t")
    save("notes/broken.pdf", "not a PDF")
    result = reading(tmp_path / "notes")
    assert list(result.metadata.items()) == [
        ("a/z/deep.txt", {"folder": "a/z"}),
        ("b.TXT", {"folder": "notes"}),
    ]
    assert result.records[1].source == str((tmp_path / "notes/b.TXT").resolve())
    assert sorted(result.skipped, key=lambda skip: skip[1]) == [
        ("empty", "blank.txt"),
        ("unreadable", "broken.pdf"),
        ("unknown type", "logo.png"),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and bytes as names")
def test_odd_entries_in_a_folder_neither_hang_nor_stop_it(save, reading, tmp_path):
    save(os.fsdecode(b"caf\xe9.txt"), "One.")
    save("cafe\u0301.txt", "Two.")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    result = reading(tmp_path)
    assert result.texts == {"caf\\xe9.txt": "One.", "caf\u00e9.txt": "Two."}
    assert result.skipped == [("unreadable", "gone.txt"), ("unreadable", "pipe.txt")]


def test_a_missing_path_is_raised_by_the_call_itself(save, tmp_path):
    with pytest.raises(GowdbError, match="no file or folder"):
        read([save("a.txt", "One."), tmp_path / "b.txt"])


def test_a_named_file_of_unknown_type_is_a_failure(load):
    assert load("a.wpd", "One.").skipped == [("unreadable", "a.wpd")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends_give_one_text(load, codec, newline):
    assert load("a.txt", TEXT.replace("\n", newline).encode(codec)).texts == {"a.txt": TEXT}


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
@pytest.mark.parametrize("plain", [65_535, 131_071, 400_000])
def test_the_first_accent_may_come_late(load, codec, plain):
    text = "a" * plain + "é" + "b" * 65_534 + "é" * 2
    assert load("a.txt", text.encode(codec)).texts == {"a.txt": text}


@pytest.mark.parametrize(
    ("text", "codec"),
    [("Мельница молола пшеницу.", "cp1251"), ("Le café a été fermé.", "mac_roman")],
)
def test_another_code_page_is_recognised_or_given(load, text, codec):
    assert load("a.txt", text.encode(codec)).texts == {"a.txt": text}
    assert load("a.txt", text.encode(codec), encoding=codec).texts == {"a.txt": text}


def test_an_encoding_is_named_when_it_is_a_guess(load):
    [(message, name)] = load("a.txt", TEXT.encode("cp1252")).notices
    assert ("Windows-1252" in message, name) == (True, "a.txt")
    assert not load("a.txt", TEXT.encode("cp1252"), encoding="cp1252").notices
    assert not load("a.txt", TEXT).notices


@pytest.mark.parametrize(
    ("option", "flag"),
    [({"text_fields": ["body"]}, "`text_field`"), ({"id_field": "key"}, "`id_field`")],
)
def test_an_option_that_cannot_apply_is_an_error(save, reading, tmp_path, option, flag):
    path = save("a.txt", "Otters swim.")
    for inputs in (path, tmp_path):
        with pytest.raises(UsageError, match=f"{flag} cannot apply"):
            read(inputs, **option)
    save("b.csv", "key,body\nb,Herons wade.")
    assert len(reading(tmp_path, **option).records) == 2


def test_options_may_be_meant_for_the_metadata(save, reading):
    table = save("m.csv", "name,town\na.txt,Liège".encode("cp1252"))
    result = reading(save("a.txt", "One."), metadata=table, id_field="name", encoding="cp1252")
    assert result.metadata == {"a.txt": {"town": "Liège"}}


def test_an_unknown_encoding_is_refused(save):
    with pytest.raises(GowdbError, match="not an encoding"):
        read(save("a.txt", "One."), encoding="utf-9")


def test_binary_data_is_not_text(load):
    assert "binary" in load("a.txt", bytes(range(256)) * 20).reasons


def test_a_zip_reads_like_its_folder(load, tmp_path):
    members = {"b.txt": "Two.", "x/a.txt": "One.", "__MACOSX/x/._a.txt": "?", "../c.txt": "Three."}
    result = load("notes.zip", zipped(members))
    assert list(result.texts.items()) == [
        ("b.txt", "Two."),
        ("c.txt", "Three."),
        ("x/a.txt", "One."),
    ]
    assert [record.metadata["folder"] for record in result.records] == ["notes", "notes", "x"]
    assert {record.source for record in result.records} == {str(tmp_path.resolve() / "notes.zip")}


def test_archives_in_a_folder_and_in_each_other(save, reading, tmp_path):
    save("a.zip", zipped({"in.zip": zipped({"t.csv.gz": gzip.compress(b"text\nOne.\n")})}))
    save("b.txt.gz", gzip.compress(b"Two."))
    save("cut.txt.gz", gzip.compress(b"Three.")[:-6])
    save("cut.zip", zipped({"a.txt": "Four."})[:-30])
    result = reading(tmp_path)
    assert result.texts == {"a.zip/in.zip/t.csv:1": "One.", "b.txt": "Two."}
    assert result.skipped == [("unreadable", "cut.txt.gz"), ("unreadable", "cut.zip")]


@pytest.mark.parametrize(
    "content",
    [
        b"Otters swim.",
        b'{"text": "Otters swim."}',
        b'{"text": "Otters swim."}\n{"text": ""}\n',
        b'[\n  {"text": "Otters swim."}\n]',
        b"year;text\n1990;Otters swim.\n",
        b"<!DOCTYPE html><p>Otters swim.",
        b"{\\rtf1 Otters swim.}",
        b"<?xml version='1.0'?><a><body>Otters swim.</body></a>",
        b"1\n00:00:01,000 --> 00:00:02,000\nOtters swim.\n",
        b"TY  - JOUR\nTI  - Otters swim.\nER  - \n",
        gzip.compress(b'{"text": "Otters swim."}\n'),
        zipped({"a.txt": "Otters swim."}),
    ],
    ids=[
        "text",
        "object",
        "lines",
        "array",
        "csv",
        "html",
        "rtf",
        "xml",
        "srt",
        "ris",
        "gzip",
        "zip",
    ],
)
def test_standard_input_is_told_by_its_content(reading, monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    [record] = reading("-").records
    assert (record.text, record.source) == ("Otters swim.", "<stdin>")
    assert record.id == "a.txt" or record.id.startswith("text-")


@pytest.mark.parametrize(
    "text", ["Text, they say, is cheap.\nIt is.", "Text\n\nA title.\nNo more."]
)
def test_prose_is_not_taken_for_a_table(load, text):
    assert load("notes", text).texts == {"notes": text}


def test_plain_formats_import_no_heavy_library(save, tmp_path):
    save("a.txt", "One.")
    save("b.jsonl", '{"text": "Two.", "year": 1990}')
    save("c.csv", "text\nThree.")
    script = (
        "import sys; from gowdb.readers import read; print(len(list(read(sys.argv[1]))), "
        "*{'pandas', 'numpy', 'lxml', 'openpyxl', 'pypdfium2', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path]).strip() == b"3"
