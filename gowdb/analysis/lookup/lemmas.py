"""`[lemma]`: a word or phrase as the rankings count it."""

from collections.abc import Sequence
from itertools import combinations

from gowdb.analysis.lookup.term import SPACE_OR_NOTHING, Pattern, SearchTerm, Slot, spelling_slot
from gowdb.analysis.reader import Reader
from gowdb.analysis.vocabulary import Vocabulary
from gowdb.text.spelling import fold


def of_lemmas(reader: Reader, lemmas: Sequence[str]) -> list[SearchTerm]:
    """The words and phrases that rankings count under these lemmas."""
    vocabulary = Vocabulary(reader)
    read(vocabulary, lemmas)
    return [_term(lemma, vocabulary) for lemma in lemmas]


def words_in(reader: Reader, phrase: str) -> list[str]:
    """The lemmas that make up one phrase's lemma."""
    vocabulary = Vocabulary(reader)
    read(vocabulary, [phrase])
    return words_of(phrase, vocabulary)


def read(vocabulary: Vocabulary, typed: Sequence[str]) -> None:
    """Look up what `words_of` needs. Any run of words can be a lemma, as one can have a space."""
    runs = set()
    for words in (text.split(" ") for text in typed):
        runs |= {" ".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
    vocabulary.read(lemmas=runs | set(map(fold, runs)))


def words_of(typed: str, vocabulary: Vocabulary) -> list[str]:
    """Like `words_in`, once the vocabulary has been read."""
    words, lemmas = typed.split(" "), []
    while words:
        runs = [" ".join(words[:size]) for size in range(len(words), 0, -1)]
        known = (lemma for run in runs for lemma in (run, fold(run)) if vocabulary.forms[lemma])
        lemmas.append(next(known, fold(words[0])))
        words = words[lemmas[-1].count(" ") + 1 :]
    return lemmas


def token_slots(lemmas: Sequence[str], vocabulary: Vocabulary) -> list[Slot]:
    """Slots that go by the tokens' lemmas alone, whatever their spellings."""
    slots: list[Slot] = []
    for place, lemma in enumerate(lemmas):
        is_end = place in (0, len(lemmas) - 1)
        if vocabulary.kept[lemma] and (is_end or lemma in vocabulary.phrase_lengths):
            slots.append({"lemma": lemma, "longest": vocabulary.phrase_lengths.get(lemma, 1)})
        else:
            condition = {"attribute": "word_lemma", "values": [fold(lemma)], "any_case": True}
            slots.append({"times": [1], "tests": [[condition | {"negated": False}]]})
    return slots


def _term(typed: str, vocabulary: Vocabulary) -> SearchTerm:
    lemmas, name = words_of(typed, vocabulary), f"[{typed}]"
    if unknown := next((lemma for lemma in lemmas if not vocabulary.forms[lemma]), ""):
        return SearchTerm(name, {}, unknown=unknown)
    if len(lemmas) == 1 and vocabulary.kept[lemmas[0]]:
        return SearchTerm.of_graphs(lemmas[0])
    slots = [
        spelling_slot(vocabulary.forms[lemma], SPACE_OR_NOTHING if place else ("",))
        for place, lemma in enumerate(lemmas)
    ]
    pattern: Pattern = {"slots": slots, "lemmas": [" ".join(lemmas)]}
    if len(lemmas) == 1:
        search = {"left_out": lemmas, "patterns": [pattern]}
        return SearchTerm(name, {"searches": [search]}, tuple(lemmas))
    pattern["kept"] = True
    if vocabulary.phrase_lengths.keys() & lemmas:
        slots = token_slots(lemmas, vocabulary)
        pattern = {"slots": slots, "opening": {}, "lemma": " ".join(lemmas)}
    rarest = min(lemmas[0], lemmas[-1], key=vocabulary.kept.__getitem__)
    return SearchTerm(name, {"searches": [{"kept": [rarest], "patterns": [pattern]}]})
