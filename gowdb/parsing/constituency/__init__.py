"""Constituency trees: converted from the dependency parse, or parsed by benepar."""

from gowdb.parsing.constituency.benepar_parser import check_benepar, load_benepar
from gowdb.parsing.constituency.english import convert_english
from gowdb.parsing.constituency.english.labels import has_english_labels
from gowdb.parsing.constituency.tiger import convert_tiger, has_tiger_labels
from gowdb.parsing.constituency.universal import convert_universal
from gowdb.text.model import Sentence, Span

__all__ = ["check_benepar", "convert", "load_benepar"]


def convert(sentence: Sentence) -> list[Span]:
    """The constituency tree that a dependency parse implies, in preorder.

    Labels other than those of spaCy's English and German models are read as Universal
    Dependencies. Unparsed tokens are so many roots, and give a flat tree.
    """
    if not sentence.forms:
        return []
    if has_english_labels(sentence):
        return convert_english(sentence)
    if has_tiger_labels(sentence):
        return convert_tiger(sentence)
    return convert_universal(sentence)
