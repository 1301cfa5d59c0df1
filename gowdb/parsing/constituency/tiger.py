"""Phrases from the TIGER labels of spaCy's German models.

They are put into the terms of Universal Dependencies, whose rules then make the tree. Prepositions
and auxiliaries stay heads, as TIGER has them, and so open the phrases of their complements.
"""

from dataclasses import replace

from gowdb.parsing.constituency.universal import convert_universal
from gowdb.text.model import ROOT_RELATIONS, Sentence, Span

_UNIVERSAL = {
    **dict.fromkeys(["sb", "sp", "ep", "ph"], "nsubj"),
    **dict.fromkeys(["ag", "pg", "mnr"], "nmod"),
    **dict.fromkeys(["rc", "re"], "acl"),
    **dict.fromkeys(["oa", "oa2", "oc", "og", "op", "da", "pd", "cvc", "sbp"], "obj"),
    **dict.fromkeys(["mo", "ams", "cc", "rs", "dm", "vo"], "obl"),
    **dict.fromkeys(["pnc", "nmc", "uc", "adc", "avc", "svp", "ac", "pm", "ng"], "fixed"),
    **dict.fromkeys(["cd", "ju"], "cc"),
    "app": "appos",
    "cj": "conj",
    "cm": "case",
    "cp": "mark",
    "nk": "amod",
    "par": "parataxis",
}
_SHARED = ROOT_RELATIONS | {"dep", "punct", "cc"}
"""Labels that other schemes have too."""
_LABELS = _SHARED | _UNIVERSAL.keys()
_NOUNS = ("NOUN", "PROPN", "PRON")
_OUTSIDE_THE_CLAUSE = ("cc", "conj", "mark", "parataxis")


def has_tiger_labels(sentence: Sentence) -> bool:
    """Whether the sentence has only TIGER's relations, and some that are TIGER's alone."""
    return _LABELS.issuperset(sentence.relations) and not _SHARED.issuperset(sentence.relations)


def convert_tiger(sentence: Sentence) -> list[Span]:
    """The tree of a sentence whose relations are TIGER's."""
    labels, heads = sentence.relations, sentence.heads.copy()
    relations = [_UNIVERSAL.get(label, label) for label in labels]
    for token, head in enumerate(sentence.heads):
        if head < 0:
            continue
        if labels[token] == "cj" and labels[head] == "cd" and heads[head] >= 0:
            heads[token], heads[head] = heads[head], token  # TIGER chains A, und, B
        elif labels[token] == "nk" and sentence.pos[token] in _NOUNS:
            relations[token] = "obj" if sentence.pos[head] == "ADP" else "flat"
        elif labels[token] == "oc" and sentence.pos[head] in _NOUNS:
            relations[token] = "acl"
    # A verb before its subject is separated from its objects, so there is no verb phrase.
    inverted = {head for token, head in enumerate(heads) if labels[token] == "sb" and head < token}
    for token, head in enumerate(heads):
        if head in inverted and relations[token] not in _OUTSIDE_THE_CLAUSE:
            relations[token] = "nsubj"
    return convert_universal(replace(sentence, heads=heads, relations=relations))
