"""A document in which each phrase of the thesaurus is one token, for the grammar of keyphrases."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from gowdb.graphs.tokens import Tokens

T = TypeVar("T")


def collapsed(tokens: Tokens) -> tuple[Tokens, list[int]]:
    """The shorter table, and the true position at which each of its tokens begins, then the end."""
    if not tokens.stretches:
        return tokens, list(range(len(tokens.forms) + 1))
    begins = np.ones(len(tokens.forms) + 1, bool)
    for stretch in tokens.stretches:
        begins[stretch.start + 1 : stretch.end] = False
    origins = np.flatnonzero(begins).tolist()
    place = begins.cumsum() - 1
    firsts, heads, tagged = origins[:-1], origins[:-1], origins[:-1]
    forms = [tokens.forms[i] for i in firsts]
    for stretch in tokens.stretches:
        at = place[stretch.start]
        heads[at], tagged[at] = stretch.head, stretch.tagged
        text, last = tokens.sentences[tokens.sentence[stretch.start]].text, stretch.end - 1
        end = tokens.starts[last] + len(tokens.forms[last])
        forms[at] = text[tokens.starts[stretch.start] : end]

    sentences = []
    for sentence, first in zip(tokens.sentences, tokens.bounds, strict=False):
        spans = [
            (int(place[first + start] - place[first]), int(place[first + end] - place[first]), name)
            for start, end, name in sentence.spans
            if begins[first + start] and begins[first + end]
        ]
        sentences.append(replace(sentence, spans=spans))
    governors = tokens.head[heads]
    shorter = Tokens(
        sentences=sentences,
        bounds=place[tokens.bounds].tolist(),
        starts=_at(tokens.starts, firsts),
        forms=forms,
        lemmas=_at(tokens.lemmas, heads),
        pos=_at(tokens.pos, tagged),
        tags=_at(tokens.tags, tagged),
        relations=_at(tokens.relations, heads),
        keys=_at(tokens.keys, heads),
        spellings=_at(tokens.spellings, heads),
        mid_sentence=_at(tokens.mid_sentence, heads),
        vocabulary=tokens.vocabulary,
        word=tokens.word[heads],
        sentence=tokens.sentence[heads],
        head=np.where(governors < 0, -1, place[governors]),
        stretches=[],
    )
    return shorter, origins


def _at(column: list[T], positions: list[int]) -> list[T]:
    return [column[i] for i in positions]
