"""Pairs of a long form and its abbreviation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from gowdb.analysis.thesaurus.evidence import Proposal, Texts, Uses, Word
from gowdb.analysis.thesaurus.spelling import american
from gowdb.graphs.abbreviations import definitions, main_words
from gowdb.text import lexicon
from gowdb.text.model import CONTENT_POS
from gowdb.text.spelling import ACRONYMS_LIKE_PRONOUNS, fold
from gowdb.text.thesaurus import ABBREVIATION, spaced

Defined = dict[str, dict[str, Counter[tuple[str, str]]]]
"""By folded abbreviation and `spaced` long form, how often each two spellings are a definition."""

_USES_OF_TWO_LETTERS = 10
"""Two letters can mean much. If they outnumber their long form so many times, they likely do."""


def defined(texts: Texts) -> Defined:
    """The definitions in the texts. A plural is put in the singular if its abbreviation is one."""
    found: Defined = defaultdict(lambda: defaultdict(Counter))
    for sentence in texts.parsed(lambda text: "(" in text):
        for short, start, end, is_plural in definitions(sentence.forms):
            last, lemma = sentence.forms[end - 1], sentence.lemmas[end - 1]
            if is_plural and fold(last) != fold(lemma):
                last = last[0] + lemma[1:]
            long = sentence.text[sentence.starts[start] : sentence.starts[end - 1]] + last
            found[fold(short)][spaced(" ".join(long.split()))][" ".join(long.split()), short] += 1
    return {short: _singulars_only(longs) for short, longs in found.items()}


def proposals(
    found: Defined, words: Mapping[str, Word], uses: Mapping[str, Uses], is_english: bool
) -> Iterator[Proposal]:
    """Those that have one meaning and are no ordinary word, the most used first."""
    for key in sorted(found.keys() & words.keys(), key=lambda key: (-words[key].count, key)):
        longs, word = found[key], words[key]
        if len(set(map(_meaning, longs))) > 1 or _is_ordinary(key, word, is_english):
            continue
        counted = {long: uses.get(long) or words.get(long) or Uses() for long in longs}
        total = sum(each.count for each in counted.values())
        if not word.is_lemma or (len(key) == 2 and word.count > _USES_OF_TWO_LETTERS * total):
            continue
        for long, spellings in longs.items():
            entry, short = max(spellings, key=lambda pair: (spellings[pair], pair))
            if count := counted[long].count:
                yield Proposal(entry, short, ABBREVIATION, count, word.count, spellings.total())


def _singulars_only(
    longs: dict[str, Counter[tuple[str, str]]],
) -> dict[str, Counter[tuple[str, str]]]:
    """Count the definitions of a plural under its singular, if any: that entry matches both."""
    for long in sorted(longs):
        for plural in {f"{long}s", f"{long}es", f"{long.removesuffix('y')}ies"}:
            if long in longs and plural in longs:
                longs[long][max(longs[long])] += longs.pop(plural).total()
    return longs


def _meaning(long: str) -> str:
    """What is left of a long form without minor words, spaces, plurals and British spelling."""
    return "".join(american(word).removesuffix("s") for word in main_words(long))


def _is_ordinary(key: str, word: Word, is_english: bool) -> bool:
    """Whether it is also a word or a name: in the lexicon, or by how the texts write it."""
    if key.upper() in ACRONYMS_LIKE_PRONOUNS or (is_english and lexicon.lemmas(key)):
        return True
    plain = sum(
        count for text, count in word.spellings.items() if text.isalpha() and text[1:].islower()
    )
    return 4 * plain > word.count or (plain > 0 and not word.pos.keys() <= CONTENT_POS)
