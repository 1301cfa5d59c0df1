import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gowdb.readers import conllu, read
from gowdb.text.model import Record, Sentence
from tests.annotated import sentence


def lines(*rows):
    """CoNLL-U from comments and rows of `id form lemma pos head relation misc`."""

    def line(row):
        if not row or row.startswith("#"):
            return row
        n, form, lemma, pos, head, relation, misc = row.split()
        return "\t".join([n, form, lemma, pos, "_", "_", head, relation, "_", misc])

    return "\n".join(map(line, rows)) + "\n"


DOGS = ("1 Dogs dog NOUN 2 nsubj _", "2 bark bark VERB 0 root SpaceAfter=No", "3 . . PUNCT 2 p _")


def test_conllu_is_used_as_it_is(load):
    comments = ("# newdoc id = a", "# meta::year = 1990", "# tree = (S Dogs (VP bark) .)")
    result = load("t.conllu", lines(*comments, *DOGS, "", "# newdoc", *DOGS, "", *DOGS))
    assert result.metadata == {"a": {"year": 1990}, "t.conllu:2": {}}
    assert result.texts["t.conllu:2"] == "Dogs bark.\n\nDogs bark."
    assert result.records[0].sentences == [
        Sentence(
            text="Dogs bark.",
            starts=[0, 5, 9],
            forms=["Dogs", "bark", "."],
            lemmas=["dog", "bark", "."],
            pos=["NOUN", "VERB", "PUNCT"],
            tags=["NOUN", "VERB", "PUNCT"],
            heads=[1, -1, 1],
            relations=["nsubj", "root", "p"],
            spans=[(0, 3, "S"), (1, 2, "VP")],
        )
    ]


def test_multiword_tokens_and_empty_nodes(load):
    rows = lines(
        "# text = don't  du pain",
        *("1-2 don't _ _ _ _ _", "1 do do AUX 0 root _", "2 n't not PART 1 advmod _"),
        "2.1 eat eat VERB _ _ _",
        *("3-4 du _ _ _ _ _", "3 de de ADP 5 case _", "4 le le DET 5 det _"),
        "5 pain pain NOUN 1 obj _",
    )
    [record] = load("t.conllu", rows).records
    [parsed] = record.sentences
    assert (record.id, parsed.text) == ("t.conllu", "don't  de le pain")
    assert parsed.starts == [0, 2, 7, 10, 13]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["1 a a X 2 dep _", "2 b b X 1 dep _"], "cycle"),
        (["1 a a X 5 dep _"], "not a word"),
        (["2 a a X 0 dep _"], "numbered"),
        (["# tree = (S a b)", "1 a a X 0 dep _"], "leaves"),
        (['# exact_sentence = {"heads": []}', "1 a a X 0 dep _"], "heads"),
    ],
)
def test_a_bad_sentence_costs_only_its_document(load, rows, reason):
    result = load("t.conllu", lines("# newdoc id = a", *rows, "", "# newdoc id = b", *DOGS))
    assert list(result.texts) == ["b"]
    assert reason in result.reasons


storable = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=6)
words = st.one_of(st.sampled_from(["_", "#", "(", "a b", "="]), storable.filter(str.strip))
numbers = st.integers(-(2**63), 2**63 - 1)
reals = st.floats(allow_nan=False, allow_infinity=False)
values = st.one_of(
    *(storable, st.sampled_from(["1990", "true"]), numbers, reals, st.booleans()),
    *(
        st.dates(),
        st.datetimes().map(lambda moment: moment.replace(fold=0)),
        st.lists(storable),
        st.lists(numbers),
        st.lists(reals),
    ),
)


@st.composite
def sentences(draw):
    forms = draw(st.lists(words, min_size=1, max_size=4))
    text, starts = "", []
    for form in forms:
        starts.append(len(text))
        text += form + draw(st.sampled_from(["", " ", "\n", "\u00a0 "]))
    columns = [[draw(st.one_of(words, storable)) for _ in forms] for _ in range(4)]
    heads = [draw(st.integers(-1, at - 1)) for at in range(len(forms))]
    spans = draw(
        st.sampled_from([[], [(0, len(forms), "S")], [(0, len(forms), "S"), (0, 1, "NP")]])
    )
    return Sentence(text, starts, forms, *columns[:3], heads, columns[3], spans)


documents = st.tuples(
    storable.filter(bool),
    st.dictionaries(storable, values, max_size=3),
    st.lists(sentences(), min_size=1, max_size=2),
)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(documents, min_size=1, max_size=2))
def test_what_is_written_reads_back_exactly(written):
    records = [Record(name, "", "", metadata, parsed) for name, metadata, parsed in written]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "t.conllu")
        path.write_text("".join(map(conllu.write, records)), encoding="utf-8")
        back = list(read(path))
    assert all(isinstance(item, Record) for item in back), back
    values = [{name: cell.value for name, cell in record.metadata.items()} for record in back]
    found = [
        (record.id, cells, record.sentences) for record, cells in zip(back, values, strict=True)
    ]
    assert repr(found) == repr(written)


def test_the_root_is_written_as_the_standard_spells_it():
    parsed = sentence("Dogs/dog/NOUN/2/nsubj bark/bark/VERB/0/ROOT")
    unparsed = sentence("Dogs/dog/NOUN/0/dep bark/bark/VERB/0/dep")
    text = conllu.write(Record("a", "", "", sentences=[parsed, unparsed]))
    parses = [line.split("\t")[6:8] for line in text.splitlines() if "\t" in line]
    assert parses == [["2", "nsubj"], ["0", "root"], ["_", "_"], ["_", "_"]]
    assert "exact_sentence" not in text


def test_tagged_text(load):
    [record] = load("a.pre", "Publish/subscribe/nn works/vbz ./punct\n\ndes/p+d mots/nc\n").records
    english, french = record.sentences
    assert english == Sentence(
        text="Publish/subscribe works .",
        starts=[0, 18, 24],
        forms=["Publish/subscribe", "works", "."],
        lemmas=["publish/subscribe", "works", "."],
        pos=["NOUN", "VERB", "PUNCT"],
        tags=["nn", "vbz", "punct"],
        heads=[-1] * 3,
        relations=["dep"] * 3,
    )
    assert french.pos == ["ADP", "NOUN"]
    assert "line 1" in load("b.pre", "not tagged").reasons
