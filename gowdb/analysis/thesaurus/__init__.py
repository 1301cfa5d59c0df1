"""A proposed thesaurus: the abbreviations that a corpus defines, and its variants of spelling.

A wrong pair spoils counts unseen, while a missing one leaves them as they were. So each rule
proposes only what the text itself gives evidence for.
"""

import pandas as pd

from gowdb import languages
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.thesaurus import abbreviations, hyphenation, spelling
from gowdb.analysis.thesaurus.evidence import Proposal, Texts
from gowdb.text.thesaurus import KINDS, spaced

_TYPES = {"entry_count": "int64", "lemma_count": "int64", "definitions": "int64"}


def propose(reader: Reader, selection: Selection) -> pd.DataFrame:
    """Pairs to count as one, as `entry lemma kind entry_count lemma_count definitions`.

    The counts are of the stored tokens, so neither stop words nor an earlier thesaurus changes
    them. Memory holds the vocabulary and one batch of sentences.
    """
    is_english = languages.language(reader.corpus.recipe.parser.language).has_lexicon
    texts = Texts(reader, selection)
    words = texts.words()
    defined = abbreviations.defined(texts)
    compounds = hyphenation.compounds(texts, words)
    uses = texts.uses({long for longs in defined.values() for long in longs} | compounds, words)
    found = [
        *abbreviations.proposals(defined, words, uses, is_english),
        *hyphenation.proposals(compounds, words, uses, is_english),
        *(spelling.proposals(words) if is_english else ()),
    ]
    by_entry: dict[str, Proposal] = {}
    for each in found:  # an entry can have one lemma only
        by_entry.setdefault(spaced(each.entry), each)
    rows = sorted(
        by_entry.values(),
        key=lambda row: (KINDS.index(row.kind), -row.entry_count - row.lemma_count, row.entry),
    )
    return pd.DataFrame(rows, columns=list(Proposal._fields)).astype(_TYPES)
