"""One model-written paper, as each bibliographic database exports it."""

import pytest

EXPORTS = {
    "a.ris": """Provider: A library

TY  - JOUR
ID  - 17
T1  - Peat and rain
AB  - Peat stores
carbon.
AU  - Lee, Ann
AU  - Roy, Bo
PY  - 2019/03/14/
KW  - bogs
moss
JO  - Mires
DO  - https://doi.org/10.1000/x1
ER  -
""",
    "pubmed.txt": """PMID- 17
DP  - 2019 Mar 14
TI  - Peat and rain
LID - S0001 [pii]
LID - 10.1000/x1 [doi]
AB  - Peat stores
      carbon.
FAU - Lee, Ann
AU  - Lee A
FAU - Roy, Bo
JT  - Mires
MH  - *bogs
MH  - moss
""",
    "savedrecs.txt": """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AF Lee, Ann
   Roy, Bo
TI Peat and
   rain
SO Mires
DE bogs; moss
AB Peat stores carbon.
PY 2019
DI 10.1000/x1
UT 17
ER

EF
""",
    "table.txt": (
        "\ufeffPT\tAF\tTI\tSO\tDE\tID\tAB\tPY\tDI\tUT\n"
        "J\tLee, Ann; Roy, Bo\tPeat and rain\tMires\tbogs; moss\tFENS\tPeat stores carbon.\t2019\t"
        "10.1000/x1\t17\t\n"
    ),
}
FIELDS = {
    "year": 2019,
    "authors": ["Lee, Ann", "Roy, Bo"],
    "keywords": ["bogs", "moss"],
    "journal": "Mires",
    "doi": "10.1000/x1",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_record(load, name):
    result = load(name, EXPORTS[name].replace("\n", "\r\n"))
    assert result.texts == {"17": "Peat and rain\n\nPeat stores carbon."}
    assert {field: result.metadata["17"][field] for field in FIELDS} == FIELDS


@pytest.mark.parametrize("field", ["AB", "abstract"])
@pytest.mark.parametrize("name", EXPORTS)
def test_the_text_may_be_named_by_its_tag(load, name, field):
    [record] = load(name, EXPORTS[name], text_fields=[field]).records
    assert (record.text, record.metadata["title"]) == ("Peat stores carbon.", "Peat and rain")
    assert "abstract" not in record.metadata


def test_no_text_is_lost_to_a_repeated_tag_or_a_missing_end(load):
    source = "TY  - JOUR\nAB  - One.\nAB  - Two.\nER  - \n\nTY  - JOUR\nTI  - Three"
    assert load("a.ris", source).texts == {"a.ris:1": "One.\n\nTwo.", "a.ris:2": "Three"}


def test_ids_that_start_afresh_in_each_export_are_not_used_twice(save, reading):
    paths = [save(f"{n}.ris", f"TY  - JOUR\nID  - 1\nTI  - {n}\nER  - \n") for n in "ab"]
    assert reading(paths).texts == {"1": "a", "b.ris:1": "b"}


def test_a_file_of_another_format_is_reported(load):
    assert load("a.ris", "@article{a, title={Peat}}").skipped == [("unreadable", "a.ris")]
