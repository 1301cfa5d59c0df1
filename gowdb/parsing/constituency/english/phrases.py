"""Phrases headed by anything but a verb."""

from gowdb.parsing.constituency.english.labels import AUXILIARIES, PREMODIFIERS, SUBJECTS
from gowdb.parsing.constituency.tree_builder import Growth

_QUANTIFYING = {"quantmod", "advmod", "compound"}
_CLAUSAL = SUBJECTS | AUXILIARIES | {"mark", "advcl", "ccomp", "intj", "cc", "parataxis", "prep"}
_COMPARING = {"than", "as"}


def split_coordination(growth: Growth, right: list[int]) -> tuple[list[int], list[int], list[int]]:
    """Part right dependents into the head's own, its coordination, and those that follow it."""
    relations = growth.relations
    joined = [at for at, each in enumerate(right) if relations[each] in ("cc", "conj")]
    if not joined:
        return right, [], []
    first, end = joined[0], joined[-1] + 1
    return right[:first], right[first:end], right[end:]


def grow_phrase(growth: Growth, head: int, left: list[int], right: list[int], label: str) -> None:
    """Build everything that a noun, an adjective, an adverb or a preposition heads."""
    relations = growth.relations
    # With a subject, a subordinator or the like, the head is the predicate of a verbless clause.
    clause: list[int] = []
    for at, dependent in enumerate(left):
        if relations[dependent] in _CLAUSAL or _is_set_off(growth, dependent):
            left, clause = left[:at], left[at:]
            break
    if label == "NP":
        _noun_phrase(growth, head, left, right)
    else:
        _plain_phrase(growth, head, left, right, label)
    if clause:
        kinds = {relations[each] for each in clause}
        if "mark" in kinds:
            label = "SBAR"
        elif "ccomp" in kinds or kinds & SUBJECTS:
            label = "S"
        elif relations[head] in ("ROOT", "root"):
            label = "FRAG"
        growth.grow(head, clause, label)


def _is_set_off(growth: Growth, dependent: int) -> bool:
    """Whether a left dependent is an adverbial that ends at a comma: "Well, ..."."""
    is_adverbial = growth.relations[dependent] in ("advmod", "npadvmod")
    return is_adverbial and growth.form_after(dependent) == ","


def _noun_phrase(growth: Growth, head: int, left: list[int], right: list[int]) -> None:
    """A flat base phrase up to the noun, with what follows adjoined to it."""
    relations = growth.relations
    label = _noun_label(growth, head, left, right)
    for dependent in left:
        if relations[dependent] == "advmod" and growth.is_word(dependent):
            growth.labels[dependent] = ""
    if not right:
        counts = growth.tags[head] == "CD" and left and relations[left[0]] in _QUANTIFYING
        if counts and label == "NP":  # "about 40" is a quantity, and a noun phrase too
            growth.grow(head, left, "QP")
            left = []
        growth.grow(head, left, label)
        return

    own, others, shared = split_coordination(growth, right)
    is_compound = left and relations[left[0]] == "compound"
    if others and not own and not is_compound and all(map(growth.is_word, others)):
        growth.unbracket(others)  # "the cats and dogs" is one base phrase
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


def _noun_label(growth: Growth, head: int, left: list[int], right: list[int]) -> str:
    """NP, unless the phrase asks, counts or modifies another noun. Empty for no bracket."""
    relation = growth.relations[head]
    if left and growth.is_wh(left[-1]) and growth.relations[left[-1]] in PREMODIFIERS:
        return "WHNP"
    if right and growth.labels[right[0]] == "WHPP":
        return "WHNP"  # "many of which"
    if relation in ("nummod", "quantmod"):
        return "QP"
    if relation in ("compound", "nmod"):
        if right or (left and growth.sentence.forms[head - 1] in ("-", "/")):
            return "NML"
        is_outermost = growth.relations[growth.sentence.heads[head]] != "compound"
        return "NML" if is_outermost and growth.tags[head] == "NNP" else ""
    return "NP"


def _is_in_base(growth: Growth, dependent: int) -> bool:
    """Whether what follows a noun is part of its base phrase, as in "the right to vote"."""
    relation = growth.relations[dependent]
    if relation == "acl":
        return growth.labels[dependent] in ("S", "SBAR")
    if relation == "nummod" and growth.form_before(dependent) == ",":
        growth.labels[dependent] = "NP"  # the year of a date
        return False
    return relation in ("case", "nummod")


def _adjoin(growth: Growth, head: int, modifiers: list[int], label: str) -> None:
    """Modifiers share a bracket around the noun phrase; some start a bracket of their own."""
    relations = growth.relations
    start = 0
    for at in range(1, len(modifiers)):
        relation = relations[modifiers[at]]
        restricts = relation == "relcl" and growth.form_before(modifiers[at]) != ","
        if (restricts or relation == "appos") and relations[modifiers[at - 1]] != "appos":
            growth.grow(head, modifiers[start:at], label)
            start = at
    if modifiers:
        growth.grow(head, modifiers[start:], label)


def _plain_phrase(growth: Growth, head: int, left: list[int], right: list[int], label: str) -> None:
    """One flat phrase around an adjective, an adverb or a preposition."""
    labels = growth.labels
    own, others, shared = split_coordination(growth, right)
    if label == "PP":
        if own and labels[own[0]] == "WHNP":
            label = "WHPP"
        elif own and labels[own[0]] == "PP" and growth.is_word(own[0]):
            labels[own[0]] = ""  # "because of"
    elif left and label in ("ADJP", "ADVP") and growth.is_wh(left[-1]):
        label = "WH" + label
    elif left and growth.tags[left[-1]] == "DT" and growth.relations[head] == "amod":
        label = ""  # "a few"
    if label != "PP":
        growth.unbracket(filter(growth.is_word, left))
        growth.unbracket(each for each in own if labels[each] == "ADVP" and growth.is_word(each))

    if others and not own and all(map(growth.is_word, others)):
        growth.unbracket(others)  # "very cheap and cheerful"
        growth.grow(head, left + right, label)
    elif own and label != "PP" and growth.sentence.lemmas[growth.starts[own[-1]]] in _COMPARING:
        growth.grow(head, left + own[:-1], label)  # "(much bigger) (than ours)"
        growth.grow(head, right[len(own) - 1 :], label)
    else:
        growth.grow(head, left + own, label)
        if others:
            growth.grow(head, others + shared, label)
