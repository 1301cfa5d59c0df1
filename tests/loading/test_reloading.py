"""A table's new version gives what a fresh load would, or the load stops and says why."""

import pandas as pd
import pytest

from gowdb import GowdbError
from tests.stored import snapshot

pytestmark = pytest.mark.usefixtures("one_parser")

A, B, C, D = "Kettles leak.", "Lamps flicker.", "Chains slip.", "Radios hum."


def test_a_frame_without_ids_is_not_doubled(db, new_corpus, held):
    frame = pd.DataFrame({"text": [A, B, B, C], "stars": [1, 2, 3, 4]})
    corpus = new_corpus(frame)
    wider = frame.assign(team=list("wxyz"))
    assert corpus.ingest(wider).relabelled == 4
    longer = pd.concat([wider, pd.DataFrame({"text": [None, D]})])
    report = corpus.ingest(longer)
    assert (report.added, report.unchanged) == (1, 4)
    assert held(corpus, "stars", "team") == held(new_corpus(longer), "stars", "team")

    redacted = longer.dropna(subset="text").replace({A: None}).assign(stars=[1, 2, 3, 9, None])
    assert corpus.ingest(redacted).removed == 1
    assert held(corpus, "stars") == held(new_corpus(redacted), "stars")


def test_a_frame_that_may_or_may_not_be_a_new_version_stops_the_load(new_corpus, held):
    frame = pd.DataFrame({"text": [A, B, C], "month": 1})
    corpus = new_corpus(frame)
    before = held(corpus, "month")
    for doubtful in (frame.replace({C: D}), frame.head(2), frame.assign(month=2)):
        with pytest.raises(GowdbError, match=r"Nothing was loaded.*replace=True.*give them ids"):
            corpus.ingest(doubtful)
    assert held(corpus, "month") == before
    corpus.ingest(frame.replace({C: D}), replace=True)
    assert sorted(held(corpus).values()) == sorted([A, B, D])


def test_another_frame_keeps_the_first_ones_rows(new_corpus, held):
    corpus = new_corpus(pd.DataFrame({"text": [A, B, C], "month": 1}))
    corpus.ingest(pd.DataFrame({"text": [A, D], "month": 2}))
    assert sorted(held(corpus, "month").values()) == sorted(
        [(A, 1), (B, 1), (C, 1), (A, 2), (D, 2)]
    )


def test_rows_that_differ_only_in_metadata_are_different_documents(new_corpus, held):
    corpus = new_corpus([{"text": A, "year": 1990}])
    corpus.ingest([{"text": A, "year": 1991}])
    assert sorted(held(corpus, "year").values()) == [(A, 1990), (A, 1991)]


def test_a_second_table_with_the_same_numbering_is_refused(cli, new_corpus, held):
    corpus = new_corpus(pd.DataFrame({"id": [1, 2], "text": [A, B]}))
    report = corpus.ingest(pd.DataFrame({"id": [1, 2, 3], "text": [C, D, "Fans whine."]}))
    assert [skip.name for skip in report.failures] == ["1", "2", "3"]
    cli("ingest", "-", "--corpus", corpus.name, input=f"id,text\n1,{C}\n2,\n", status=3)
    assert held(corpus) == {"1": A, "2": B}
    assert corpus.ingest(pd.DataFrame({"id": [1, 2], "text": [A, C]})).replaced == 1


def test_rows_without_ids_take_their_labels_along(db, new_corpus, held, table):
    texts = table("t.csv", "text", A, B, C)
    labels = table("labels.csv", "id|label", "t.csv:1|a", "t.csv:2|b", "t.csv:3|c")
    corpus = new_corpus(texts, metadata=labels)

    table("t.csv", "text", D, A, B, C)
    with pytest.raises(GowdbError, match="by their old numbers"):
        corpus.ingest(texts, metadata=labels)
    report = corpus.ingest(texts)
    assert (report.added, report.relabelled, report.tokens) == (1, 3, 2)
    assert list(map(held(corpus, "label").get, [f"t.csv:{n}" for n in (1, 2, 3, 4)])) == [
        *((D, None), (A, "a"), (B, "b"), (C, "c"))
    ]
    with pytest.raises(GowdbError, match="by their old numbers"):
        corpus.ingest(texts, metadata=labels)

    assert corpus.ingest(table("t.csv", "text", D, B, C)).ids["removed"] == ["t.csv:2"]
    table("labels.csv", "id|label", "t.csv:2|b", "t.csv:3|c")
    corpus.ingest(texts, metadata=labels)
    assert snapshot(db, corpus) == snapshot(db, new_corpus(texts, metadata=labels))

    table("t.csv", "text", D, A, C)
    with pytest.raises(GowdbError, match=r"which row now has the joined metadata of 't\.csv:2'"):
        corpus.ingest(texts)
    assert corpus.ingest(texts, metadata=labels).replaced == 1

    corpus.ingest(table("t.csv", "id|text", f"x|{C}", f"y|{A}", f"z|{D}"))
    assert held(corpus, "label") == {"x": (C, "c"), "y": (A, "b"), "z": (D, None)}


