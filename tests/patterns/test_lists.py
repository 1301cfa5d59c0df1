"""`--terms`: lists as people save them, each counted as one term."""

import openpyxl
import pandas as pd
import pytest

from gowdb.errors import GowdbError, UsageError
from gowdb.readers.term_lists import read_term_lists

LISTS = {"welfare": ["poverty", "social security", "security", "health*"], "war": ["army"]}
ROWS = [[name, term] for name, terms in LISTS.items() for term in terms]
TABLE = "".join(f"{name},{term}\n" for name, term in ROWS)


@pytest.mark.parametrize(
    "content",
    [
        "welfare: poverty, social security, security, health*\nwar: army\n",
        "# mine\n\nwelfare:poverty; social security,\nsecurity , health*,\n\nwar : army",
        "welfare:\n  - poverty\n  - social security\n  - security\n  - health*\nwar:\n  - army\n",
        "welfare: poverty, social security\nwar: army\nWelfare: security, health*\n",
        TABLE,
        "List,Term\n" + TABLE,
        "sep=;\nMy lists: 2024;\n;\ncategory;word\n" + TABLE.replace(",", ";"),
        "term\tlist\tnote\n" + "".join(f"{term}\t{name}\tsee p. 3\n" for name, term in ROWS),
        "word,sentiment\n" + "".join(f"{term},{name}\n" for name, term in ROWS),
        'welfare,"poverty, social security"\n,security\n,health*\nwar,army\n',
        "welfare,poverty,social security,security,health*\nwar,army\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_gives_the_same_lists_however_it_was_saved(tmp_path, content, encoding):
    (tmp_path / "a.txt").write_text(content, encoding, newline="\r\n")
    assert read_term_lists(tmp_path / "a.txt") == LISTS


def test_a_workbook_gives_them_too(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Codebook"], [], ["Code", "Terms"], *ROWS]:
        book.active.append(row)
    book.active.merge_cells("A4:A7")
    book.save(tmp_path / "a.xlsx")
    assert read_term_lists(tmp_path / "a.xlsx") == LISTS


def test_a_comma_inside_a_term_does_not_end_it(tmp_path):
    terms = ['[word=",|;"] []{0,2} VERB', '"yes, we can"', "10,000 men", "ADJ{1,2} war", "#tag"]
    (tmp_path / "a.txt").write_text(f"odd: {', '.join(terms)}")
    assert read_term_lists(tmp_path / "a.txt") == {"odd": terms}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "no list"),
        ("poverty\nhealth\n", "row 1 is not a name and a term"),
        ("welfare: poverty\narmy\n", "line 2 has no name"),
        ("welfare:\nwar: army\n", "'welfare' has no terms"),
        ("welfare,war,trade\npoverty,army,tariff\nhealth,navy\n", "several columns"),
        ("good,positive\nfine,positive\nbad,negative\n", "may have the names"),
    ],
)
def test_a_doubtful_file_is_refused(tmp_path, content, problem):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(GowdbError, match=problem):
        read_term_lists(tmp_path / "a.csv")


def test_every_command_counts_a_list_as_one_term(speeches, cli_rows, tmp_path):
    """`security` inside `social security` is not counted again."""
    (tmp_path / "a.csv").write_text(TABLE)
    options = ("--terms", tmp_path / "a.csv", "--corpus", speeches.name)

    def column(name, *command):
        return [row[name] for row in cli_rows(*command, *options)]

    assert column("welfare", "documents") == [4, 3, 0]
    assert column("count", "trend", "--by", "year") == [4, 3, 0, 0, 1, 1]
    assert column("count", "trend", "War", "we", "--by", "year") == [0, 1, 1, 4, 2, 0]
    assert column("term", "concordance") == ["welfare"] * 7 + ["war"] * 2
    assert column("match", "concordance", "welfare", "--doc", "first") == [
        *("security", "security", "social security", "Health"),
    ]
    assert column("count", "frequencies") == [7, 2]
    assert column("count", "frequencies", "--by", "party") == [3, 2, 4, 0]
    assert column("match", "frequencies", "welfare")[0] == "security"
    contrast = cli_rows("contrast", "--by", "party", *options)
    assert [(r["party"], r["term"], r["count"], r["other_count"]) for r in contrast] == [
        ("Tory", "war", 2, 0),
        ("Whig", "welfare", 4, 3),
    ]


def test_a_list_is_contrasted_with_documents_outside_the_selection(speeches):
    table = speeches.contrast(where="party=Whig", both=True, term_lists=LISTS)
    assert table[["term", "count", "other_count"]].to_numpy().tolist() == [
        ["welfare", 4, 3],
        ["war", 2, 0],
    ]


def test_python_takes_a_mapping_or_a_table(speeches):
    for source in (LISTS, {k: ", ".join(v) for k, v in LISTS.items()}, pd.DataFrame(ROWS)):
        assert list(speeches.frequencies(term_lists=source)["count"]) == [7, 2]
    figure = speeches.plot_trend(term_lists=LISTS, by="year")
    assert [text.get_text() for text in figure.legends[0].get_texts()] == list(LISTS)


def test_faults_in_a_list_are_named(speeches, caplog):
    with pytest.raises(UsageError, match="In the list 'bad': This quotation mark"):
        speeches.documents(term_lists={"bad": ['"open']})
    with pytest.raises(UsageError, match="The lists are: welfare, war"):
        speeches.concordance("peace", term_lists=LISTS)
    assert list(speeches.documents(term_lists={"year": "army"})["year_count"]) == [0, 1, 1]
