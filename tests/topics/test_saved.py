"""Saved topics: a field like any other, which people can edit and later documents join."""

import shutil
from pathlib import Path

import pytest

from gowdb import GowdbError, UsageError
from gowdb.parsing import encoder_files
from gowdb.store.writer import Writer
from tests.topics.conftest import FEW, groups

LATER = [
    {"id": "late", "text": "The courier still has not brought my parcel.", "desk": "delivery"},
    {"id": "locked", "text": "My password does not let me log in.", "desk": "account"},
]


class Interrupted(Exception):
    pass


def field(corpus, name="topic"):
    return corpus.documents().set_index("document")[name]


def label_of(corpus, desk):
    [label] = set(field(corpus)[FEW["id"][FEW["desk"] == desk]])
    return label


def test_saved_topics_are_a_field_of_every_command(few, cli, cli_rows, tmp_path):
    found = few.topics(save=True)
    assert few.topics().equals(found)
    assert field(few).value_counts().to_dict() == dict(found[["label", "documents"]].to_numpy())
    label, count = found["label"][0], found["documents"][0]
    for typed in (label, "1"):
        assert (
            len(cli_rows("documents", "--corpus", few.name, "--where", f"topic={typed}")) == count
        )
    assert len(few.documents(where="topic!=2,3")) == count
    uses = few.trend("parcel", by="topic").set_index("topic")["count"]
    assert uses[label] == uses.sum() == FEW["text"].str.count("parcel").sum()
    cli("report", "--corpus", few.name, "--by", "topic", "-o", tmp_path / "report.html")
    assert label in (tmp_path / "report.html").read_text("utf-8").replace("\\/", "/")


def test_renaming_merging_splitting_and_forgetting(few, cli):
    few.topics(save=True)
    name = "@Lost, 'late' </b> $x"
    cli("topics", "--corpus", few.name, "--rename", 1, name)
    assert len(few.documents(where=f"topic={name}")) == 18
    cli("topics", "--corpus", few.name, "--merge", "1,3")
    table = few.topics()
    assert table[["topic", "documents"]].to_numpy().tolist() == [[1, 30], [2, 16]]
    assert (field(few) == name).sum() == 30 and table["label"][0] == name

    assert len(few.topics(split=name, count=2)) == 2
    assert few.topics().equals(table)
    with pytest.raises(UsageError, match="Only some documents"):
        few.topics(split=1, where="channel=chat", save=True)
    parts = few.topics(split=1, count=2, save=True)
    assert parts["topic"].tolist() == [3, 4]
    assert set(field(few)) == {*parts["label"], table["label"][1]}
    assert groups(few.documents()) == groups(FEW, "desk")

    with pytest.raises(UsageError, match="replace=True"):
        few.topics(count=2, save=True)
    assert len(few.topics(count=2, save=True, replace=True)) == field(few).nunique() == 2
    cli("topics", "--corpus", few.name, "--forget")
    assert "topic" not in few.documents()


def test_edits_that_cannot_work_change_nothing(few, cli):
    with pytest.raises(UsageError, match="No topics are saved"):
        few.rename_topic(1, "Parcels")
    before = few.topics(save=True)
    for attempt, message in [
        (lambda: few.rename_topic(1, before["label"][1].upper()), "already called"),
        (lambda: few.rename_topic(1, "2"), "needs a letter"),
        (lambda: few.merge_topics([1, 9]), "no topic '9'"),
        (lambda: few.merge_topics([1, 1]), "two or more"),
        (lambda: few.topics(where="topic=1", save=True), "use `split`"),
        (lambda: few.topics(save_as="Desk"), "already have a field"),
        (lambda: few.topics(save_as="id"), "cannot name"),
        (lambda: few.topics(count=2, save=True, by="nothing"), "no field"),
        (lambda: few.topics(count=2, save=True, field="nothing"), "no field"),
    ]:
        with pytest.raises(UsageError, match=message):
            attempt()
    assert "alone" in cli("topics", "--corpus", few.name, "--forget", "--top", 1, status=2).stderr
    assert few.topics().equals(before)


