"""The label of a row that counts a lemma: one that does not mislead, and that no other row has."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from gowdb.analysis.pasting import Columns, spelling_of
from gowdb.analysis.reader import Reader
from gowdb.analysis.vocabulary import Vocabulary
from gowdb.text.spelling import fold
from gowdb.text.thesaurus import phrase_lemmas

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def labels(reader: Reader, lemmas: Iterable[str]) -> dict[str, str]:
    """A label for each of these words or phrases, which are given best first."""
    return distinct(reader, spellings(reader, lemmas))


def spellings(reader: Reader, lemmas: Iterable[str]) -> dict[str, str]:
    """Like `labels`, but two lemmas may have the same one."""
    wanted = list(dict.fromkeys(lemmas))
    vocabulary = Vocabulary(reader)
    of_phrases = set(phrase_lemmas(reader.corpus.recipe.rules.lemmas).values())
    found = {}
    for row in reader.rows("catalog/spellings", lemmas=wanted):
        lemma, texts = row["lemma"], row["texts"]
        if lemma in of_phrases:  # the thesaurus chose this name, so it wins if the text has it
            texts = [text for text in texts if fold(text) == fold(lemma)] or texts
        found[lemma] = _spelling(lemma, texts, row["forms"], vocabulary)
    return {lemma: found[lemma] for lemma in wanted if lemma in found}


def applied(labels: Mapping[str, str], lemmas: "pd.Series[str]") -> "pd.Series[str]":
    """The labels of a column of lemmas. A word that no graph has is shown as its lemma."""
    return lemmas.map(lambda lemma: labels.get(lemma, lemma))


def table_of_words(
    reader: Reader, name: str, parameters: dict[str, Any], columns: list[str]
) -> pd.DataFrame:
    """Run and show a statement that gives a whole table, but for the label `word` of each lemma."""
    table = reader.table(name, **parameters)
    found = labels(reader, table["lemma"])
    shown = Columns(columns, {"word": spelling_of("lemma", found)})
    reader.show(name, parameters, "the words", shown)
    return table.assign(word=applied(found, table["lemma"]))[columns]


def distinct(reader: Reader, spellings: Mapping[str, str]) -> dict[str, str]:
    """Lemmas' spellings, best first, changed where two lemmas have the same one.

    An inflection gives way to its dictionary form, so the verb beside the noun *building* is
    *build*. Where the tagger made two words of one, they are numbered as a dictionary would.
    """
    vocabulary = Vocabulary(reader)
    found = dict(spellings)
    for lemmas in _sharing_a_spelling(found):
        for lemma in lemmas:
            if lemma != fold(found[lemma]) and _is_lemma_of(found[lemma], lemma, vocabulary):
                found[lemma] = lemma
    for lemmas in _sharing_a_spelling(found):
        for number, lemma in enumerate(lemmas[1:], 2):
            found[lemma] += str(number).translate(_SUPERSCRIPTS)
    return found


def _sharing_a_spelling(spellings: Mapping[str, str]) -> list[list[str]]:
    """The lemmas that share a spelling, in any case. The acronym `US` is not the pronoun."""
    sharing = defaultdict(list)
    for lemma, text in spellings.items():
        sharing[text if lemma.isupper() else fold(text)].append(lemma)
    return [lemmas for lemmas in sharing.values() if len(lemmas) > 1]


def _spelling(lemma: str, texts: list[str], forms: list[str], vocabulary: Vocabulary) -> str:
    """The commonest spelling, unless a reader would not expect the other forms under it.

    *Troops* can stand for *troop* too, but *worst* cannot for *bad*, nor *left* for *leave*.
    """
    commonest = texts[0]
    if fold(commonest) == fold(lemma) or not forms:
        return commonest
    if (lemma, "noun") in vocabulary.entries(fold(commonest)) or fold(commonest) == f"{lemma}s":
        return commonest
    if written := next((text for text in texts if fold(text) == lemma), None):
        return written
    return lemma if len(forms) > 1 and _is_lemma_of(commonest, lemma, vocabulary) else commonest


def _is_lemma_of(text: str, lemma: str, vocabulary: Vocabulary) -> bool:
    """Whether the lexicon has it so. A tagger's own lemma, such as *taxis*, can be no label."""
    return any(entry.lemma == lemma for entry in vocabulary.entries(fold(text)))
