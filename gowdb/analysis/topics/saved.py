"""Topics that are kept as a field: saving, reading and editing them, and adding later documents.

Each function that writes takes a reader that holds the corpus's writer.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from gowdb.analysis.filters import Condition
from gowdb.analysis.narrowing import Choice
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection, as_list, select
from gowdb.analysis.topics.finding import number_of
from gowdb.analysis.topics.neighbours import nearest, usual_cosine
from gowdb.analysis.topics.partition import NONE
from gowdb.analysis.topics.tables import Space, Topics
from gowdb.errors import GowdbError, UsageError
from gowdb.messages import command, log, option
from gowdb.metadata import names
from gowdb.metadata.cells import storable
from gowdb.store import catalog
from gowdb.store.topics import LIKE_NO_OTHER, SavedTopics

DEFAULT_FIELD = "topic"
_LONGEST_LABEL = 200


def read(reader: Reader, selection: Selection) -> Topics:
    """The saved topics of those documents that have been given one, or found to have none."""
    numbers = _numbers(reader, selection)
    covered = selection if len(numbers) == len(selection.documents) else selection.only(numbers)
    saved = _required(reader)
    space = Space(reader, covered, saved.by_words)
    return Topics(space, np.array(list(numbers.values()), dtype=np.intp), saved.labels)


def check_saving(reader: Reader, choice: Choice, field: str, *, may_replace: bool) -> None:
    """Raise if saving new topics would lose the user's metadata or their edits."""
    saved = reader.corpus.topics
    if not field.isidentifier() or names.stored(field) != field:
        raise UsageError(f"{field!r} cannot name the field of the topics. Try 'subject'.")
    others = {*reader.fields.names, *reader.corpus.types} - {saved.field if saved else ""}
    if field.lower() in map(str.lower, others):
        raise UsageError(
            f"The documents already have a field {field!r}. Save the topics under another name, "
            f"as with {option('save_as', 'subject')}."
        )
    if not saved:
        return
    conditions = map(Condition.parse, as_list(choice.where))
    if saved.field in (reader.fields.find(condition.field) for condition in conditions):
        raise UsageError(
            "These topics would replace those by which their documents are chosen. "
            f"To divide a saved topic, use {option('split')}."
        )
    if saved.is_edited and not may_replace:
        raise UsageError(
            "The saved topics have been renamed, merged or split. "
            f"To save new ones in their place, add {option('replace', True)}."
        )


def save(topics: Topics, choice: Choice, field: str, *, is_edited: bool) -> None:
    """Keep new topics in place of any that were saved."""
    if not topics.members:
        raise GowdbError("There are no topics to save.")
    saved = SavedTopics(
        field,
        topics.labels,
        as_list(choice.where),
        as_list(choice.containing),
        takes_later=choice.doc is None,
        by_words=topics.space.by_words,
        is_edited=is_edited,
    )
    labels = [saved.labels.get(number) for number in topics.numbers.tolist()]
    by_document = dict(zip(topics.space.selection.documents, labels, strict=True))
    _write(topics.space.reader, saved, by_document, is_new=True)
    log.info("Saved %d topics as the field %r.", len(saved.labels), field)


def save_split(topics: Topics, topic: int) -> None:
    """Keep the parts of a saved topic in its place."""
    reader = topics.space.reader
    saved = _required(reader)
    parts = {number: ids for number, ids in topics.members.items() if number not in saved.labels}
    if sum(map(len, parts.values())) < len(read(reader, select(reader)).members[topic]):
        raise UsageError(f"Only some documents of topic {topic} are chosen. Split all of them.")
    _edit(reader, topics.labels, parts)
    log.info("Saved %d topics in place of topic %d.", len(parts), topic)


def rename(reader: Reader, typed: str, label: str) -> None:
    labels = _required(reader).labels
    topic, label = number_of(labels, typed), storable(" ".join(label.split()))
    if not any(map(str.isalpha, label)) or len(label) > _LONGEST_LABEL:
        raise UsageError(f"A topic's name needs a letter, and at most {_LONGEST_LABEL} characters.")
    for other, its_label in labels.items():
        if other != topic and its_label.lower() == label.lower():
            raise UsageError(f"Topic {other} is already called {its_label!r}. Merge them instead.")
    members = read(reader, select(reader)).members
    _edit(reader, labels | {topic: label}, {topic: members.get(topic, [])})
    log.info("Topic %d is now called %r.", topic, label)


