"""Penn Treebank phrases from the dependencies and tags of spaCy's English models.

The rules follow Xia and Palmer (2001): a head projects a phrase, and takes in its dependents
from the nearest outwards. Verbs are in `clauses`, and every other head is in `phrases`.
"""

from gowdb.parsing.constituency.english.clauses import Clauses
from gowdb.parsing.constituency.english.labels import BARE, NOMINALS, PHRASES
from gowdb.parsing.constituency.english.phrases import build_phrase
from gowdb.parsing.constituency.tree_builder import TreeBuilder, heads_bottom_up
from gowdb.text.model import Sentence, Span

_BY_RELATION = {
    **dict.fromkeys(NOMINALS, "NP"),
    "prep": "PP",
    "agent": "PP",
    "cc": "CONJP",
    "preconj": "CONJP",
    "prt": "PRT",
    "advmod": "ADVP",
    "acomp": "ADJP",
    "amod": "ADJP",
}
"""Where the relation tells the phrase better than the tag does."""


def convert_english(sentence: Sentence) -> list[Span]:
    """The tree of a sentence that has spaCy's English labels."""
    builder = TreeBuilder(sentence)
    clauses = Clauses(builder)
    relations, labels = sentence.relations, builder.labels
    for head, left, right in heads_bottom_up(_flatten_coordination(sentence), sentence.pos):
        relation = relations[head]
        if right and relations[right[-1]] == "cc" and not labels[right[-1]]:
            right.pop()  # a conjunction whose conjunct went elsewhere
        alone = not left and not right
        if alone and relation in BARE:
            if relation == "amod" and head > sentence.heads[head]:
                labels[head] = "ADJP"  # "a door ajar"
            elif sentence.lemmas[head] == "never":
                labels[head] = "ADVP"
            continue
        label = _category(sentence, head, left, right)
        if label == "VP":
            clauses.build(head, left, right)
        elif alone:
            labels[head] = label
        else:
            build_phrase(builder, head, left, right, label)
        if relation == "oprd" and labels[head] != "S":
            builder.wrap(head, [], "S")  # "called (S Rex)" is a clause with an unspoken subject
        if builder.parentheses:
            builder.enclose(head)
    return builder.tree()


def _category(sentence: Sentence, head: int, left: list[int], right: list[int]) -> str:
    """The kind of phrase that a word heads. The relation mostly outweighs the tag."""
    relations, relation = sentence.relations, sentence.relations[head]
    label = PHRASES.get(sentence.tags[head], "NP")
    if label == "VP" and relation == "pcomp" and not left and not right:
        return "NP"  # "a way of knowing"
    if label == "ADJP" and left and relations[left[-1]] == "det" and relation != "amod":
        return "NP"  # "the poor"
    if label == "PP" and relation == "xcomp":
        return "VP"  # "if you want to"
    if label == "NP" and relation in ("prep", "advmod"):
        return "NP"  # "go home"
    if sentence.forms[head] == "that" and relation in NOMINALS:
        governor = sentence.heads[head]
        if head < governor and relations[governor] == "relcl":
            return "WHNP"  # whatever its tag
    if label[0] != "W":
        label = _BY_RELATION.get(relation, label)
    if right and relations[right[0]] in ("dobj", "prt") and label != "PP":
        return "VP"
    return label


def _flatten_coordination(sentence: Sentence) -> list[int]:
    """The heads, with conjuncts and conjunctions on the first conjunct: spaCy chains them."""
    relations = sentence.relations
    if "conj" not in relations:
        return sentence.heads
    heads = sentence.heads.copy()
    for token, head in enumerate(heads):
        if 0 <= head < token and relations[head] == "conj" and relations[token] in ("cc", "conj"):
            heads[token] = heads[head]
    return heads
