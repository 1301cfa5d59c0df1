"""The kind of file that a name asks for, and text that any such file can hold."""

from collections.abc import Sequence
from pathlib import Path

from gowdb.errors import UsageError, require_choice
from gowdb.views.escaping import visible

FIGURES = ("png", "svg", "pdf")
EXPORTS = ("graphml", "gexf", "dot", "csv", "conllu")


def format_of(path: Path | None, named: str | None, formats: Sequence[str]) -> str:
    """The format that was named, or else the one that the file's name ends in."""
    if named:
        require_choice("format", named, tuple(formats))
        return named
    ending = path.suffix.lower().removeprefix(".") if path else ""
    if ending not in formats:
        raise UsageError(f"Name a file that ends in .{', .'.join(formats)}.")
    return ending


def xml_safe(text: str) -> str:
    """Text with the characters that XML forbids written as escapes."""
    return visible(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")
