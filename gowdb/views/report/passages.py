"""The text that a report embeds, each passage once."""

from collections.abc import Sequence
from typing import NamedTuple

_LONGEST = 600
"""Characters of a passage that is kept whole."""
_CONTEXT = 200
"""Characters kept on each side of the marks in a longer one."""
_READABLE = 130
"""The length of the sentences that make the best examples."""


class Example(NamedTuple):
    """A sentence or two, and the start and end of each stretch to mark, in order."""

    text: str
    marks: Sequence[int]


class Passages:
    """Passages by place: `[text]`, or `[text, document]` where the document is not implied."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, ...], int] = {}

    def quote(self, example: Example, *document: str) -> list[int]:
        """Keep an example's text, and give its reference: `[place, start, end, ...]`."""
        text, marks = _clipped(example)
        return [self._places.setdefault((text, *document), len(self._places)), *marks]

    def __contains__(self, example: Example) -> bool:
        return (example.text,) in self._places

    def all(self) -> list[tuple[str, ...]]:
        return list(self._places)


def awkwardness(text: str) -> int:
    """How far a sentence is from a length that reads well as an example."""
    return abs(len(text) - _READABLE)


def _clipped(example: Example) -> Example:
    text, marks = example
    if len(text) <= _LONGEST:
        return example
    start = text.rfind(" ", 0, max(marks[0] - _CONTEXT, 0)) + 1
    start = max(start, marks[0] - 2 * _CONTEXT)
    space = text.find(" ", marks[-1] + _CONTEXT)
    end = min(space if space >= 0 else len(text), marks[-1] + 2 * _CONTEXT)
    before = "… " if start > 0 else ""
    after = " …" if end < len(text) else ""
    return Example(before + text[start:end] + after, [mark - start + len(before) for mark in marks])
