"""Match rows from memory or a pipe that have no id, and so are known only by what they hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from gowdb.loading.holdings import Held
from gowdb.loading.incoming import File, Row
from gowdb.loading.matching.alignment import align, require_labels_placed
from gowdb.loading.matching.ledger import Doubt, Ledger, Match, shared_texts
from gowdb.store.headers import digest

_MOST_COMPARED = 20
"""Of the rows that share one text, which may be thousands."""


def match_by_content(ledger: Ledger, file: File, rows: list[Row]) -> None:
    """Rows that hold most of an earlier table are its new version. Any others are added."""
    holdings = ledger.holdings
    filled = [row for row in rows if row.text_digest]
    known = [
        held
        for text in dict.fromkeys(row.text_digest for row in filled)
        for held in holdings.by_text.get(text, ())
        if held.origin.naming == "text"
    ]
    earlier = [
        held
        for table in dict.fromkeys(held.origin.table for held in known)
        if _is_new_version(ledger, file, rows, holdings.unnamed[table])
        for held in ledger.unclaimed(holdings.unnamed[table])
    ]
    aligned = align(earlier, dict(_with_ids(filled, set())), holdings)
    require_labels_placed(ledger, file, aligned.confusable)
    ledger.supersede(aligned.left)
    ledger.claimed.update(aligned.pairs.values())
    table = earlier[0].origin.table if earlier else _mark(filled)
    for row, held in aligned.pairs.items():
        ledger.accept(Match(row, file, file.name, held.id, held, table=table))
    added = _accept_known(ledger, file, aligned.new, ledger.unclaimed(known))
    for row, id_ in _with_ids(added, ledger.matches.keys() | holdings.by_id.keys()):
        ledger.accept(Match(row, file, file.name, id_, table=table))
    for row in rows:
        if not row.text_digest:
            place = file.name if row.number is None else f"{file.name}:{row.number}"
            ledger.accept(Match(row, file, file.name, place))


def _is_new_version(ledger: Ledger, file: File, rows: list[Row], stored: list[Held]) -> bool:
    """Whether these rows are the new version of a stored table. Raises if that cannot be told."""
    shared = shared_texts(rows, stored)
    if 2 * shared <= len(stored):
        return False
    if ledger.replace:
        return True
    by_text = defaultdict(list)
    for row in rows:
        by_text[row.text_digest].append(row)
    agreeing = sum(
        any(
            ledger.holdings.agree(row.cells.get(), held.cells.own)
            for row in by_text[held.text_digest][:_MOST_COMPARED]
        )
        or len(by_text[held.text_digest]) > _MOST_COMPARED
        for held in stored
    )
    only_blanked = len(rows) == len(stored) == shared + len(by_text[""])
    if 2 * agreeing >= shared and (shared == len(stored) or only_blanked):
        return True
    if len(stored) == 1 or not any(held.cells.own for held in stored):
        return False  # one row, or bare texts, are no table to have versions
    differs = f"lacks {len(stored) - shared:,}" if shared < len(stored) else "other metadata"
    raise Doubt(
        file,
        f"has most of the {len(stored):,} texts of a table loaded before but {differs}, and its "
        "rows have no ids. If it is that table's new version, add --replace. To add its rows to "
        "the others, give them ids.",
    )


def _accept_known(ledger: Ledger, file: File, rows: list[Row], known: list[Held]) -> list[Row]:
    """Accept the rows that are stored already, perhaps with fewer columns. Returns the others."""
    values = ledger.holdings.values
    groups: dict[str, dict[str, list[Held]]] = defaultdict(dict)
    for held in reversed(known):
        key = repr(sorted(values(held.cells.own).items()))
        groups[held.text_digest].setdefault(key, []).append(held)
    others = []
    for row in rows:
        twins = None
        if group := groups.get(row.text_digest):
            cells = values(row.cells.get())
            twins = group.get(repr(sorted(cells.items())))
            if not twins and len(group) <= _MOST_COMPARED:
                narrower = (g for g in group.values() if g and _is_within(ledger, g[-1], row))
                twins = next(narrower, None)
        if twins:
            held = twins.pop()
            ledger.accept(Match(row, file, file.name, held.id, held, table=held.origin.table))
        else:
            others.append(row)
    return others


def _is_within(ledger: Ledger, held: Held, row: Row) -> bool:
    own, cells = held.cells.own, row.cells.get()
    return own.keys() <= cells.keys() and ledger.holdings.agree(own, cells)


def _with_ids(rows: list[Row], taken: set[str]) -> Iterator[tuple[Row, str]]:
    """Each row with the hash of its text, numbered from the second time that is used."""
    uses: Counter[str] = Counter()
    for row in rows:
        id_ = None
        while id_ is None or id_ in taken:
            uses[row.key] += 1
            id_ = row.key if uses[row.key] == 1 else f"{row.key}-{uses[row.key]}"
        yield row, id_


def _mark(rows: list[Row]) -> str:
    """A mark for a new table, which no table of other rows has."""
    return digest(repr(sorted((row.text_digest, repr(row.cells.get())) for row in rows)))
