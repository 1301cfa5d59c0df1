"""`topics`: a topic for each document, from the communities of a graph of documents."""

from dataclasses import dataclass, replace

import pandas as pd

from gowdb.analysis.documents import with_fields
from gowdb.analysis.frames import limit
from gowdb.analysis.methods import TOPIC_VIEWS
from gowdb.analysis.narrowing import Choice, excluded_lemmas
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection
from gowdb.analysis.topics import finding, saved
from gowdb.analysis.topics.partition import NONE
from gowdb.analysis.topics.tables import Topics
from gowdb.errors import UsageError, require_choice
from gowdb.messages import log, option

MOST_TOPICS = 1_000


@dataclass(frozen=True)
class Request:
    """Which topics are wanted. The fields are those of `Corpus.topics`."""

    choice: Choice
    count: int | None = None
    split: str | None = None
    fresh: bool = False
    encoder: str | None = None
    exclude: OneOrMore = None

    def __post_init__(self) -> None:
        if self.count is not None and not 1 <= self.count <= MOST_TOPICS:
            raise UsageError(f"Ask for 1 to {MOST_TOPICS:,} topics, not {self.count}.")

    @property
    def needs_new(self) -> bool:
        """Whether it asks for something that the saved topics cannot be."""
        return self.fresh or self.encoder is not None or bool(self.count and not self.split)


@dataclass(frozen=True)
class View:
    """Which table of them."""

    show: str = "topics"
    by: str | None = None
    top: int = 0
    field: OneOrMore = None

    def __post_init__(self) -> None:
        require_choice("view", self.show, TOPIC_VIEWS)
        limit(self.top)
        if self.by and self.show != "topics":
            raise UsageError(f"Choose either {option('by')} or {option('show')}.")


def table(reader: Reader, request: Request, view: View) -> pd.DataFrame:
    """The table that the command prints."""
    selection = request.choice.listed(reader)
    topics, _ = _topics(reader, selection, request, _saved(reader, selection, request))
    return _table(topics, request, view)


def table_to_save(
    reader: Reader, request: Request, view: View, field: str | None, may_replace: bool
) -> pd.DataFrame:
    """Like `table`, and the topics are saved, once it is known that the table can be made."""
    before, selection = reader.corpus.topics, request.choice.listed(reader)
    to_split = _saved(reader, selection, request) if request.split else None
    field = field or (before.field if before else saved.DEFAULT_FIELD)
    if not to_split:
        saved.check_saving(reader, request.choice, field, may_replace=may_replace)
    elif before and field != before.field:
        raise UsageError(f"The parts of a saved topic stay in its field, {before.field!r}.")
    topics, divided = _topics(reader, selection, request, to_split)
    result = _table(topics, request, view)
    if to_split and divided:
        saved.save_split(topics, divided)
    else:
        saved.save(topics, request.choice, field, is_edited=bool(divided))
    return result


def _topics(
    reader: Reader, selection: Selection, request: Request, known: Topics | None
) -> tuple[Topics, int | None]:
    """The `known` topics or else new ones, after any split, and the number of the one split."""
    count = None if request.split else request.count
    topics = known or finding.find(reader, selection, count, request.encoder)
    topics = replace(topics, exclusion=excluded_lemmas(reader, request.exclude))
    if not request.split:
        return topics, None
    topic = finding.number_of(topics.labels, request.split)
    return finding.split(topics, topic, request.count), topic


def _saved(reader: Reader, selection: Selection, request: Request) -> Topics | None:
    """The saved topics, if they were asked for and say something about these documents."""
    if not reader.corpus.topics or request.needs_new:
        return None
    topics = saved.read(reader, selection)
    if len(topics.members) < (1 if request.split or request.choice.is_everything else 2):
        log.info("The saved topics do not tell these documents apart, so these are new ones.")
        return None
    if not request.split:
        log.info("These are the saved topics. To find them anew, add %s.", option("fresh", True))
    if outside := len(selection.documents) - len(topics.numbers):
        log.warning("Left out, as the topics were not saved for them: %d documents.", outside)
    return topics


def _table(topics: Topics, request: Request, view: View) -> pd.DataFrame:
    """After a split, it has only the parts."""
    if (lone := int((topics.numbers == NONE).sum())) and not request.split:
        log.warning("Like no other, and so in no topic: %d documents.", lone)
    if view.by:
        rows = topics.shares(view.by)
    else:
        rows = topics.documents() if view.show == "documents" else topics.overview()
    if request.split:
        rows = rows[rows["topic"].isin(topics.members.keys() - topics.given.keys())]
    if view.by:
        ranks = rows.groupby(rows.columns[0], sort=False)["documents"].rank(
            "first", ascending=False
        )
        rows = rows[ranks <= limit(view.top)]
    elif view.show == "documents":
        rows = rows.groupby("topic", dropna=False).head(limit(view.top))
    else:
        rows = rows.head(limit(view.top))
    return with_fields(topics.space.reader, rows.reset_index(drop=True), view.field)
