"""Match rows whose ids, if they are stored, came from another source or from memory."""

from collections.abc import Mapping

from gowdb.loading.holdings import Held
from gowdb.loading.incoming import File, Row
from gowdb.loading.matching.ledger import Ledger, Match
from gowdb.text.model import MEMORY, STDIN


def match_by_id(ledger: Ledger, file: File, name: str, ids: Mapping[Row, str]) -> None:
    """A row overwrites a different document only with `--replace`.

    If most of a table's ids are taken, it is another table with the same numbering, and all of it
    is refused.
    """
    holders = {row: held for row, id_ in ids.items() if (held := ledger.holder(id_))}
    same_text = [
        row.text_digest == held.text_digest for row, held in holders.items() if row.text_digest
    ]
    is_version = any(same_text) and 2 * sum(same_text) >= len(same_text)
    clashes = set()
    for row, held in list(holders.items()):
        if _continues(ledger, file, row, held, is_version):
            continue
        if row.text_digest or ledger.replace or _both_in_memory(file, held):
            clashes.add(row)
        else:
            del holders[row]  # a blank in one file says nothing about a text from another
    refuse_all = not ledger.replace and 2 * len(clashes) > len(file.rows)
    usual_source = next((holders[row].origin.source for row in ids if row in clashes), "")
    for row, id_ in ids.items():
        holder = holders.get(row)
        if row in clashes and not ledger.replace:
            ledger.refuse(file, id_, _reason("this id", holders[row].origin.source))
        elif refuse_all:
            ledger.refuse(file, id_, _reason("most ids of this table", usual_source))
        else:
            if holder and not row.text_digest:
                ledger.supersede([holder])
            ledger.accept(Match(row, file, name, id_, holder, overrides=row in clashes))


def _continues(ledger: Ledger, file: File, row: Row, held: Held, is_version: bool) -> bool:
    """Whether a row is the stored document with its id, perhaps edited.

    `is_version` says that the rows around it mostly have the texts stored under their ids.
    """
    if file.source not in (MEMORY, STDIN) and file.source in held.origin.sources:
        return True
    if _both_in_memory(file, held):
        return is_version
    if ledger.holdings.is_missing(held.origin.source):
        return is_version or row.text_digest == held.text_digest
    return ledger.is_same(row, held.text_digest, held.cells.own)


def _both_in_memory(file: File, held: Held) -> bool:
    return {file.source, held.origin.source} <= {MEMORY, STDIN}


def _reason(which: str, source: str) -> str:
    return (
        f"the corpus has a different document with {which}, from {source}. To keep both, use other "
        "ids or another --corpus. Only if this is its new version, add --replace."
    )
