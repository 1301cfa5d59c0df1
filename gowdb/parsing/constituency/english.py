"""Penn Treebank phrases from the dependencies and tags of spaCy's English models."""

from gowdb.model import Sentence, Span
from gowdb.parsing.constituency.growth import Growth, families

_PHRASES = {
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"], "VP"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "ADJP"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "ADVP"),
    **dict.fromkeys(["IN", "TO"], "PP"),
    **dict.fromkeys(["WDT", "WP", "WP$"], "WHNP"),
    "WRB": "WHADVP",
    "RP": "PRT",
    "UH": "INTJ",
}
_BARE = frozenset(
    "amod aux auxpass case cc compound det mark neg nmod nummod poss preconj predet punct quantmod".split()
)
_SUBJECTS = frozenset(["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"])
_AUXILIARIES = frozenset(["aux", "auxpass"])


def convert_english(sentence: Sentence) -> list[Span]:
    """The tree of a sentence that has spaCy's English labels."""
    growth = Growth(sentence)
    tags, relations = sentence.tags, sentence.relations
    for head, left, right in families(sentence):
        if not left and not right and relations[head] in _BARE:
            continue
        label = _PHRASES.get(tags[head], "NP")
        if label == "VP":
            growth.grow(head, right, "VP")
            rest = []
            for dependent in left:
                rest.append(dependent)
                if relations[dependent] in _AUXILIARIES:
                    growth.grow(head, rest, "VP")
                    rest = []
                elif relations[dependent] == "mark":
                    growth.grow(head, rest[:-1], "S")
                    growth.grow(head, [dependent], "SBAR")
                    rest = []
            if rest or growth.labels[head] == "VP":
                growth.grow(head, rest, "S")
        elif label == "NP" and right:
            growth.grow(head, left, label)
            growth.grow(head, right, label)
        else:
            growth.grow(head, left + right, label)
    return growth.tree()


_RELATIONS = frozenset(
    """ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
    csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass
    nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp
    """.split()
)
_WORD_TAGS = frozenset([*_PHRASES, "NN", "NNS", "NNP", "NNPS", "PRP", "DT", "CD"])


def has_english_labels(sentence: Sentence) -> bool:
    """Whether the sentence has Penn tags, and only relations that spaCy's English models give."""
    return _RELATIONS.issuperset(sentence.relations) and not _WORD_TAGS.isdisjoint(sentence.tags)