def merge(reader: Reader, typed: list[str]) -> None:
    """Give the documents of several topics to the first of them."""
    labels = _required(reader).labels
    named = list(dict.fromkeys(number_of(labels, each) for each in typed))
    if len(named) < 2:
        raise UsageError("Name two or more topics to merge.")
    kept, *gone = named
    members = read(reader, select(reader)).members
    moved = [id_ for topic in gone for id_ in members.get(topic, [])]
    _edit(reader, {n: label for n, label in labels.items() if n not in gone}, {kept: moved})
    log.info("Merged %d topics into topic %d, %r.", len(named), kept, labels[kept])


def forget(reader: Reader) -> None:
    field = _required(reader).field
    _write(reader, None, {}, is_new=True)
    log.info("The topics are no longer saved, and the field %r has gone.", field)


def waiting(reader: Reader) -> list[str]:
    """The documents that are of the kind whose topics were saved, and have yet to join them."""
    saved = reader.corpus.topics
    if not (saved and saved.takes_later):
        return []
    everything = select(reader)
    lacking = set(everything.documents).difference(_numbers(reader, everything))
    try:
        chosen = (
            Choice(None, saved.where, saved.containing).listed(reader) if lacking else everything
        )
    except UsageError as error:  # a field has gone, or has another type
        log.warning("Later documents cannot join the saved topics. %s", error)
        return []
    return [id_ for id_ in chosen.documents if id_ in lacking]


def join(reader: Reader) -> None:
    """Give each waiting document the topic of its nearest neighbours, who vote by 1 / distance."""
    ids, everything = waiting(reader), select(reader)
    if not ids:
        return
    saved = _required(reader)
    voters = {id_: n for id_, n in _numbers(reader, everything).items() if n != NONE}
    if not voters:
        again = command("topics", save=True)
        log.warning("No document of the saved topics remains. Find them again with: %s", again)
        return
    vectors = Space(reader, everything.only([*voters, *ids]), saved.by_words).vectors
    old, new = vectors[: len(voters)], vectors[len(voters) :]
    rows, neighbours, cosines = nearest(new, old, usual_cosine(old))
    votes = np.zeros((len(ids), max(saved.labels) + 1))
    theirs = np.array(list(voters.values()))[neighbours]
    np.add.at(votes, (rows, theirs), 1 / np.maximum(1 - cosines, 1e-9))
    labels = {
        id_: saved.labels[int(its_votes.argmax())] if its_votes.any() else None
        for id_, its_votes in zip(ids, votes, strict=True)
    }
    _write(reader, saved, labels, is_new=False)
    joined = sum(label is not None for label in labels.values())
    log.info("%s of %s later documents joined the saved topics.", f"{joined:,}", f"{len(ids):,}")


def _numbers(reader: Reader, selection: Selection) -> dict[str, int]:
    """The saved topic, or NONE, of each document that has been considered, in order."""
    saved = _required(reader)
    numbers = {label: number for number, label in saved.labels.items()}
    found: dict[str, int] = {}
    for field in (LIKE_NO_OTHER, saved.field):
        rows = reader.rows("catalog/values", field=field, documents=selection.documents)
        for row in rows:
            found |= dict.fromkeys(row["documents"], numbers.get(row["value"], NONE))
    return {id_: found[id_] for id_ in selection.documents if id_ in found}


def _edit(reader: Reader, labels: dict[int, str], members: Mapping[int, list[str]]) -> None:
    """Store the topics' labels, and give these documents those of their topics."""
    saved = replace(_required(reader), labels=labels, is_edited=True)
    changed = {id_: labels[topic] for topic, ids in members.items() for id_ in ids}
    _write(reader, saved, changed, is_new=False)


def _write(
    reader: Reader, saved: SavedTopics | None, labels: Mapping[str, str | None], *, is_new: bool
) -> None:
    assert reader.writer
    reader.writer.set_topics(saved, labels, is_new=is_new)
    reader.corpus = catalog.get(reader.connection, reader.corpus.name)


def _required(reader: Reader) -> SavedTopics:
    if saved := reader.corpus.topics:
        return saved
    raise UsageError(f"No topics are saved. Save them with: {command('topics', save=True)}")
