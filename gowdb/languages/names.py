"""The words around names, and what the recognisers of different languages call their types.

The lists are model-written. They are in lower case, and titles lack their full stops.
"""

from dataclasses import dataclass

from gowdb.languages import _words

PERSON_TYPES = ("PERSON", "PER", "PRS", "PS", "persName")
ORGANISATION_TYPES = ("ORG", "ORGANIZATION", "OG", "orgName")
NUMERIC_TYPES = _words(
    """
    CARDINAL DATE DATETIME DT MONEY MSR NUMERIC_VALUE ORDINAL PERCENT PERIOD QT QUANTITY TI TIME TME
    date time
    """
)
"""Dates and numbers."""


@dataclass(frozen=True)
class NameWords:
    """What stands beside a name in one language. The defaults assume nothing."""

    articles: frozenset[str] = frozenset()
    """Those that are part of a name if they have a capital inside a sentence: *Le Monde*."""
    bare_articles: frozenset[str] = frozenset()
    """Those that never are."""
    possessives: tuple[str, ...] = ()
    masculine: frozenset[str] = frozenset()
    """Titles of men."""
    feminine: frozenset[str] = frozenset()
    """Titles of women. A surname alone keeps one, since it may be her husband's too."""
    married: frozenset[str] = frozenset()
    """Those of them that can stand before her husband's given name as well."""
    ranks: frozenset[str] = frozenset()
    """The titles of men that a surname alone keeps: *Lord Byron*."""
    offices: frozenset[str] = frozenset()
    """Titles of anybody. None is also a common surname, as *King* and *Major* are."""
    suffixes: frozenset[str] = frozenset()
    """What follows a surname."""

    def is_title(self, word: str) -> bool:
        return word in self.masculine or word in self.feminine or word in self.offices


_NAME_WORDS = {
    "de": NameWords(
        articles=_words("das dem den der des die"),
        masculine=_words("herr herrn"),
        feminine=_words("frau fräulein"),
        offices=_words(
            """
            bundeskanzler bundeskanzlerin dr kanzler kanzlerin minister ministerin prof professor
            professorin präsident präsidentin
            """
        ),
    ),
    "en": NameWords(
        articles=_words("a an"),
        bare_articles=_words("the"),
        possessives=("'s", "'"),
        masculine=_words("lord mister mr sir"),
        feminine=_words("baroness dame lady madam madame miss mme mrs ms"),
        married=_words("madame mme mrs"),
        ranks=_words("lord sir"),
        offices=_words(
            """
            admiral ambassador brigadier-general capt captain chairman chairwoman chancellor col
            colonel commander commissioner commodore congressman congresswoman doctor dr gen general
            gov governor hon judge justice lieutenant lt major-general marshal mayor minister
            premier president president-elect prof professor rear-admiral rep representative rev
            reverend secretary sen senator sergeant sgt speaker vice vice-president
            """
        ),
        suffixes=_words("ii iii jr sr"),
    ),
    "es": NameWords(
        articles=_words("el la las los"),
        masculine=_words("don señor sr"),
        feminine=_words("doña señora señorita sra srta"),
        offices=_words("doctor doctora dr dra ministra ministro presidenta presidente"),
    ),
    "fr": NameWords(
        articles=_words("l' la le les"),
        masculine=_words("m monsieur"),
        feminine=_words("madame mademoiselle mlle mme"),
        offices=_words("docteur dr général ministre professeur président présidente"),
    ),
    "it": NameWords(
        articles=_words("gli i il l' la le lo"),
        masculine=_words("sig signor"),
        feminine=_words("signora signorina"),
        offices=_words("dott dottor ministro presidente prof professor"),
    ),
    "nl": NameWords(
        articles=_words("de het"),
        masculine=_words("dhr meneer"),
        feminine=_words("mevr mevrouw"),
        offices=_words("dr minister premier president prof"),
    ),
    "pt": NameWords(
        articles=_words("a as o os"),
        masculine=_words("senhor sr"),
        feminine=_words("dona senhora sra"),
        offices=_words("doutor doutora dr dra ministra ministro presidente"),
    ),
}

MENS_NAMES = _words(
    """
    aaron abraham adam alan albert alexander alfred andrew andy anthony antonio arthur barack ben
    benjamin bernard bill bob brian bruce calvin carl carlos charles chester christopher clive colin
    craig daniel dave david dennis dick donald douglas dwight edmund edward edwin emmanuel eric
    ernest eugene francis françois frank franklin fred frederick friedrich gary geoffrey george
    gerald gerhard giovanni giuseppe gordon graham gregory grover hans harold harry helmut henri
    henry herbert howard hugh ian isaac jack jacob jacques james jason jeff jeffrey jeremy jim jimmy
    joe johann john jonathan jose joseph josé juan karl keith ken kenneth kevin larry lawrence lewis
    liam louis luis lyndon malcolm mark martin matthew michael michel mike mohammed muhammad neil
    nicholas nick nicolas nigel oliver patrick paul pedro peter philip pierre ralph raymond richard
    robert roger ronald roy samuel scott sean simon stephen steve steven stuart ted theodore thomas
    tim timothy tom tony ulysses victor vladimir walter warren wayne wilhelm william winston
    wolfgang woodrow
    """
)
WOMENS_NAMES = _words(
    """
    abigail alice alison amanda amy angela ann anna anne barbara betty brigitte carol caroline
    catherine charlotte cherie christine claire clara clare condoleezza deborah diana diane donna
    dorothy edith eleanor elizabeth ellen emily emma fiona florence frances grace hannah harriet
    hazel helen hillary isabel jacqueline jane janet jennifer jessica jill joanna judith julia julie
    kamala karen kate katherine kathleen laura linda lisa louise lucy margaret maria marie martha
    mary maría melania melissa michelle nancy nicola nicole olivia pamela patricia paula rachel
    rebecca rosa rosalynn ruth sally sandra sara sarah serena sharon sophie susan sylvia tessa
    theresa ursula victoria virginia
    """
)
"""Common given names, by which *Mrs Lincoln* can be Mary but not Abraham."""


def name_words(code: str) -> NameWords:
    """The record for a code such as `de`, or one that assumes nothing."""
    return _NAME_WORDS.get(code) or NameWords()
