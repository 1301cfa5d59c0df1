"""Files and tables of lemmas, as people write them."""

import re

import pandas as pd
import pytest

from gowdb.errors import GowdbError
from gowdb.loading.options import RuleOptions
from gowdb.recipe import Rules

BOTH = {"peer to peer": "p2p", "colour": "color"}


def pairs(lemmas):
    return dict(RuleOptions(lemmas=lemmas).checked().applied_to(Rules()).lemmas)


@pytest.fixture
def read(tmp_path):
    def written(text):
        (tmp_path / "lemmas.txt").write_text(text, "utf-8")
        return pairs(tmp_path / "lemmas.txt")

    return written


@pytest.mark.parametrize(
    "text",
    [
        "peer to peer = P2P\ncolour color",
        "# mine\n\nPeer  to peer, P2P,,\ncolour;color",
        "peer to peer\tP2P\ncolour   color",
        'peer to peer -> P2P\n"colour,color"',
        '"peer to peer" P2P\ncolour → color\ncolour => color',
        "entry,lemma,kind,n\npeer to peer,P2P,abbreviation,3\n,,,\ncolour,color,,",
        '\ufeffsep=;\r\n"Entry";"Lemma";note\r\npeer to peer;P2P;"a;\r\nb"\r\ncolour;color;1,5',
        "\tlemma\tentry\n0\tP2P\tpeer to peer\n1\tcolor\tcolour",
        'My list,,\nentry,lemma,n\ncolour,color,1\n# "no,x,1\npeer to peer = P2P',
        "peer to peer,P2P,abbreviation,3,4,1\ncolour,color,spelling,1,2,0",
        "entry         lemma  n\npeer to peer  P2P    3\ncolour        color  1",
    ],
)
def test_layouts(read, text):
    assert read(text) == BOTH


def test_quotes_and_the_apostrophe_of_a_spreadsheet(read):
    assert read('"Food, Drug Act" = FDA') == {"food, drug act": "fda"}
    assert read("entry,lemma\n'@acme,acme\n'tis,be") == {"@acme": "acme", "'tis": "be"}


def test_a_data_frame():
    table = pd.DataFrame({"entry": BOTH.keys(), "lemma": BOTH.values(), "count": 1})
    assert pairs(table) == pairs(table.iloc[:, ::-1]) == pairs(table.set_axis([0, 1, 2], axis=1))
    assert pairs(table) == BOTH
    with pytest.raises(GowdbError, match="row 1"):
        pairs(table.assign(lemma=["p2p", None]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a=b\nb=c", {"a": "c", "b": "c"}),
        ("a=b\na=c\nb=c", {"a": "c", "b": "c"}),
        ("ab = a b\na b = a-b", {"ab": "a-b", "a b": "a-b"}),
        ("a b = a-b\na-b = X", {"a b": "x", "a-b": "x"}),
        ("x = a-b\ny = a b", {"x": "a b", "y": "a b"}),
        ("left left", {"left": "left"}),
        ("United States = US", {"united states": "US"}),
    ],
)
def test_chains(read, text, expected):
    assert read(text) == expected == pairs(expected)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a=b\nx=y\nb=c\nc=A", {1, 3, 4}),
        ("a b=x\n\nA-B=y", {1, 3}),
        ("a=b\npeer to peer P2P", {2}),
        ("a, b = c", {1}),
        ("alone", {1}),
        ("entry,lemma,n\na,b,1\nc,,2", {3}),
        ('entry,lemma\n"a,b\nc,d', {2}),
    ],
)
def test_an_error_names_its_lines(read, text, lines):
    with pytest.raises(GowdbError, match=r"lemmas\.txt") as error:
        read(text)
    assert set(map(int, re.findall(r"(?i)line (\d+)", str(error.value)))) == lines
