"""Phrases from Universal Dependencies, in any language.

Content words are the heads there, so a preposition, an auxiliary or a subordinator is a
dependent that opens a bracket around its head's phrase.
"""

from gowdb.parsing.constituency.tree_builder import TreeBuilder, heads_bottom_up
from gowdb.text.model import Sentence, Span

_PHRASES = {
    **dict.fromkeys(["NOUN", "PROPN", "PRON", "NUM", "SYM", "X"], "NP"),
    "VERB": "VP",
    "AUX": "VP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
    "ADP": "PP",
    "INTJ": "INTJ",
}
_BARE = frozenset(
    {"aux", "case", "cc", "clf", "cop", "det", "mark"}
    | {"amod", "compound", "fixed", "flat", "goeswith", "nummod"}
)
"""A single word in one of these relations is no phrase."""

# The layers of a phrase, from the head outwards.
_CORE, _MODIFIED, _COORDINATED, _PREDICATE, _CLAUSE, _MARKED, _JOINED = range(7)
_LAYERS = {
    **dict.fromkeys(["nmod", "acl", "appos"], _MODIFIED),
    "nmod:poss": _CORE,
    "conj": _COORDINATED,
    **dict.fromkeys(["aux", "cop"], _PREDICATE),
    **dict.fromkeys(["nsubj", "csubj", "expl:subj"], _CLAUSE),
    **dict.fromkeys(["case", "mark"], _MARKED),
    **dict.fromkeys(["cc", "parataxis"], _JOINED),
}


def convert_universal(sentence: Sentence) -> list[Span]:
    """The tree of a sentence whose relations are those of Universal Dependencies."""
    builder = TreeBuilder(sentence)
    relations = [relation.partition(":")[0] for relation in sentence.relations]
    for head, left, right in heads_bottom_up(sentence.heads, sentence.pos):
        label = _PHRASES.get(sentence.pos[head], "X")
        if not left and not right:
            if relations[head] not in _BARE and label != "X":
                builder.labels[head] = label
            continue
        layers: dict[int, list[int]] = {_CORE: []}
        for side in (left, right):
            layer = _CORE
            for dependent in side:
                relation = relations[dependent]
                if relation == "conj" and builder.labels[dependent] in ("S", "SBAR", "PP"):
                    layer = _JOINED
                else:
                    general = _LAYERS.get(relation, _CORE)
                    layer = max(layer, _LAYERS.get(sentence.relations[dependent], general))
                layers.setdefault(layer, []).append(dependent)
        for layer in sorted(layers):
            dependents = layers[layer]
            if layer == _PREDICATE:
                label = "VP"
            elif layer == _CLAUSE:
                label = "S"
            elif layer == _MARKED and sentence.relations[head] == "nmod:poss":
                builder.labels[head] = ""  # the 's belongs to the possessor's own phrase
            elif layer == _MARKED:
                label = "SBAR" if label in ("S", "VP") else "PP"
            elif layer == _JOINED and relations[head] == "conj":
                # The conjunction stands between the conjuncts, in neither.
                builder.unbracket(each for each in dependents if relations[each] == "cc")
                dependents = [each for each in dependents if relations[each] != "cc"]
                if not dependents:
                    continue
            builder.wrap(head, dependents, label)
    return builder.tree()
