"""The metadata fields of a corpus: their names, types and values."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gowdb import statements
from gowdb.analysis.filters import Condition
from gowdb.errors import UsageError, suggestion
from gowdb.store.connection import Connection


@dataclass(frozen=True)
class Fields:
    connection: Connection
    corpus: str

    @cached_property
    def names(self) -> list[str]:
        """The properties that documents have: the metadata, and `id`, `source` and `tokens`."""
        rows = self.connection.rows(statements.load("catalog/fields"), {"corpus": self.corpus})
        return [row["field"] for row in rows if row["field"] != "corpus"]

    def find(self, typed: str) -> str:
        """The name of the field that the user means, in whatever case it was typed."""
        matches = [name for name in self.names if name.lower() in (typed.lower(), f"meta_{typed}")]
        if typed in self.names or matches:
            return typed if typed in self.names else matches[0]
        if typed == "document":
            return "id"
        hint = suggestion(typed, self.names) or f" Its fields are: {', '.join(self.names)}."
        raise UsageError(f"{self.corpus!r} has no field {typed!r}.{hint}")

    def is_date(self, name: str) -> bool:
        return any("DATE" in row["type"] for row in self._types(name))

    def filter(self, condition: Condition) -> dict[str, Any]:
        """A condition as `catalog/select.cypher` takes it."""
        condition = condition.on(self.find(condition.field))
        rows = self._types(condition.field, condition.value)
        whole = any(row["has_typed"] for row in rows)
        return condition.as_filter([row["type"] for row in rows], whole=whole)

    def summary(self, name: str) -> str:
        """A sentence on the values that a field has."""
        values = self._types(name)[0]
        if values["type"] == "STRING" and values["values"] <= len(values["examples"]):
            return f"{name} is one of: {', '.join(values['examples'])}."
        return f"{name} runs from {values['least']} to {values['greatest']}."

    def _types(self, name: str, typed: str = "") -> list[Any]:
        parameters = {"corpus": self.corpus, "field": name, "typed": typed}
        return self.connection.rows(statements.load("catalog/field"), parameters)
