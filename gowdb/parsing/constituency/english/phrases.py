"""Phrases headed by anything but a verb."""

from gowdb.parsing.constituency.english.labels import PHRASES, PREMODIFIERS
from gowdb.parsing.constituency.growth import Growth


def split_coordination(growth: Growth, right: list[int]) -> tuple[list[int], list[int], list[int]]:
    """Part right dependents into the head's own, its coordination, and those that follow it."""
    relations = growth.relations
    joined = [at for at, each in enumerate(right) if relations[each] in ("cc", "conj")]
    if not joined:
        return right, [], []
    first, end = joined[0], joined[-1] + 1
    return right[:first], right[first:end], right[end:]


def coordinate(growth: Growth, head: int, others: list[int], label: str) -> None:
    """Join the head's phrase to its conjuncts. Single words are joined with no brackets each."""
    if growth.is_word(head) and all(map(growth.is_word, others)):
        for token in (head, *others):
            growth.labels[token] = ""
    growth.grow(head, others, label)


def grow_noun_phrase(growth: Growth, head: int, left: list[int], right: list[int]) -> None:
    """A flat base phrase up to the noun, with what follows adjoined to it."""
    relations, labels, tags = growth.relations, growth.labels, growth.tags
    relation = relations[head]
    label = "NP"
    if left and growth.is_wh(left[-1]) and relations[left[-1]] in PREMODIFIERS:
        label = "WHNP"
    elif relation in ("nummod", "quantmod"):
        label = "QP"
    elif relation in ("compound", "nmod"):
        label = "NML" if right or tags[head] == "NNP" else ""
    for dependent in left:
        if relations[dependent] == "advmod" and growth.is_word(dependent):
            labels[dependent] = ""
    if not right:
        if tags[head] == "CD" and label == "NP" and relations[left[0]] in _QUANTIFYING:
            growth.grow(head, left, "QP")
            left = []
        growth.grow(head, left, label)
        return

    own, others, shared = split_coordination(growth, right)
    if others and not own and all(map(growth.is_word, others)):
        # "the cats and dogs" is one base phrase.
        for token in others:
            labels[token] = ""
        growth.grow(head, left + others, label)
    else:
        inside = 0
        while inside < len(own) and _is_in_base(growth, own[inside]):
            inside += 1
        growth.grow(head, left + own[:inside], label)
        _adjoin(growth, head, own[inside:], label)
        if others:
            growth.grow(head, others, label)
    _adjoin(growth, head, shared, label)


_QUANTIFYING = ("quantmod", "advmod", "compound")


def _is_in_base(growth: Growth, dependent: int) -> bool:
    """Whether what follows a noun is part of its base phrase, as in "the right to vote"."""
    relation = growth.relations[dependent]
    if relation == "acl":
        return growth.labels[dependent] in ("S", "SBAR")
    return relation in ("case", "nummod")


def _adjoin(growth: Growth, head: int, modifiers: list[int], label: str) -> None:
    """Modifiers share a bracket around the noun phrase; an apposition starts another."""
    relations = growth.relations
    start = 0
    for at in range(1, len(modifiers)):
        if relations[modifiers[at]] == "appos" and relations[modifiers[at - 1]] != "appos":
            growth.grow(head, modifiers[start:at], label)
            start = at
    if modifiers:
        growth.grow(head, modifiers[start:], label)


def grow_phrase(growth: Growth, head: int, left: list[int], right: list[int], label: str) -> None:
    """One flat phrase around an adjective, an adverb or a preposition."""
    relations, labels = growth.relations, growth.labels
    own, others, shared = split_coordination(growth, right)
    if label == "PP":
        if own and labels[own[0]] == "WHNP":
            label = "WHPP"
        if own and relations[own[0]] == "pcomp" and growth.is_word(own[0]):
            if PHRASES.get(growth.tags[own[0]]) == "PP":
                labels[own[0]] = ""
    elif left and label[0] != "W" and growth.is_wh(left[-1]):
        label = "WH" + label
    for dependent in left:
        if growth.is_word(dependent):
            labels[dependent] = ""
    growth.grow(head, left + own, label)
    if others:
        coordinate(growth, head, others, label)
        if shared:
            growth.widen(head, shared, label)
