"""Faults that people meet in tools of this kind, each with its right value."""

from random import Random

import pytest

from gowdb.graphs.document import build
from gowdb.parsing.language_detection import other_language
from gowdb.recipe import Recipe, Rules


@pytest.fixture(scope="module")
def words(english):
    """Gives {lemma: (text, count)}."""

    def of(text, **options):
        table = build(english.parse([text])[0], Recipe(rules=Rules().changed(**options))).words
        return dict(
            zip(table["lemma"], zip(table["text"], table["count"], strict=True), strict=True)
        )

    return of


def shown(words):
    return {text for text, _ in words.values()}


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Her well-known drop-in clinic treats walk-in patients.", "well-known drop-in", "drop"),
        ("The X-200 router shows error E404 on IPv6.", "X-200 E404 IPv6", "X 200"),
        ("We moved from C++ to C# and H2O in 1990.", "C++ C# H2O", "C 1990"),
        (
            "The backup data are missing. Social media spread the data.",
            "data media",
            "datum medium",
        ),
        ("The US told us that IT fixed it.", "US IT", "us it"),
        ("The front bill shows a call. Move the back part to the top.", "call part top", "the"),
        (
            "The har-\nbour of\ufb01ce keeps a ship\u00adping ledger.",
            "harbour office shipping",
            "bour",
        ),
        ("A well-\nknown manage-\r\nment prob\u200blem.", "well-known management problem", "ment"),
        ("Write to bob@example.org or see https://example.org/a?b=1 for help.", "help", "bob"),
        ("The \x1b[31mkettle\x1b[0m leaks \ud83d and\x00drips.", "kettle drips", "31mkettle"),
    ],
)
def test_words_are_shown_as_written(words, text, wanted, unwanted):
    found = words(text)
    assert shown(found) >= set(wanted.split())
    assert not (shown(found) | found.keys()) & set(unwanted.split())


def test_no_word_and_one_word(words):
    assert words("It is what it is.") == {}
    assert words("Refund") == {"refund": ("refund", 1)}


def test_headings_and_shouting_give_the_same_words_as_prose(english, words):
    text = (
        "Broken Printers Delay Invoices\n\n"
        "Broken printers delay invoices. BROKEN PRINTERS DELAY INVOICES."
    )
    assert len(english.parse([text])[0]) == 3
    assert words(text)["invoice"] == ("invoices", 3)
    assert words(text)["printer"] == ("printers", 3)


def test_names_keep_their_capitals_in_a_heading(words):
    found = words("WHY NASA LEFT HOUSTON\n\nThe staff of NASA say that Houston is too hot.")
    assert (found["nasa"], found["houston"]) == (("NASA", 2), ("Houston", 2))


def test_a_name_on_a_line_of_its_own_is_no_heading_to_lower(words):
    assert words("Robin Quillfeather")["quillfeather"] == ("Quillfeather", 1)


def test_plurals_join_their_singular_whatever_their_capitals(words):
    found = words("One Democrat met two Democrats. The CPU beat the other CPUs.")
    assert (found["democrat"], found["cpu"]) == (("Democrat", 2), ("CPU", 2))


def test_wrapped_lines_are_spaces_and_a_blank_line_ends_a_sentence(english):
    wrapped, plain, parted = english.parse(
        [f"The courier left the{gap}parcel beside the gate." for gap in ("\r\n", " ", "\r\n \r\n")]
    )
    assert wrapped == plain
    assert [s.text for s in parted] == ["The courier left the", "parcel beside the gate."]


def test_a_title_above_an_unwrapped_paragraph_is_a_sentence_of_its_own(english):
    [sentences] = english.parse(
        ["Council approves new bridge\nLONDON " + "The vote was close. " * 12]
    )
    assert sentences[0].text == "Council approves new bridge"


def test_composed_and_decomposed_accents_are_one_word(words):
    assert words("The caf\u00e9 faces another cafe\u0301.")["café"] == ("café", 2)


@pytest.mark.parametrize(
    "string",
    ["=" * 10_000, "x7" * 5_000, "(" * 9_000, "9f86d081884c7d659a2feaa0c55ad015", "a" * 30_000],
)
def test_machine_made_strings_are_no_words(english, words, string):
    assert words(f"The log {string}").keys() == {"log"}
    assert sum(len(s.forms) for s in english.parse([f"The log {string}"])[0]) < 10


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Le chat mange la souris dans le jardin de la maison.", "fr"),
        ("我们今天去北京大学参观图书馆。", "zh"),
        ("Printer error E404 toner cartridge paper jam tray two", None),
        ("The kettle leaks.", None),
    ],
)
def test_another_language_is_noticed(english, text, language):
    assert other_language(english.parse([text])[0], "en", english.stop_words) == language


def test_stop_words_stop_phrases_and_lemma_overrides(words):
    text = "Kind regards from the US. The kind nurses told us about colours and a color."
    found = words(text, stop_words=["kind regard", "Nurse", "us"], lemmas={"colour": "color"})
    assert {lemma: count for lemma, (_, count) in found.items()} == {
        "US": 1,
        "kind": 1,
        "tell": 1,
        "color": 2,
    }


def test_offsets_reproduce_tokens_and_heads_form_trees_for_any_text(english):
    pieces = [
        "THE",
        "Mill",
        " ",
        " ",
        "\n",
        "\n\n",
        "-\n",
        ".",
        "İ",
        "ß",
        "’s",
        "\u00a0",
        "ﬁ",
        "😀",
    ]
    pieces += ["\u0301", "\u200b", "(", "- ", "1.", "\t", "wheat ", "\x85", "\u2028", "É"]
    random = Random(0)
    texts = ["".join(random.choices(pieces, k=random.randint(1, 30))) for _ in range(300)]
    for text, sentences in zip(texts, english.parse(texts), strict=True):
        for s in sentences:
            assert all(form.strip() == form != "" for form in s.forms), text
            assert all(map(s.text.startswith, s.forms, s.starts)), text
            assert "".join(s.forms) == s.text.replace(" ", ""), text
            assert s.heads.count(-1) == 1
            assert -1 <= min(s.heads) <= max(s.heads) < len(s.forms)
        if sentences:
            build(sentences, Recipe())
