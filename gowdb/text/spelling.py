"""Rules of spelling shared by stored text and by the terms that people type."""

import re
import unicodedata

ACRONYMS_LIKE_PRONOUNS = frozenset({"IT", "US", "WHO"})
"""The only lemmas in capitals: in lower case they would be other words."""

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰ"
"""Characters that mark a footnote or a citation."""
BOILERPLATE = "BOILERPLATE"
"""The tag of the tokens of a copyright line or a placeholder. They make no words."""

_INVISIBLE = (
    "\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u2060-\u2064\ufeff\u202a-\u202e\u2066-\u2069"
)
_TYPESET = "\u2010\u2011\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff"
_TO_NORMALIZE = re.compile(
    rf"\u00ad[ \t]*\r?\n[ \t]*|\x1b\[[0-9;]*[A-Za-z]"
    rf"|[{_INVISIBLE}{_TYPESET}\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]"
    r"|[\u200c\u200d](?:(?<=[ -ɏ].)|(?=[A-Za-z]))"  # other scripts, and emoji, are spelt with these
)
_HANDLE = re.compile(r"@\w+")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_MINOR_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)


def _replacement(match: re.Match[str]) -> str:
    found = match[0]
    if found in "\u2010\u2011":
        return "-"
    if len(found) > 1 or unicodedata.category(found) in ("Cf", "Cs", "Mn"):
        return ""
    return " " if unicodedata.category(found) == "Cc" else unicodedata.normalize("NFKC", found)


def normalize(text: str) -> str:
    """Undo typesetting and encoding: ligatures, soft hyphens, control codes, split accents."""
    return unicodedata.normalize("NFC", _TO_NORMALIZE.sub(_replacement, text))


def tidied(text: str) -> str:
    """Typed text, normalized and with single spaces between its words."""
    return " ".join(normalize(text).split())


def fold(form: str) -> str:
    """The spelling under which a form is looked up: lower case, with a straight apostrophe."""
    return form.lower().replace("’", "'")


def stored_lemma(form: str, lemma: str) -> str:
    """A token's lemma as words are keyed: folded, except for US, IT and WHO."""
    return lemma if lemma == form and lemma in ACRONYMS_LIKE_PRONOUNS else fold(lemma)


def is_handle(form: str) -> bool:
    """Whether a form names an account, as `@USAirways` does."""
    return bool(_HANDLE.fullmatch(form))


def is_heading(text: str) -> bool:
    """Whether a text is all in capitals or in Title Case, so that its capitals mark no names."""
    capitalised = 0
    for word in _WORD.finditer(text):
        if word[0][0].isupper():
            capitalised += 1
        elif len(word[0]) > 4:
            return False
        elif word[0] not in _MINOR_WORDS:
            capitalised -= 1
    return capitalised >= 2 and (text.isupper() or not text.rstrip("\"”')").endswith((".", ",")))
