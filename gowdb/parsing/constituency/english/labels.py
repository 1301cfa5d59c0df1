"""The tags and relations of spaCy's English models, and the phrases they stand for."""

from gowdb.text.model import ROOT_RELATIONS, Sentence

PHRASES = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS", "PRP", "DT", "CD"], "NP"),
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"], "VP"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "ADJP"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "ADVP"),
    **dict.fromkeys(["IN", "TO"], "PP"),
    **dict.fromkeys(["WDT", "WP", "WP$"], "WHNP"),
    "WRB": "WHADVP",
    "RP": "PRT",
    "UH": "INTJ",
    "LS": "LST",
}
"""The phrase that a word heads, by its tag."""

FINITE = {"VBD", "VBP", "VBZ", "MD"}

SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
AUXILIARIES = {"aux", "auxpass"}
NOMINALS = {"nsubj", "nsubjpass", "expl", "dobj", "pobj", "attr", "appos", "npadvmod"}
PREMODIFIERS = {"amod", "compound", "det", "nmod", "nummod", "poss", "predet", "quantmod"}
BARE = AUXILIARIES | PREMODIFIERS | {"case", "cc", "mark", "neg", "preconj", "punct"}
"""A single word in one of these relations is no phrase."""

RELATIONS = (
    SUBJECTS
    | NOMINALS
    | BARE
    | ROOT_RELATIONS
    | {"acl", "advcl", "ccomp", "parataxis", "pcomp", "relcl", "xcomp"}
    | {"acomp", "advmod", "agent", "conj", "dative", "dep", "intj", "meta", "oprd", "prep", "prt"}
)


def has_english_labels(sentence: Sentence) -> bool:
    """Whether the sentence has Penn tags, and only relations that spaCy's English models give."""
    return RELATIONS.issuperset(sentence.relations) and not PHRASES.keys().isdisjoint(sentence.tags)
