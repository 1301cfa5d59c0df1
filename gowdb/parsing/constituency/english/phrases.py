"""Phrases headed by anything but a verb."""

from gowdb.parsing.constituency.english.labels import AUXILIARIES, PREMODIFIERS, SUBJECTS
from gowdb.parsing.constituency.tree_builder import TreeBuilder
from gowdb.text.model import ROOT_RELATIONS

_QUANTIFYING = {"quantmod", "advmod", "compound"}
_CLAUSAL = SUBJECTS | AUXILIARIES | {"mark", "advcl", "ccomp", "intj", "cc", "parataxis", "prep"}
_COMPARING = {"than", "as"}


def split_coordination(
    builder: TreeBuilder, right: list[int]
) -> tuple[list[int], list[int], list[int]]:
    """Split right dependents into the head's own, its coordination, and those that follow it."""
    relations = builder.relations
    coordinated = [at for at, each in enumerate(right) if relations[each] in ("cc", "conj")]
    if not coordinated:
        return right, [], []
    first, end = coordinated[0], coordinated[-1] + 1
    return right[:first], right[first:end], right[end:]


def build_phrase(
    builder: TreeBuilder, head: int, left: list[int], right: list[int], label: str
) -> None:
    """Build everything that a noun, an adjective, an adverb or a preposition heads."""
    relations = builder.relations
    # With a subject, a subordinator or the like, the head is the predicate of a verbless clause.
    clause: list[int] = []
    for at, dependent in enumerate(left):
        if relations[dependent] in _CLAUSAL or _is_set_off(builder, dependent):
            left, clause = left[:at], left[at:]
            break
    if label == "NP":
        _noun_phrase(builder, head, left, right)
    else:
        _plain_phrase(builder, head, left, right, label)
    if clause:
        kinds = {relations[each] for each in clause}
        if "mark" in kinds:
            label = "SBAR"
        elif "ccomp" in kinds or kinds & SUBJECTS:
            label = "S"
        elif relations[head] in ROOT_RELATIONS:
            label = "FRAG"
        builder.wrap(head, clause, label)


def _is_set_off(builder: TreeBuilder, dependent: int) -> bool:
    """Whether a left dependent is an adverbial that ends at a comma: "Well, ..."."""
    is_adverbial = builder.relations[dependent] in ("advmod", "npadvmod")
    return is_adverbial and builder.form_after(dependent) == ","


def _noun_phrase(builder: TreeBuilder, head: int, left: list[int], right: list[int]) -> None:
    """A flat base phrase up to the noun, with what follows adjoined to it."""
    relations = builder.relations
    label = _noun_label(builder, head, left, right)
    for dependent in left:
        if relations[dependent] == "advmod" and builder.is_word(dependent):
            builder.labels[dependent] = ""
    if not right:
        counts = builder.tags[head] == "CD" and left and relations[left[0]] in _QUANTIFYING
        if counts and label == "NP":  # "about 40" is a quantity, and a noun phrase too
            builder.wrap(head, left, "QP")
            left = []
        builder.wrap(head, left, label)
        return

    own, others, shared = split_coordination(builder, right)
    is_compound = left and relations[left[0]] == "compound"
    if others and not own and not is_compound and all(map(builder.is_word, others)):
        builder.unbracket(others)  # "the cats and dogs" is one base phrase
        builder.wrap(head, left + others, label)
    else:
        inside = 0
        while inside < len(own) and _is_in_base(builder, own[inside]):
            inside += 1
        builder.wrap(head, left + own[:inside], label)
        _adjoin(builder, head, own[inside:], label)
        if others:
            builder.wrap(head, others, label)
    _adjoin(builder, head, shared, label)


def _noun_label(builder: TreeBuilder, head: int, left: list[int], right: list[int]) -> str:
    """NP, unless the phrase asks, counts or modifies another noun. Empty for no bracket."""
    relation = builder.relations[head]
    if left and builder.is_wh(left[-1]) and builder.relations[left[-1]] in PREMODIFIERS:
        return "WHNP"
    if right and builder.labels[right[0]] == "WHPP":
        return "WHNP"  # "many of which"
    if relation in ("nummod", "quantmod"):
        return "QP"
    if relation in ("compound", "nmod"):
        if right or (left and builder.sentence.forms[head - 1] in ("-", "/")):
            return "NML"
        is_outermost = builder.relations[builder.sentence.heads[head]] != "compound"
        return "NML" if is_outermost and builder.tags[head] == "NNP" else ""
    return "NP"


def _is_in_base(builder: TreeBuilder, dependent: int) -> bool:
    """Whether what follows a noun is part of its base phrase, as in "the right to vote"."""
    relation = builder.relations[dependent]
    if relation == "acl":
        return builder.labels[dependent] in ("S", "SBAR")
    if relation == "nummod" and builder.form_before(dependent) == ",":
        builder.labels[dependent] = "NP"  # the year of a date
        return False
    return relation in ("case", "nummod")


def _adjoin(builder: TreeBuilder, head: int, modifiers: list[int], label: str) -> None:
    """Modifiers share a bracket around the noun phrase; some start a bracket of their own."""
    relations = builder.relations
    start = 0
    for at in range(1, len(modifiers)):
        relation = relations[modifiers[at]]
        restricts = relation == "relcl" and builder.form_before(modifiers[at]) != ","
        if (restricts or relation == "appos") and relations[modifiers[at - 1]] != "appos":
            builder.wrap(head, modifiers[start:at], label)
            start = at
    if modifiers:
        builder.wrap(head, modifiers[start:], label)


def _plain_phrase(
    builder: TreeBuilder, head: int, left: list[int], right: list[int], label: str
) -> None:
    """One flat phrase around an adjective, an adverb or a preposition."""
    labels = builder.labels
    own, others, shared = split_coordination(builder, right)
    if label == "PP":
        if own and labels[own[0]] == "WHNP":
            label = "WHPP"
        elif own and labels[own[0]] == "PP" and builder.is_word(own[0]):
            labels[own[0]] = ""  # "because of"
    elif left and label in ("ADJP", "ADVP") and builder.is_wh(left[-1]):
        label = "WH" + label
    elif left and builder.tags[left[-1]] == "DT" and builder.relations[head] == "amod":
        label = ""  # "a few"
    if label != "PP":
        builder.unbracket(filter(builder.is_word, left))
        builder.unbracket(each for each in own if labels[each] == "ADVP" and builder.is_word(each))

    if others and not own and all(map(builder.is_word, others)):
        builder.unbracket(others)  # "very cheap and cheerful"
        builder.wrap(head, left + right, label)
    elif own and label != "PP" and builder.sentence.lemmas[builder.starts[own[-1]]] in _COMPARING:
        builder.wrap(head, left + own[:-1], label)  # "(much bigger) (than ours)"
        builder.wrap(head, right[len(own) - 1 :], label)
    else:
        builder.wrap(head, left + own, label)
        if others:
            builder.wrap(head, others + shared, label)
