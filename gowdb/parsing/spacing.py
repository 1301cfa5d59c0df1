"""Put spaces where punctuation would hide a word from the tokenizer, as in `flood[2]`.

Only the model sees these spaces. Stored sentences keep the text as it was written.
"""

from collections.abc import Callable, Container
from functools import lru_cache

import regex

from gowdb.text.spelling import SUPERSCRIPTS

LONGEST_SPLIT = 200
"""Characters. Splitting affixes off is quadratic, so a longer unbroken string stays one token."""

_LETTER = rf"[[\p{{L}}\p{{M}}]--[{SUPERSCRIPTS}\ufe0e\ufe0f\u20e3]]"
_PIECES = regex.compile(
    r"(?V1)(?P<word>"
    r"(?:https?://|www\.)[!-~\p{L}]+"  # an address
    r"|\w[\w.+-]*@[\w-]+\.[\w.-]*\w"  # an e-mail address
    r"|(?:[\w-]+\.)+[a-z]{2,3}/[!-~]*"  # an address without its scheme
    r"|(?:[A-Z]:|\w+)?(?:\\[\w.-]+)+"  # a path or a command
    r"|[A-Z](?:\+\+|#(?!\w))"
    r"|\d*\p{L}{1,2}[²³](?![\d²³])"  # km²
    rf"|[{_LETTER}\d₀-₉½¼¾]+"
    rf")|[^{_LETTER}\d₀-₉½¼¾]+"
)
_JOINERS = frozenset(["-", "'", "_", "\u200c", "\u200d", ".-", ".'", "**", "***"])
_USUAL_BEFORE = regex.compile(r"""['"“‘«„(\[¿¡_]*[$£€#@]?|&""")
_USUAL_AFTER = regex.compile(r"""[.,;:!?'"“”«»)\]…_]+""")
_MARKS = regex.compile(r"""(\.{2,}|[.,;:!?)\]”»…]*)(.*?)([(\[“«$£€]*[#@]?)""")
_DOMAINS_AND_FILE_TYPES = frozenset(
    {"ai", "app", "bat", "doc", "info", "io", "java", "js", "log", "tar", "tv", "zip"}
)
_DOMAIN = regex.compile(r"(?i)\.(?:com?|edu|gov|net|org)\b")
_CODE_BEFORE_A_STOP = regex.compile(r"(?:[\d&/-]\p{Lu}|\p{Ll}\p{Lu}|[+#₀-₉])\.\W*$")
"""The tokenizer would leave the stop on `R&D.`, `5G.` and `C++.`."""
_LONE_LETTER = regex.compile(r"(?<= \p{L})\.(?:$|(?= (\p{Lu}[\p{L}'-]*)(?![\p{L}.])))")


class Spacer:
    """Adds the spaces to paragraphs of one language.

    `is_word` tests a word in lower case against its dictionary, and `is_common` says whether a
    capitalised word is surely no name. A lone hyphen before one of `after_dash` is a dash.
    """

    def __init__(
        self,
        is_word: Callable[[str], bool],
        is_common: Callable[[str], bool],
        after_dash: Container[str],
    ) -> None:
        self._after_dash = after_dash
        self._is_word = is_word
        self._is_common = is_common
        self._string = lru_cache(maxsize=100_000)(self._spaced_string)

    def spaced(self, paragraph: str) -> str:
        """The paragraph with spaces added, and nothing else changed."""
        strings = (s if s.isalpha() else self._string(s) for s in paragraph.split(" "))
        return str(_LONE_LETTER.sub(self._full_stop, " ".join(strings)))

    def _full_stop(self, match: regex.Match[str]) -> str:
        """The stop of `vitamin D.` ends a sentence, and that of `John F. Kennedy` does not."""
        return " ." if match[1] is None or self._is_common(match[1]) else "."

    def _spaced_string(self, string: str) -> str:
        if len(string) >= LONGEST_SPLIT or (string[:-1].isalpha() and string[-1] == ","):
            return string
        matches = list(_PIECES.finditer(string))
        spaced: list[str] = []
        for i, match in enumerate(matches):
            before = matches[i - 1][0] if i > 0 else ""
            after = matches[i + 1][0] if i + 1 < len(matches) else ""
            if match["word"]:
                follows_word = i > 0 and matches[i - 1]["word"]
                spaced.append(" " + match[0] if follows_word else match[0])
            elif self._needs_no_space(before, match[0], after, string):
                spaced.append(match[0])
            else:
                spaced.append(_with_spaces(before, match[0], after))
        return " ".join("".join(spaced).split())

    def _needs_no_space(self, before: str, marks: str, after: str, string: str) -> bool:
        """Whether the tokenizer does right by these marks, between these runs of letters."""
        if marks.isascii() and "][" not in marks and not any(map(str.isalpha, before + after)):
            return True  # 1,000 and 9:30 and :-)
        if not (before and after):
            if marks == "." and after:
                return bool(_DOMAIN.match(string)) or not after.isalpha()  # .NET
            if not before:
                return not after or bool(_USUAL_BEFORE.fullmatch(marks))
            if marks == "/" and len(before) == 1:
                return True  # w/
            is_stuck = marks[0] == "." and _CODE_BEFORE_A_STOP.search(string)
            return not is_stuck and bool(_USUAL_AFTER.fullmatch(marks))
        if marks == "/":
            return before[-1].isalnum()  # but C++/Java
        if marks == ".":
            return not self._separates_words(before, after, string)
        if marks in (",", ":"):
            return before[-1].isdigit() and after[0].isdigit()
        if marks in ("&", "+"):  # AT&T and Ctrl+C, but fish&chips
            return not (before[1:].islower() and after[1:].islower())
        if marks in ("·", "*"):  # col·lecció and f*ck
            halves = (before.lower(), after.lower())
            return not all(len(half) > 2 and self._is_word(half) for half in halves)
        if marks == "-" and after in self._after_dash and string.count("-") == 1:
            return len(before) < 2  # government-and, but rock-and-roll
        return marks in _JOINERS

    def _separates_words(self, before: str, after: str, string: str) -> bool:
        """Whether a stop is that of `battery.it` or `flood.12`, and not of `Amazon.com`."""
        if "/" in after or "@" in after:
            return True
        if after in _DOMAINS_AND_FILE_TYPES or _DOMAIN.search(string):
            return False
        if len(before) < 2 and before.isalpha():
            return False  # U.S.A
        if after.isdigit():
            return before.isalpha() and len(before) > 2
        if after in ("I", "A", "i", "a"):
            return before.isalpha()
        left, right = self._is_word(before.lower()), self._is_word(after.lower())
        if min(len(before), len(after)) == 2 and before.isalpha() and not after.istitle():
            return left and right  # but repubblica.it and os.path
        return after.isalpha() and len(after) > 1 and (right or (left and len(after) > 5))


def _with_spaces(before: str, marks: str, after: str) -> str:
    """Marks with spaces where a careful writer would have put them."""
    parts = _MARKS.fullmatch(marks)
    assert parts is not None
    closing, middle, opening = parts.groups()
    if not after:
        middle, opening = middle + opening, ""
    if not before:
        closing, middle = "", closing + middle
    if closing.startswith(".") and not before[-1].islower():
        closing = " " + closing
    return f"{closing} {middle} {opening}"
