"""Constituency trees as bracketed text: `(S Dogs (VP chase cats))`.

A word is itself the leaf, with no part-of-speech node above it.
"""

import re
from collections.abc import Sequence

from gowdb.text.model import Span

_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-", " ": "_"})
_PIECE = re.compile(r"\([^ ()]*|\)|[^ ()]+")


def to_brackets(spans: Sequence[Span], forms: Sequence[str]) -> str:
    """Write a tree whose spans are in preorder. No spans give the empty string."""
    if not spans:
        return ""
    leaves = [form if form.isalpha() else form.translate(_ESCAPES) for form in forms]
    for start, end, label in reversed(spans):
        leaves[start] = f"({label} {leaves[start]}"
        leaves[end - 1] += ")"
    return " ".join(leaves)


def from_brackets(tree: str) -> list[Span]:
    """Read the spans of a tree, in preorder. Unbalanced brackets raise ValueError."""
    spans: list[Span] = []
    unclosed: list[int] = []
    leaves = 0
    for piece in _PIECE.findall(tree):
        if piece[0] == "(":
            unclosed.append(len(spans))
            spans.append((leaves, leaves, piece[1:]))
        elif piece != ")":
            leaves += 1
        elif unclosed:
            at = unclosed.pop()
            spans[at] = (spans[at][0], leaves, spans[at][2])
        else:
            raise ValueError("a bracket is closed that was never opened")
    if unclosed:
        raise ValueError("a bracket is never closed")
    return spans
