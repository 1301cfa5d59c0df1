"""Text as a reader would have seen it: without mojibake and, in a cell, without markup."""

import html
import re
from html.entities import html5

_MOJIBAKE = re.compile(r"[^\x00-\x7f]{2}|[ÂÃ] |[\x80-\x9f]")
"""What any wrongly decoded text has. It spares most texts the slower check."""
_SURROGATE = re.compile(r"[\ud800-\udfff]")

_TAG = re.compile(
    r"""<(/?)([a-z][a-z\d:-]*)((?:\s+[\w:-]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))?)*)\s*/?>""",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"<!--[^<]*?-->|<(script|style)\b[^<>]*>[^<]*</\1>|<!doctype[^<>]*>", re.I)
_FOOTNOTE = re.compile(r"(?<=[^\W\d]{3})<sup>", re.IGNORECASE)
_BLOCKS = frozenset(
    {"article", "blockquote", "body", "dd", "div", "dt", "hr", "li", "ol", "p", "pre", "sec"}
    | {"section", "table", "td", "th", "title", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_OFTEN_UNCLOSED = frozenset({"br", "div", "hr", "img", "li", "p"})
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)")
_LINK = re.compile(
    r"!?\[([^\[\]\n]*)\]\((?:https?://|www\.|mailto:|[/#])"
    r"(?:[^\s()]|\([^\s()]*\))*(?: \"[^\"\n]*\")?\)"
)
_EMPHASIS = re.compile(r"(?<![\w*~])(\*\*|~~)(?=\w)([^*~\n]+)\1(?![\w*~])")


def clean(text: str, in_cell: bool) -> tuple[str, bool]:
    """The text to parse, and whether a broken character was dropped from it."""
    broken = 0
    if not text.isascii():
        if _SURROGATE.search(text):
            paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
            text, broken = _SURROGATE.subn(" ", paired)
        if _MOJIBAKE.search(text):
            from ftfy import fix_encoding

            text = "\n".join(map(fix_encoding, text.split("\n")))
    if in_cell:
        if "<" in text:
            text = _without_tags(text)
        if "&" in text:
            text = _ENTITY.sub(_character, text)
        if "](" in text:
            text = _LINK.sub(r"\1", text)
        if "**" in text or "~~" in text:
            text = _EMPHASIS.sub(r"\2", text)
    return text, bool(broken)


def _without_tags(text: str) -> str:
    """Remove what is surely a tag. An HTML parser would also take `a<b and c>d` or `<name>`."""
    text = _FOOTNOTE.sub(r" \g<0>", _HIDDEN.sub("", text))
    closed = {name.lower() for slash, name, _ in _TAG.findall(text) if slash}

    def replacement(tag: re.Match[str]) -> str:
        name, attributes = tag[2].lower(), tag[3]
        is_plain = name in _OFTEN_UNCLOSED and not attributes
        if not (name in closed or is_plain or '="' in attributes or "='" in attributes):
            return tag[0]
        if name == "br":
            return "\n" if text[tag.end() : tag.end() + 9].lstrip()[:1].islower() else "\n\n"
        if name.rpartition(":")[2] in _BLOCKS:
            return "\n\n"
        return " " if name == "img" else ""

    return _TAG.sub(replacement, text)


def _character(entity: re.Match[str]) -> str:
    """Only a whole entity is read, so `R&D;` and `&copy=1` stay."""
    if entity[1].startswith("#") or entity[1] in html5:
        return html.unescape("&" + entity[1])
    return "&" + entity[1]
