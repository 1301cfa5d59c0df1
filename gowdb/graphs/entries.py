"""Where a sentence has the phrases of a thesaurus."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gowdb.text.model import CONTENT_POS, Sentence
from gowdb.text.spelling import BOILERPLATE
from gowdb.text.thesaurus import spaced


class Stretch(NamedTuple):
    """The tokens of one occurrence of a phrase, which count as one word."""

    start: int
    end: int
    """The token after the last."""
    head: int
    """The token that stands for it in the graphs."""
    tagged: int
    """The token whose part of speech it has: the head, unless that is a function word."""
    entry: str
    """The phrase, `spaced`."""

    def moved(self, by: int) -> "Stretch":
        return Stretch(self.start + by, self.end + by, self.head + by, self.tagged + by, self.entry)


class PhraseEntries:
    """Finds phrases in any case, with spaces or hyphens, and with the last word inflected.

    Characters are compared, not tokens, because tokenizers differ on where to cut *peer-to-peer*
    and *Moore's law*. An occurrence still begins and ends with a whole token.
    """

    def __init__(self, lemmas: Mapping[str, str]) -> None:
        self.lemmas = lemmas
        """The lemma of each phrase, by its `spaced` spelling."""
        self._openings = {entry[:end] for entry in lemmas for end in range(1, len(entry))}

    def everywhere(self, sentence: Sentence) -> Iterator[Stretch]:
        """Every occurrence, even those that overlap. Of equal ones, the uninflected is first."""
        forms = list(map(spaced, sentence.forms))
        for start, form in enumerate(forms):
            if form not in self._openings and " " not in form:
                continue
            before = ""
            for last in range(start, len(forms)):
                if sentence.tags[last] == BOILERPLATE:
                    break
                if last > start and has_space_before(sentence, last):
                    before += " "
                for ending in _endings(forms[last], sentence.lemmas[last], sentence.pos[last]):
                    if before + ending in self.lemmas:
                        yield _stretch(sentence, start, last + 1, before + ending)
                before += forms[last]
                if before not in self._openings:
                    break

    def longest(self, sentence: Sentence) -> list[Stretch]:
        """Occurrences that share no token, in order. The one of more words wins, else the first."""
        taken: set[int] = set()
        chosen = []
        for found in sorted(self.everywhere(sentence), key=lambda each: -each.entry.count(" ")):
            if taken.isdisjoint(range(found.start, found.end)):
                taken.update(range(found.start, found.end))
                chosen.append(found)
        return sorted(chosen)


def has_space_before(sentence: Sentence, token: int) -> bool:
    return sentence.starts[token] > sentence.starts[token - 1] + len(sentence.forms[token - 1])


def _endings(form: str, lemma: str, pos: str) -> list[str]:
    """What a phrase's last token may stand for. A name may keep its plural as its lemma."""
    endings = [form, spaced(lemma)]
    if pos == "PROPN" and form.endswith("s") and not form.endswith("ss"):
        endings.append(form[:-1])
    return list(dict.fromkeys(endings))


def _stretch(sentence: Sentence, start: int, end: int, entry: str) -> Stretch:
    """The head is the token nearest the root. Of several it is a content word, then the last."""

    def rank(token: int) -> tuple[bool, int, bool, int]:
        depth, above = 0, sentence.heads[token]
        while above >= 0:
            depth, above = depth + 1, sentence.heads[above]
        pos = sentence.pos[token]
        return pos == "PUNCT", depth, pos not in CONTENT_POS, -token

    ranked = sorted(range(start, end), key=rank)
    tagged = next((token for token in ranked if sentence.pos[token] in CONTENT_POS), ranked[0])
    return Stretch(start, end, ranked[0], tagged, entry)
