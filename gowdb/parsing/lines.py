"""Tell the line ends that end a sentence from those that only wrap it."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

_WIDEST_WRAPPED = 200
_USUAL_WIDTH = 50
"""Characters. Text is taken to wrap at fewer only if its lines run on in lower case."""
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
    is_list = len(lines) > 2 and not is_dialogue and _is_list(lines, runs_on, connectives)
    if sum(runs_on[1:]) < len(lines) / 3:
        width = max(width, _USUAL_WIDTH)
    start = 0
    for i, (last, line) in enumerate(pairwise(lines), 1):
        if is_dialogue and turns[i]:
            ends = True
        elif max(len(last), len(line)) > _WIDEST_WRAPPED:
            ends = line.lstrip('"“')[:1].isupper()
        elif _is_unfinished(last, connectives):
            ends = False
        else:
            filled = len(last) + 1 + len(line.split(maxsplit=1)[0])
            ends = is_list or (not runs_on[i] and filled < _FULL * min(width, 80))
        if ends:
            yield lines[start:i]
            start = i
    yield lines[start:]


def _is_unfinished(line: str, connectives: Container[str]) -> bool:
    word = line.rsplit(maxsplit=1)[-1]
    return word.endswith((",", "&")) or (word.lower() in connectives and word != "A")


def _is_list(lines: list[str], runs_on: list[bool], connectives: Container[str]) -> bool:
    """Whether each line is an item: all open with a capital, or all are short and unpunctuated."""
    if any(_is_unfinished(line, connectives) for line in lines):
        return False
    if not any(runs_on):
        return not all(map(str.isupper, lines))
    return max(map(len, lines)) < _USUAL_WIDTH and not any(map(_SENTENCE_MARK.search, lines))
