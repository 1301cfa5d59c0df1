"""The files of `cypher/`: finding them, joining them, and writing them out for Browser."""

import json
import re
from collections.abc import Mapping
from datetime import date, datetime
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"
"""Inside the package once it is installed, and beside it in a checkout."""

_EXAMPLE = re.compile(r"^// :param (\{.*\})\n", re.MULTILINE)
_INTERNAL = ("store", "wrappers")


@cache
def load(name: str, *wrappers: str) -> str:
    """The statement in `cypher/NAME.cypher`, its rows passing through each wrapper in turn."""
    if wrappers:
        inner = load(name, *wrappers[:-1])
        return f"CALL () {{\n{inner}\n}}\n{load(f'wrappers/{wrappers[-1]}')}"
    return _EXAMPLE.sub("", _text(name)).strip()


def example(name: str) -> str:
    """A file's example parameters, as a Cypher map."""
    found = _EXAMPLE.search(_text(name))
    return found[1] if found else "{}"


def names() -> list[str]:
    """The statements that users can run by name, such as `scores/tfidf`."""
    found = (path.relative_to(FOLDER).with_suffix("") for path in FOLDER.rglob("*.cypher"))
    return sorted(path.as_posix() for path in found if path.parts[0] not in _INTERNAL)


def parameter_names(statement: str) -> list[str]:
    """The parameters that a statement mentions outside its comment lines."""
    code = re.sub(r"(?m)^\s*//.*$", "", statement)
    return list(dict.fromkeys(re.findall(r"\$(\w+)", code)))


def script(statement: str, parameters: Mapping[str, object]) -> str:
    """One step as it is pasted into Neo4j Browser or cypher-shell."""
    used = {name: parameters[name] for name in parameter_names(statement) if name in parameters}
    return (f":param {literal(used)};\n" if used else "") + f"{statement};\n"


def inline(statement: str, expressions: Mapping[str, str]) -> str:
    """A statement less its comment lines, with Cypher expressions in place of some parameters."""
    code = re.sub(r"(?m)^\s*//.*\n", "", statement)
    return re.sub(r"\$(\w+)", lambda found: expressions.get(found[1], found[0]), code)


def literal(value: object) -> str:
    """A value as Cypher source. Text is escaped to ASCII, so it is safe in a terminal too."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, datetime):
        return f'{"datetime" if value.tzinfo else "localdatetime"}("{value.isoformat()}")'
    if isinstance(value, date):
        return f'date("{value.isoformat()}")'
    return json.dumps(value)


def _key(name: str) -> str:
    if not name.isidentifier():
        raise ValueError(f"users' text belongs in values, not in keys: {name!r}")
    return name


def _text(name: str) -> str:
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
