"""What gowdb knows about each language, beyond what its spaCy model does."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

UNDETERMINED = "und"
"""The code of annotated text whose language was neither given nor recognised."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class SketchWords(NamedTuple):
    """The lemmas that sketches and triples must know in one language, with spaces between."""

    no: str = ""
    """Negative determiners."""
    not_: str = ""
    """Negative adverbs."""
    neither: str = ""
    nor: str = ""
    only: str = ""
    """What makes *not* no negation, as in *not only*."""
    be: str = ""
    do_and_have: str = ""
    longer: str = ""
    """What negates with *no*, as in *no longer*."""
    passive: str = ""
    """The auxiliary of the passive, where the labels do not mark one."""
    but: str = ""
    relative: str = ""
    """Relative pronouns."""


_NO_WORDS = SketchWords()


@dataclass(frozen=True)
class Language:
    """One language. The defaults assume nothing about it. Words are in lower case."""

    scripts: tuple[str, ...] = ()
    """The Unicode scripts that its model reads, if they are known."""
    capitalises_nouns: bool = False
    has_lexicon: bool = False
    """Whether lemmas come from `parsing/lemmas.py`, in place of the model."""
    homographs: frozenset[str] = frozenset()
    """Spellings of both a noun and another word's verb form. The tagger tells them apart."""
    light_verbs: frozenset[str] = frozenset()
    order: Literal["noun last", "noun first", "as parsed"] = "as parsed"
    """Where a noun stands among its modifiers."""
    of: frozenset[str] = frozenset()
    articles: frozenset[str] = frozenset()
    """The articles that can follow *of* inside a phrase."""
    connectives: frozenset[str] = frozenset()
    """Words that end no sentence, besides those two sets. A line that ends in one is wrapped."""
    after_dash: frozenset[str] = frozenset()
    """Words that end no compound, so that a hyphen before one stands for a dash."""
    determiners: frozenset[str] = frozenset()
    """Words tagged as adjectives that count or point, and so are no part of a term."""
    general_adjectives: frozenset[str] = frozenset()
    """Adjectives that open a term (*main memory*) less often than a remark (*main reason*)."""
    function_words: frozenset[str] = frozenset()
    """Words that are left out of a question, and taken for acronyms when typed in capitals."""
    treebank_tags: frozenset[str] = frozenset()
    """The tags that identify the language of annotated text too short to tell by its words."""
    sketch: SketchWords = _NO_WORDS


_LATIN = ("Latin",)

