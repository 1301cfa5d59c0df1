"""Counting rows that can be as many as the tokens, in batches and in bounded memory.

The statement takes `$groups`, each `{number, documents}`, all their `$documents`, and `$top`. It
gives a row for each group, whose other columns are lists.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gowdb.analysis import terms
from gowdb.analysis.frames import concatenated, flattened, limit
from gowdb.analysis.groups import Groups
from gowdb.analysis.pasting import Columns, Lookup
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.loading.spool import Spool, Spooled
from gowdb.parallel import batched

_ROWS = 1_000_000
"""About the most rows that are added up at once."""
_SUMS = ("count", "documents")

Piece = dict[str, Any]
"""An entry of `$groups`: a group, or some of its documents."""


class Counting(NamedTuple):
    """A statement that counts, and its columns. Those that are not sums tell the rows apart."""

    statement: str
    gives: str
    columns: list[str]

    @property
    def keys(self) -> list[str]:
        return [name for name in self.columns if name not in _SUMS]

    def commonest(
        self, reader: Reader, groups: Groups, parameters: dict[str, Any], *, scans: bool, top: int
    ) -> pd.DataFrame:
        """The commonest rows of each group. `scans` is whether every sentence has to be read."""
        most, selections = limit(top), groups.selections
        whole = [{"number": n, "documents": each.documents} for n, each in enumerate(selections)]
        shown = parameters | _about(whole) | {"top": most}
        reader.show(self.statement, shown, self.gives, self._shown_columns(groups))

        def count(pieces: list[Piece]) -> pd.DataFrame:
            table = reader.table(self.statement, top=None, **parameters | _about(pieces))
            return flattened(table, self.columns)

        length = sum(each.length for each in selections)
        tables = reader.map(count, _batches(selections, terms.batch_tokens(length, scans=scans)))
        return self.finished(self._added_up(tables, most, parts=1 + length // _ROWS), groups)

    def finished(self, table: pd.DataFrame, groups: Groups) -> pd.DataFrame:
        """Rows with a `group` as they are given. Groups differ in size, so they also have rates."""
        table = self._in_order(table).reset_index(drop=True)
        rows = table[self.columns].astype({name: int for name in _SUMS if name in self.columns})
        if not groups.name:
            return rows
        rates = 1e6 * rows["count"] / table["group"].map(_lengths(groups))
        return groups.labelled(rows.assign(per_million=rates), table["group"])

    def _added_up(self, tables: Iterable[pd.DataFrame], most: int, parts: int) -> pd.DataFrame:
        """Batches wait in a temporary file, in parts by a hash, and each part is added up alone."""
        spool = Spool()
        waiting: list[list[Spooled[pd.DataFrame]]] = [[] for _ in range(parts)]
        for table in tables:
            hashes = np.fromiter(map(hash, table[self.keys[0]].tolist()), np.int64, len(table))
            for part, pieces in enumerate(waiting):
                pieces.append(spool.put(table[hashes % parts == part]))
        best = []
        for pieces in waiting:
            table = concatenated(piece.get() for piece in pieces)
            totals = table.groupby(["group", *self.keys], as_index=False, sort=False).sum()
            # Only the rows that can be listed are sorted by their text, which is slow.
            ranks = (
                totals["count"].astype(int).groupby(totals["group"]).rank("min", ascending=False)
            )
            best.append(self._in_order(totals[ranks <= most]).groupby("group").head(most))
        return self._in_order(concatenated(best)).groupby("group").head(most)

    def _in_order(self, table: pd.DataFrame) -> pd.DataFrame:
        order = ["group", "count", *self.keys]
        return table.sort_values(order, ascending=[name != "count" for name in order])

    def _shown_columns(self, groups: Groups) -> Columns:
        """The table of `finished`, in Cypher."""
        expressions = {name: f"{name}[i]" for name in self.columns}
        unwind = "range(0, size(count) - 1) AS i"
        if not groups.name:
            return Columns(self.columns, expressions, unwind)
        expressions["per_million"] = f"1e6 * count[i] / {Lookup('group', _lengths(groups))}"
        return groups.in_front_of(Columns(list(expressions), expressions, unwind))


def _batches(groups: list[Selection], size: int) -> list[list[Piece]]:
    """`$groups` for each statement: groups or pieces of them, of about so many tokens together."""
    pieces = [
        ({"number": number, "documents": ids}, group.only(ids).length)
        for number, group in enumerate(groups)
        for ids in batched(group.documents, group.tokens.__getitem__, size)
    ]
    batches = batched(pieces, lambda sized: sized[1], size)
    return [[piece for piece, _ in batch] for batch in batches] or [[]]


def _about(pieces: list[Piece]) -> dict[str, Any]:
    documents = dict.fromkeys(id_ for piece in pieces for id_ in piece["documents"])
    return {"groups": pieces, "documents": list(documents)}


def _lengths(groups: Groups) -> dict[int, int]:
    return {number: max(group.length, 1) for number, group in enumerate(groups.selections)}
