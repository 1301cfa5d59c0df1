"""Tell the line ends that end a sentence from those that only wrap it."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

_WIDEST_WRAPPED = 200
_WIDEST_USUAL = 80
_NARROWEST_USUAL = 50
"""Characters. Text is taken to wrap at fewer only if its lines are all full, or run on."""
_NARROWEST_WRAPPED = 25
_FULL = 0.8
"""The share of the width that a wrapped line fills, with the word that did not fit on it."""
_TURN = re.compile(r"(?:[\[(]?[\d:./, -]{4,22}[\])]? ?)?[^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,2}: ")
_SENTENCE_MARK = re.compile(r"[.!?;,]")


def unwrapped(lines: list[str], connectives: Container[str]) -> Iterator[list[str]]:
    """The lines of a block, in runs that are one paragraph each.

    A run ends before a speaker's turn, and before a capital if the line was not full. It never
    ends on a comma or on one of the `connectives`, such as *of*.
    """
    lines = [line for line in map(str.strip, lines) if line]
    if len(lines) < 2:
        yield lines
        return
    turns = [bool(_TURN.match(line)) and not line[0].islower() for line in lines]
    is_dialogue = sum(turns) > 1
    runs_on = [line.lstrip('"“(')[:1].islower() for line in lines]
    width = max(map(len, lines))
    filled = [len(last) + 1 + len(line.split(maxsplit=1)[0]) for last, line in pairwise(lines)]
    is_prose = (
        len(lines) > 2
        and min(filled) > width >= _NARROWEST_WRAPPED
        and any(map(_SENTENCE_MARK.search, lines))
    )
    is_list = not (is_prose or is_dialogue) and _is_list(lines, runs_on, connectives)
    if not is_prose and sum(runs_on[1:]) < len(lines) / 3:
        width = max(width, _NARROWEST_USUAL)
    start = 0
    for i, (last, line) in enumerate(pairwise(lines), 1):
        if is_dialogue and turns[i]:
            ends = True
        elif max(len(last), len(line)) > _WIDEST_WRAPPED:
            ends = line.lstrip('"“')[:1].isupper()
        elif _is_unfinished(last, connectives):
            ends = False
        else:
            ends = is_list or (not runs_on[i] and filled[i - 1] < _FULL * min(width, _WIDEST_USUAL))
        if ends:
            yield lines[start:i]
            start = i
    yield lines[start:]


def _is_unfinished(line: str, connectives: Container[str]) -> bool:
    word = line.rsplit(maxsplit=1)[-1]
    return word.endswith((",", "&")) or (word.lower() in connectives and word != "A")


def _is_list(lines: list[str], runs_on: list[bool], connectives: Container[str]) -> bool:
    """Whether each line is an item: all open with a capital, or all are short and unpunctuated."""
    if len(lines) < 3 or any(_is_unfinished(line, connectives) for line in lines):
        return False
    if not any(runs_on):
        return not all(map(str.isupper, lines))
    return max(map(len, lines)) < _NARROWEST_USUAL and not any(map(_SENTENCE_MARK.search, lines))
