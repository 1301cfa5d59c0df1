"""`--show-cypher`: the statements behind an answer, written so that they can be pasted.

Values are written into the statements, because Neo4j Browser reads every number in `:param` as a
float, and each `:param` replaces the ones before.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from textwrap import indent
from typing import Any, NamedTuple

from gowdb.store.statements import identifier, literal, with_values


class Lookup(NamedTuple):
    """A column whose values gowdb supplies, such as the spelling that it shows for each lemma."""

    key: str
    """A Cypher expression."""
    values: Mapping[Any, Any]
    otherwise: str = "null"
    """The expression for keys that are not among the values."""

    def __str__(self) -> str:
        cases = [f"WHEN {literal(key)} THEN {literal(value)}" for key, value in self.values.items()]
        if not cases:
            return self.otherwise
        return f"CASE {self.key} {' '.join(cases)} ELSE {self.otherwise} END"


class Columns(NamedTuple):
    """How a statement's rows become the answer's table. With no `names`, they are that already."""

    names: Sequence[str] = ()
    expressions: Mapping[str, str | Lookup] = {}
    """For the names that are not columns of the statement."""
    unwind: str = ""
    """What to unwind first, as in `items AS item`."""


class Step(NamedTuple):
    """A statement that helped to make an answer."""

    statement: str
    parameters: Mapping[str, Any]
    gives: str
    """What its rows are, such as `the counts of the words`."""
    columns: Columns | None
    """None unless this statement gives a whole table."""


class Recorder:
    """Collects the statements of answers while it is on."""

    def __init__(self) -> None:
        self._script: list[str] | None = None

    @property
    def is_on(self) -> bool:
        return self._script is not None

    @contextmanager
    def recording(self) -> Iterator[list[str]]:
        self._script = []
        try:
            yield self._script
        finally:
            self._script = None

    def add(self, steps: Sequence[Step]) -> None:
        """Take the steps of one answer."""
        if self._script is not None:
            self._script += _script(steps)


def spelling_of(lemma: str, labels: Mapping[str, str]) -> Lookup:
    """The label of the lemma that a Cypher expression gives."""
    return Lookup(lemma, {key: label for key, label in labels.items() if label != key}, lemma)


def _script(steps: Sequence[Step]) -> list[str]:
    """An answer as one statement if it can be, and otherwise as numbered statements."""
    if len(steps) == 1 and steps[0].columns is not None:
        return [f"{_cypher(steps[0])};\n"]
    numbered = [
        f"// Statement {number} of {len(steps)}: {step.gives}.\n{_cypher(step)};\n"
        for number, step in enumerate(steps, 1)
    ]
    if numbered:
        numbered[0] = (
            "// This answer cannot be one statement: gowdb makes its table from the rows below.\n"
            f"// Paste one statement at a time.\n{numbered[0]}"
        )
    return numbered


def _cypher(step: Step) -> str:
    statement = with_values(step.statement, step.parameters).strip().rstrip(";")
    if not (step.columns and step.columns.names):
        return statement
    names, expressions, unwind = step.columns
    returned = [
        f"{expressions[name]} AS {identifier(name)}" if name in expressions else name
        for name in names
    ]
    lines = ["CALL () {", indent(statement, "  "), "}"]
    if unwind:
        lines.append(f"UNWIND {unwind}")
    return "\n".join([*lines, f"RETURN {', '.join(returned)}"])
