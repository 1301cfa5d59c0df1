import gzip
import io
import json
import random
import re
import tracemalloc
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest

from gowdb import readers
from gowdb.errors import GowdbError
from gowdb.readers import limits
from gowdb.text.model import Notice, Record
from tests.readers.prepared import prepared as read


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def bomb():
    """A zip of 300 kB that holds 300 MB."""
    with (
        zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(300):
            member.write(b" " * 1_000_000)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx", "a.odt", "a.ods", "a.epub"])
def test_a_zip_bomb_is_refused(load, bomb, name):
    assert load(name, bomb).skipped == [("refused", name)]
    assert load("outer.zip", zipped(name, bomb)).skipped == [("refused", name)]


def test_a_gzip_bomb_is_refused(load):
    bomb = gzip.compress(b" " * 1_000_000) * 400
    assert load("a.jsonl.gz", bomb).skipped == [("refused", "a.jsonl.gz")]


def test_endless_nesting_is_refused(load):
    content = zipped("a.txt", "One.")
    for _ in range(limits.ARCHIVE_DEPTH):
        content = zipped("a.zip", content)
    assert [kind for kind, _ in load("a.zip", content).skipped] == ["refused"]


def test_office_markup_has_a_limit_of_its_own(load, monkeypatch):
    monkeypatch.setattr(limits, "OFFICE_BYTES", 1000)
    docx.Document().save(buffer := io.BytesIO())
    assert load("a.docx", buffer.getvalue()).skipped == [("refused", "a.docx")]


def test_a_cell_in_the_far_corner_of_a_sheet(load):
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["A2"] = "text", "One."
    workbook.active["XFD100000"] = "stray"
    workbook.save(buffer := io.BytesIO())
    assert list(load("a.xlsx", buffer.getvalue()).texts.values()) == ["One."]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.jsonl", "a.html", "a.zip"])
def test_ten_million_characters_are_within_the_limits(load, name):
    book = "The mill ground the wheat. " * 380_000 + "End"
    content = {
        "a.csv": "text\n" + book,
        "a.json": json.dumps([{"text": book}]),
        "a.jsonl": json.dumps({"text": book}),
    }.get(name, book)
    [text] = load(name, zipped("a.txt", book) if name == "a.zip" else content).texts.values()
    assert (len(text), hash(text)) == (len(book), hash(book))


def test_a_longer_text_is_refused(load, reading):
    text = "a" * (limits.DOCUMENT_CHARACTERS + 1)
    assert load("a.txt", text).skipped == [("refused", "a.txt")]
    assert reading([{"id": "a", "text": text}]).skipped == [("refused", "a")]


@pytest.mark.parametrize(
    "row",
    [
        {"id": "x" * (limits.ID_CHARACTERS + 1)},
        {"x" * (limits.FIELD_NAME_CHARACTERS + 1): 1},
        {"x": "x" * (limits.FIELD_CHARACTERS + 1)},
        {f"x{n}": 1 for n in range(limits.FIELDS + 1)},
    ],
    ids=["id", "name", "value", "names"],
)
def test_a_row_past_a_limit_is_refused_alone(reading, row):
    result = reading([row | {"text": "One."}, {"id": "b", "text": "Two.", "year": 1990}])
    assert (result.texts, result.skipped[0][0]) == ({"b": "Two."}, "refused")


def test_quotes_that_never_pair_up_are_not_retried_without_end(load):
    assert "do not pair up" in load("a.csv", "id,text\n" + 'a","b\n' * 20_000).reasons


@pytest.mark.parametrize("name", ["t.csv", "t.json", "t.jsonl", "t.ris"])
def test_memory_does_not_grow_with_a_table(save, name):
    text = "The mill ground the wheat. " * 800
    row = f"{text}\n" if name == "t.csv" else json.dumps({"text": text}) + "\n"
    row = f"TY  - JOUR\nAB  - {text}\nER  - \n" if name == "t.ris" else row
    opening, closing = {"t.csv": ("text\n", ""), "t.json": ("[", "]")}.get(name, ("", ""))
    path = save(name, opening + ("," if name == "t.json" else "").join([row] * 1000) + closing)
    tracemalloc.start()
    count = sum(isinstance(item, Record) for item in readers.read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < path.stat().st_size / 3


def test_an_entity_neither_reads_a_file_nor_expands_without_end(load, save):
    secret = save("secret.txt", "sesame").as_uri()
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    for entities in (f'<!ENTITY e12 SYSTEM "{secret}">', '<!ENTITY e0 "ha">' + laughs):
        source = f"<!DOCTYPE d [{entities}]><d><body><table><p>&e12;</p></table></body></d>"
        package = zipped("content.xml", source)
        for name, content in [("a.xml", source), ("a.odt", package), ("a.ods", package)]:
            result = load(name, content)
            assert (result.texts, result.skipped) == ({}, [("unreadable", name)])


def test_repeated_cells_count_towards_the_expansion(load):
    cell = '<table-cell number-columns-repeated="9999"><p>One.</p></table-cell>'
    row = f'<table-row number-rows-repeated="999999">{cell}</table-row>'
    assert load("a.ods", zipped("content.xml", f"<table>{row}</table>")).skipped == [
        ("refused", "a.ods")
    ]


SEEDS = {
    "a.csv": 'id,text,on\n1,"One, ""two""",2024-02-01\n2,Three,1/2/24\n',
    "a.json": '[{"id": 1, "text": "One", "x": {"y": [1, 2.5]}}, {"text": "Two", "x": 1e5}]',
    "a.jsonl": '{"id": 1, "text": "One", "x": [1]}\n{"text": "Two", "x": "3"}\n',
    "a.md": "---\na: [1, 2]\nb: c\n---\n# One\n\n- <b>two</b>\n",
    "a.html": '<header><h1>One</h1></header><p>Two <a href="x">three</a><br></p><?x y?>z',
    "a.ris": "TY  - JOUR\nID  - 1\nTI  - One\n two\nAU  - A\nPY  - 1990\nER  - \n",
    "a.xml": "<TEI><text><body><p>One<note>two</note><lb/><hi>three</hi></p></body></text></TEI>",
    "a.pre": "one/nn two/vbz\n./punct\n",
    "a.conllu": (
        '# newdoc id = a\n# exact_document = ["a", {"x": [1]}]\n# text = ab c\n'
        '# exact_sentence = {"starts": [0, 1, 3]}\n# tree = (S a (X b c))\n'
        "1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n"
        "2\tb\tb\tX\t_\t_\t1\tdep\t_\t_\n3\tc\tc\tX\t_\t_\t2\tdep\t_\t_\n"
    ),
}
NOISE = [b"", b"\\ud83d", b"\\u0000", b"9" * 30, *(bytes([b]) for b in b'\0\xe9"\n\t,-.0([{}])<#/')]


@pytest.mark.parametrize("name", SEEDS)
def test_fuzzed_files_give_storable_records_or_reasons(save, name):
    chance = random.Random(name)
    loaded = 0
    for _ in range(250):
        content = SEEDS[name].encode()
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content))
            content = content[:at] + chance.choice(NOISE) + content[at + chance.randint(0, 2) :]
        try:
            items = list(read(save(name, content)))
        except GowdbError as error:
            assert "has no column" in str(error), content
            continue
        for item in (item for item in items if not isinstance(item, Notice)):
            if not isinstance(item, Record):
                assert "damaged" not in item.reason, content  # the mark of an unforeseen exception
                continue
            loaded += 1
            stored = json.dumps([item.id, item.metadata], ensure_ascii=False, default=str)
            assert b"\\u0000" not in stored.replace("\\\\", "").encode(), content
            for sentence in item.sentences or []:
                for form, start in zip(sentence.forms, sentence.starts, strict=True):
                    assert form.strip() and sentence.text.startswith(form, start), content
    assert loaded


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/input.md").read_text(encoding="utf-8")
    stated = re.findall(r"\d[\d,]*", manual.partition("## Limits")[2])
    values = [value for name, value in vars(limits).items() if name.isupper()]
    assert sorted(stated) == sorted(f"{value:,}" for value in values)