def test_the_users_own_column_is_never_mixed_with_topics(new_corpus):
    corpus = new_corpus(FEW.rename(columns={"desk": "topic"}), constituency="none")
    with pytest.raises(UsageError, match="save_as"):
        corpus.topics(save=True)
    corpus.topics(save_as="subject")
    with pytest.raises(GowdbError, match="holds the saved topics"):
        corpus.ingest([{"id": "new", "text": "A new text.", "subject": "mine"}])
    assert field(corpus).to_dict() == dict(FEW[["id", "desk"]].to_numpy())
    corpus.topics(save_as="matter")
    assert {"matter", "subject"} & set(corpus.documents()) == {"matter"}


@pytest.mark.parametrize("encoder", [None, "none"])
def test_later_and_changed_documents_join_and_nothing_else_moves(few, encoder):
    few.topics(save=True, count=3, encoder=encoder)
    before = field(few)
    parcel, login = (before[FEW["id"][FEW["desk"] == d]].mode()[0] for d in ("delivery", "account"))
    few.ingest(LATER)
    few.rebuild(window=2)
    few.ingest(FEW.assign(channel="post"), replace=True)
    assert field(few).to_dict() == before.to_dict() | {"late": parcel, "locked": login}
    few.ingest([LATER[1] | {"id": "late"}], replace=True)
    assert field(few)["late"] == login
    few.ingest([{"id": "odd", "text": "Photosynthesis in Antarctic lichens."}])
    assert field(few).isna().to_dict() == {id_: id_ == "odd" for id_ in field(few).index}
    assert few.topics()["share"].sum() == pytest.approx(48 / 49)


def test_only_documents_of_the_saved_kind_join(few, caplog):
    few.topics(where="desk!=account", count=2, save=True)
    few.ingest(LATER)
    assert field(few)[["late", "locked"]].isna().tolist() == [False, True]
    assert few.topics()["share"].tolist() == pytest.approx([19 / 31, 12 / 31])
    assert "not saved for them: 17 documents" in caplog.text
    assert few.topics(where="desk=account")["documents"].sum() == 17


def test_an_interruption_leaves_the_old_topics_and_the_next_question_finishes(few, monkeypatch):
    before, step = few.topics(save=True), Writer._step

    def failing(writer, transaction, name, **parameters):
        if name == "update" and "topic" in parameters["documents"][0]["set"]:
            raise Interrupted
        return step(writer, transaction, name, **parameters)

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "_step", failing)
        with pytest.raises(Interrupted):
            few.topics(count=2, save=True)
        assert few.topics().equals(before)
        with pytest.raises(Interrupted):
            few.ingest(LATER)
    assert few.topics()["documents"].tolist() == [19, 17, 12]
    assert field(few)["late"] == label_of(few, "delivery")


def test_with_every_text_changed_there_is_nothing_to_join(few, caplog):
    few.topics(save=True)
    few.ingest(FEW.assign(text=FEW["text"] + " Thanks."), replace=True)
    assert "No document of the saved topics remains" in caplog.text
    assert few.topics()["documents"].sum() == len(FEW)


def test_a_load_succeeds_without_its_encoder_and_joins_once_that_is_back(few, tmp_path, caplog):
    files = encoder_files.find()
    shutil.copy(files.tokenizer, tmp_path)
    weights = Path(shutil.copy(files.weights, tmp_path / "mine.onnx"))
    few.topics(encoder=weights, save=True)
    weights.rename(tmp_path / "away")
    assert few.ingest(LATER).added == 2
    assert "yet to join" in caplog.text and field(few).isna().sum() == 2
    (tmp_path / "away").rename(weights)
    assert few.topics()["documents"].sum() == len(FEW) + 2