LANGUAGES = {
    **dict.fromkeys(["da", "fi", "hr", "lt", "nb", "pl", "sl", "sv"], Language(_LATIN)),
    **dict.fromkeys(["mk", "ru", "uk"], Language(("Cyrillic",))),
    "ca": Language(
        _LATIN, order="noun first", of=_words("de d' del dels"), articles=_words("la l'")
    ),
    "de": Language(
        _LATIN,
        capitalises_nouns=True,
        light_verbs=_words("haben machen sein tun werden"),
        of=_words("der des vom von"),
        sketch=SketchWords(
            no="kein keine keiner",
            not_="nicht nie niemals",
            neither="weder",
            nor="noch",
            only="nur",
            be="sein",
            do_and_have="haben tun werden",
            passive="werden",
            but="aber sondern",
            relative="der welcher",
        ),
        connectives=_words(
            """
            am an auf aus bei das dem den die ein eine einem einen einer eines für im in mit nach
            oder über und zu zum zur
            """
        ),
        determiners=_words(
            """
            andere anderem anderen anderer anderes eigene eigenem eigenen eigener eigenes folgende
            folgenden folgender folgendes jeweilige jeweiligen solche solchen verschiedene
            verschiedenen verschiedener weitere weiteren weiterer weiteres zahlreiche zahlreichen
            """
        ),
    ),
    "el": Language(("Greek",)),
    "en": Language(
        _LATIN,
        has_lexicon=True,
        homographs=_words(
            """
            am bearing beginning being bit bore building drawing dressing feeling finding ground
            heading hearing lay leaves left lives living meaning means meeting offering opening
            painting reading recording remains rose ruling saving saw setting shot thought wound
            """
        ),
        treebank_tags=_words(
            """
            cc cd dt ex fw hyph in jj jjr jjs md nn nnp nnps nns pdt pos prp rb rbr rbs rp sym to uh
            vb vbd vbg vbn vbp vbz wdt wp wrb
            """
        ),
        light_verbs=_words("be do have"),
        order="noun last",
        of=_words("of"),
        articles=_words("the"),
        sketch=SketchWords(
            no="no",
            not_="not n't never",
            neither="neither",
            nor="nor",
            only="only just",
            be="be",
            do_and_have="do have",
            longer="long longer",
            but="but",
            relative="that which who whom",
        ),
        function_words=_words(
            """
            a about after all am an and any are as at be been but by can could did do does each for
            from had has have he her here him his how i if in into is it its may me might must my no
            nor not of off on once or our out over per shall she should so some such than that the
            their them then there these they this those to too under up upon us via was we were what
            when where which who whom why will with would yet you your
            """
        ),
        connectives=_words(
            """
            a an and are as at because between but by dr for from had has have if in into is its
            mr mrs ms my on or our than that their to was were when which with your
            """
        ),
        after_dash=_words(
            """
            an and are because but has have if is its our such than that the their these they this
            those was we were when where whether which who whose would
            """
        ),
        determiners=_words(
            """
            above aforementioned certain corresponding enough few fewer following former further
            given last latter less many more most much next numerous obtained only other own
            preceding previous proposed respective resulting said same several so-called such
            various very
            """
        ),
        general_adjectives=_words(
            """
            able actual additional appropriate available basic best better considerable
            conventional current desired different due earlier effective efficient entire excellent
            existing future good great greater greatest important increased increasing interesting
            latest little main major necessary new novel original overall particular past possible
            potential powerful practical present proper recent related relevant serious significant
            similar simple specific substantial successful sufficient suitable traditional typical
            useful usual valuable well-known whole
            """
        ),
    ),
    "es": Language(
        _LATIN,
        order="noun first",
        of=_words("de del"),
        articles=_words("la"),
        sketch=SketchWords(
            no="ninguno ningún",
            not_="no nunca",
            nor="ni",
            only="solo sólo",
            be="ser estar",
            do_and_have="haber hacer",
            but="pero sino",
            relative="que quien",
        ),
    ),
    "fr": Language(
        _LATIN,
        treebank_tags=_words("adj adv cc clo clr cls cs det nc npp p ponct pro prorel v vinf vpp"),
        light_verbs=_words("avoir faire être"),
        order="noun first",
        of=_words("de d' du des"),
        sketch=SketchWords(
            no="aucun",
            not_="ne pas jamais",
            nor="ni",
            only="seulement",
            be="être",
            do_and_have="avoir faire",
            but="mais",
            relative="que qui",
        ),
        articles=_words("la l'"),
        connectives=_words("à au aux avec dans en et le les ou par pour que sur un une"),
        determiners=_words(
            """
            autre autres certain certaine certaines certains différent différente différentes
            différents divers diverses même mêmes possible possibles seul seule seules seuls suivant
            suivante suivantes suivants tel telle telles tels tous tout toute toutes
            """
        ),
    ),
    "it": Language(
        _LATIN,
        order="noun first",
        of=_words("di d' del dello della dell' dei degli delle"),
        sketch=SketchWords(
            no="nessuno",
            not_="non",
            nor="né",
            only="solo",
            be="essere",
            do_and_have="avere fare",
        ),
        articles=_words("la l'"),
    ),
    "ja": Language(("Han", "Hiragana", "Katakana")),
    "ko": Language(("Hangul", "Han")),
    "nl": Language(
        _LATIN,
        sketch=SketchWords(
            no="geen",
            not_="niet nooit",
            nor="noch",
            only="alleen",
            be="zijn",
            do_and_have="doen hebben",
        ),
    ),
    "pt": Language(
        _LATIN,
        order="noun first",
        of=_words("de do da dos das"),
        sketch=SketchWords(
            no="nenhum",
            not_="não nunca",
            nor="nem",
            only="só apenas",
            be="ser estar",
            do_and_have="fazer haver ter",
        ),
    ),
    "ro": Language(_LATIN, order="noun first", of=_words("de"), articles=_words("la")),
    "zh": Language(("Han",)),
}

LIGHT_VERBS = tuple(sorted({verb for each in LANGUAGES.values() for verb in each.light_verbs}))
"""The light verbs of every language, so that a preset is the same in all."""


def language(code: str) -> Language:
    """The record for a code such as `de`, or one that assumes nothing."""
    return LANGUAGES.get(code) or Language()