def test_labels_follow_rows_that_were_numbered_afresh(new_corpus, held, table):
    texts = table("t.csv", "id|text", f"1|{A}", f"2|{B}", f"3|{C}")
    corpus = new_corpus(texts, metadata=pd.DataFrame({"id": [1, 2, 3], "label": list("abc")}))
    corpus.ingest(table("t.csv", "id|text", f"1|{B}", f"2|{C}"))
    assert held(corpus, "label") == {"1": (B, "b"), "2": (C, "c")}


def test_twin_texts_keep_their_labels_or_stop_the_load(new_corpus, held, table):
    texts = table("t.csv", "text|by", f"{A}|x", f"{A}|y", f"{A}|y", f"{B}|z")
    labels = table("labels.csv", "id|label", "t.csv:1|a", "t.csv:2|b", "t.csv:3|c")
    corpus = new_corpus(texts, metadata=labels)
    corpus.ingest(table("t.csv", "text|by", f"{A}|y", f"{A}|y", f"{B}|z", f"{A}|x"))
    assert held(corpus, "label")["t.csv:4"] == (A, "a")
    with pytest.raises(GowdbError, match="cannot be told"):
        corpus.ingest(table("t.csv", "text|by", f"{A}|y", f"{B}|z", f"{A}|x"))


def test_each_months_export_is_kept(new_corpus, held, table, tmp_path):
    corpus = new_corpus(table("jan/export.csv", "text", A, B))
    february = table("feb/export.csv", "text", C, D)
    assert corpus.ingest(february).added == 2
    assert corpus.ingest(february).unchanged == 2
    assert held(corpus) == {
        **{"export.csv:1": A, "export.csv:2": B, "feb/export.csv:1": C, "feb/export.csv:2": D}
    }
    corpus.ingest(tmp_path)
    assert held(corpus, "folder") == held(new_corpus(tmp_path), "folder")
    with pytest.raises(GowdbError, match="has 2 of the 2 texts"):
        new_corpus(february).ingest(table("v2/export.csv", "text", A, C, D))


def test_what_looks_like_an_accident_stops_the_load(new_corpus, held, table):
    rows = [f"Pump {n} fails." for n in range(10)]
    texts = table("t.csv", "text|note", *(f"{row}|" for row in rows))
    corpus = new_corpus(texts)
    with pytest.raises(GowdbError, match="no text in any row"):
        corpus.ingest(texts, text_field="note")
    with pytest.raises(GowdbError, match="next to none of the texts"):
        corpus.ingest(table("t.csv", "text", A, B))
    with pytest.raises(GowdbError, match="cannot be read"):
        corpus.ingest(table("t.csv", "text|note", f"{rows[0]}|a|b", *rows[1:]))
    assert sorted(held(corpus).values()) == rows


@pytest.mark.parametrize("blank", ["", " ", "\u200b"])
def test_a_blanked_text_is_gone(new_corpus, held, table, blank):
    corpus = new_corpus(table("t.csv", "id|text", f"1|{A}", f"2|{B}"))
    report = corpus.ingest(table("t.csv", "id|text", f"1|{blank}", f"2|{B}"))
    assert report.ids["removed"] == ["1"]
    assert held(corpus) == {"2": B}
    assert corpus.concordance("kettles").empty


def test_each_metadata_table_answers_for_its_own_columns(new_corpus, held, table):
    texts = table("t.csv", "id|text|team", f"1|{A}|x", f"2|{B}|y", f"3|{C}|z")
    corpus = new_corpus(texts, metadata=table("m.csv", "id|label", "1|a", "2|b", "3|c"))
    corpus.ingest(texts, metadata=table("n.csv", "id|stars", "1|5", "2|4"))
    corpus.ingest(metadata=table("o.csv", "id|stars", "3|3"))
    table("t.csv", "id|text|team", f"1|{A}|", f"2|{B}|y", f"3|{C}|z")
    corpus.ingest(texts, metadata=table("m.csv", "id|label", "1|", "2|b"))
    assert held(corpus, "team", "label", "stars") == {
        **{"1": (A, None, None, 5), "2": (B, "y", "b", 4), "3": (C, "z", None, 3)}
    }


def test_a_replacement_has_its_own_metadata(new_corpus, held, table):
    labels = table("m.csv", "id|team|label", "1|old|a", "2|old|b")
    corpus = new_corpus(table("t.csv", "id|text", f"1|{A}", f"2|{B}"), metadata=labels)
    corpus.ingest(table("u.csv", "id|text|team", f"1|{C}|new", f"2|{B}|new"), replace=True)
    assert held(corpus, "team", "label") == {"1": (C, "new", None), "2": (B, "new", "b")}


def test_texts_stored_twice_are_named(new_corpus, table):
    corpus = new_corpus(table("t.csv", "id|text", f"1|{A}"))
    report = corpus.ingest(table("u.csv", "id|text", f"x|{A}", f"y|{B}"))
    assert "already stored under other ids: x (as 1)" in repr(report)


def test_like_failures_take_two_lines(new_corpus, table):
    rows = (f"1.23457E+18|Pump {n} fails." for n in range(300))
    report = new_corpus().ingest(table("t.csv", "id|text", *rows))
    assert len(report.failures) == 299
    assert len(report.lines()) == 3
    assert "299 in all" in report.lines()[-1]
