"""The metadata fields of a corpus: their names, types and values."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gowdb.analysis.filters import Condition
from gowdb.errors import UsageError
from gowdb.messages import command, suggestion
from gowdb.metadata import names
from gowdb.metadata.types import FieldType
from gowdb.store import statements
from gowdb.store.catalog import Stored
from gowdb.store.connection import Connection

_CYPHER_TYPES = {
    "INTEGER": FieldType("number"),
    "FLOAT": FieldType("number"),
    "BOOLEAN": FieldType("boolean"),
    "DATE": FieldType("date", storage="day"),
    "LOCAL DATETIME": FieldType("date", storage="local"),
    "ZONED DATETIME": FieldType("date", storage="zoned"),
}


@dataclass(frozen=True)
class Fields:
    """The fields of one corpus. A field's `name` is the property that stores it."""

    connection: Connection
    stored: Stored

    @cached_property
    def names(self) -> list[str]:
        """The properties that documents have: the metadata, and `id`, `source` and `tokens`."""
        parameters = {"corpus": self.stored.name}
        rows = self.connection.rows(statements.load("catalog/fields"), parameters)
        return sorted({names.field_of(row["field"]) or row["field"] for row in rows} - {"corpus"})

    def find(self, typed: str) -> str:
        """The name of the field that the user means, in whatever case it was typed.

        Their own column goes before gowdb's of the same name, which is then `gowdb_source`.
        """
        theirs = {names.shown(name): name for name in self.names if names.is_metadata(name)}
        ours = {f"gowdb_{name}": name for name in self.names if name in names.OWN}
        spellings = {"document": "id"} | ours | {name: name for name in self.names} | theirs
        in_any_case = {spelling.lower(): name for spelling, name in spellings.items()}
        if found := spellings.get(typed) or in_any_case.get(typed.lower()):
            return found
        shown = sorted(set(map(names.shown, self.names)))
        hint = suggestion(typed, shown) or f" Its fields are: {', '.join(shown)}."
        raise UsageError(f"{self.stored.name!r} has no field {typed!r}.{hint}")

    def type_of(self, name: str) -> FieldType:
        """The type of a field's values, or of a list's items.

        One that was set with Cypher has no stored type, so its values show it.
        """
        stored = self.stored.types.get(name)
        if stored and stored.kind == "list":
            return FieldType("number" if stored.storage else "text")
        if stored:
            return stored
        rows = self._values(name)
        return _CYPHER_TYPES.get(rows[0]["type"] if rows else "", FieldType())

    def filter(self, condition: Condition) -> dict[str, Any]:
        """A condition as `catalog/select.cypher` takes it."""
        name = self.find(condition.field)
        condition = replace(condition, field=names.shown(name))
        type_ = self.type_of(name)
        topics = self.stored.topics
        names_topics = topics and name == topics.field and condition.is_equality
        if topics and names_topics and (numbered := topics.labels_of_numbers(condition.value)):
            return condition.exactly(name, numbered)
        if type_.kind == "text":
            if condition.is_equality and self._has(name, condition.value):
                return condition.exactly(name)
            if condition.has_range():
                raise self.unordered(name, f"it cannot be compared with {condition.value!r}")
        elif condition.is_equality and self._has(names.stray(name), condition.value):
            return condition.exactly(names.stray(name))
        return condition.as_filter(name, type_)

    def unordered(self, name: str, consequence: str) -> UsageError:
        """The error for a question that needs numbers or dates, about a field of text."""
        message = f"The field {names.shown(name)!r} holds text, so {consequence}."
        if name not in self.stored.types:
            return UsageError(f"{message} List the values that you mean, with commas between.")
        return UsageError(
            f"{message} If it holds numbers, say so with: {self.retyping(name, 'number')}\n"
            f"For dates, the type is date. See its values with: {command('fields')}"
        )

    def retyping(self, name: str, type_: str) -> str:
        """The command that gives a field another type."""
        return command("ingest", corpus=self.stored.name, type=f"{names.shown(name)}={type_}")

    def summary(self, typed: str) -> str:
        """A sentence on the values that a field has."""
        name = self.find(typed)
        shown = names.shown(name)
        rows = self._values(name)
        if not rows:
            return f"No document has a value in {shown}."
        values = rows[0]
        if values["type"] == "STRING" and values["values"] <= len(values["examples"]):
            return f"{shown} is one of: {', '.join(values['examples'])}."
        return f"{shown} runs from {values['least']} to {values['greatest']}."

    def _has(self, name: str, value: str) -> bool:
        return any(row["has_typed"] for row in self._values(name, value))

    def _values(self, name: str, typed: str = "") -> list[Any]:
        parameters = {"corpus": self.stored.name, "field": name, "typed": typed}
        return self.connection.rows(statements.load("catalog/field"), parameters)
