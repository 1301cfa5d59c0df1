"""The files of `cypher/`: finding them, and making a statement of one.

Two things in a file are settled before it is sent to the server:

- `CALL (a, b) { INCLUDE steps/x }` has the text of that file for its body. The name can be a
  parameter. `INCLUDE steps/x WITH a AS $p` also puts the expression `a` in place of the included
  file's parameter `$p`. An included file includes no other.
- `[:$any($kinds)]` is valid Cypher, but slow, so the relationship types are written out.
"""

import json
import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import cache
from pathlib import Path
from textwrap import indent
from typing import Any

from gowdb.errors import require_choice
from gowdb.text.edge_kinds import EDGE_KINDS

_PACKAGE = Path(__file__).parents[1]
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"
"""Inside the package once it is installed, and beside it in a checkout."""

_NOT_FOR_USERS = ("store", "steps", "counts")
"""The folders whose files write, or run only when included."""
_EXAMPLE = re.compile(r"^// :param (\{.*\})\n", re.MULTILINE)
_INCLUDE = re.compile(
    r"^(?P<indent> *)(?P<call>CALL \(.*\)) \{ INCLUDE (?P<name>\S+)(?P<arguments> WITH [^}]*)? \}",
    re.MULTILINE,
)
_ARGUMENT = re.compile(r"(\S+) AS \$(\w+)")
_ANY_KIND = "$any($kinds)"
_PARAMETER = re.compile(
    r"""
      '(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*" | `[^`]*` | //[^\n]* | /\*.*?\*/  # passed over
    | \$(?P<name>\w+\b)(?!\()(?:\.(?P<key>\w+))?
    """,
    re.VERBOSE | re.DOTALL,
)


def load(name: str, parameters: Mapping[str, Any] | None = None) -> str:
    """The statement of `cypher/NAME.cypher`. The parameters choose its includes and its kinds."""
    chosen = parameters or {}

    def included(found: re.Match[str]) -> str:
        name = found["name"]
        if name.startswith("$"):
            name = chosen[name.removeprefix("$")]
            require_choice("query", name, _all_names())
        body = _included(name, found["arguments"] or "")
        return indent(f"{found['call']} {{\n{body}\n}}", found["indent"])

    statement = _INCLUDE.sub(included, _EXAMPLE.sub("", text(name))).strip()
    if _ANY_KIND in statement and "kinds" in chosen:
        for kind in chosen["kinds"]:
            require_choice("kind of edge", kind, [known.upper() for known in EDGE_KINDS])
        statement = statement.replace(_ANY_KIND, "|".join(chosen["kinds"]))
    return statement


@cache
def _included(name: str, arguments: str) -> str:
    expressions = {parameter: value for value, parameter in _ARGUMENT.findall(arguments)}
    return indent(inline(text(name), expressions).strip(), "  ")


@cache
def text(name: str) -> str:
    """A file as it is written."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def example(name: str) -> str:
    """A file's example parameters, as a Cypher map."""
    found = _EXAMPLE.search(text(name))
    return found[1] if found else "{}"


def names() -> list[str]:
    """The statements that users can run by name, such as `scores/tfidf`."""
    return [name for name in _all_names() if name.partition("/")[0] not in _NOT_FOR_USERS]


@cache
def _all_names() -> list[str]:
    paths = FOLDER.rglob("*.cypher")
    return sorted(path.relative_to(FOLDER).with_suffix("").as_posix() for path in paths)


@cache
def parameter_names(statement: str) -> frozenset[str]:
    """The parameters that a statement uses."""
    return frozenset(found["name"] for found in _PARAMETER.finditer(statement) if found["name"])


def inline(statement: str, expressions: Mapping[str, str]) -> str:
    """A statement without its comment lines, with expressions in place of some parameters."""

    def expression(name: str, key: str | None) -> str:
        return f"{expressions[name]}.{key}" if key else expressions[name]

    return _replaced(statement, expressions, expression)


def with_values(statement: str, parameters: Mapping[str, Any]) -> str:
    """A statement without its comment lines, with values in place of these parameters."""

    def expression(name: str, key: str | None) -> str:
        value = parameters[name]
        if key and isinstance(value, Mapping):
            return literal(value.get(key))
        return f"({literal(value)}).{key}" if key else literal(value)

    return _replaced(statement, parameters, expression)


def _replaced(
    statement: str, known: Mapping[str, Any], expression: Callable[[str, str | None], str]
) -> str:
    """Replace each known `$name` or `$name.key` that stands outside quotes and comments."""

    def replacement(found: re.Match[str]) -> str:
        if found["name"] in known:
            return expression(found["name"], found["key"])
        return "\0" if found[0].startswith("//") else found[0]

    marked = _PARAMETER.sub(replacement, statement)
    return re.sub(r"(?m)^[ \t]*\0\n|[ \t]*\0", "", marked)


def literal(value: object) -> str:
    """A value as Cypher source. Text is escaped to ASCII, so it is safe in a terminal too."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{identifier(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, datetime):
        return f'{"datetime" if value.tzinfo else "localdatetime"}("{value.isoformat()}")'
    if isinstance(value, date):
        return f'date("{value.isoformat()}")'
    return json.dumps(value)


def identifier(name: str) -> str:
    """A key or a column's name as Cypher source.

    Cypher reads escapes even between backticks, so a backslash becomes `_`, as do backticks and
    characters that cannot be printed.
    """
    if name.isascii() and name.isidentifier():
        return name
    safe = "".join(c if c.isprintable() and c not in "`\\" else "_" for c in name)
    return f"`{safe}`"
