"""What a Corpus node records of its saved topics. A document has its topic's label as a field."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Self

from gowdb.errors import GowdbError
from gowdb.messages import either

LIKE_NO_OTHER = "gowdb_like_no_other"
"""Marks a document that was given no topic, so that each load need not try it again."""


@dataclass(frozen=True)
class SavedTopics:
    field: str
    labels: dict[int, str]
    """By the topic's number."""
    where: list[str]
    containing: list[str]
    """With `where`, what chose the documents, and so which later ones join."""
    takes_later: bool
    """False if the documents were chosen by id."""
    by_words: bool
    """Whether they were found with no encoder."""
    is_edited: bool = False
    """Whether the user has renamed, merged or split any."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        labels = {int(number): label for number, label in stored.pop("labels").items()}
        return cls(labels=labels, **stored)

    def labels_of_numbers(self, typed: str) -> list[str]:
        """The labels of topics typed as `3` or `3,5`. None unless each is a topic's number."""
        by_number = {str(number): label for number, label in self.labels.items()}
        numbers = [number.strip() for number in typed.split(",")]
        return [by_number[number] for number in numbers] if by_number.keys() >= {*numbers} else []

    def require_not_among(self, fields: Iterable[str]) -> None:
        """Raise if a load has a field whose values would mix with the topics."""
        if self.field.lower() in map(str.lower, fields):
            forget = either(python="corpus.forget_topics()", cli="gowdb topics --forget")
            raise GowdbError(
                f"Nothing was loaded, because the field {self.field!r} holds the saved topics. "
                f"Rename the column, or first run: {forget}"
            )
