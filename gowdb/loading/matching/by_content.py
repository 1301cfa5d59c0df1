"""Match rows from memory or a pipe that have no id, by their text and cells."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from gowdb.loading.existing import ExistingDocument
from gowdb.loading.matching.alignment import align, require_joined_metadata_kept
from gowdb.loading.matching.state import AmbiguousLoad, Match, MatchState, shared_texts
from gowdb.loading.staging import StagedFile, StagedRow
from gowdb.messages import option
from gowdb.store.headers import digest

_MOST_COMPARED = 20
"""How many rows with one text are compared cell by cell. There may be thousands."""


def match_by_content(state: MatchState, file: StagedFile, rows: list[StagedRow]) -> None:
    """Rows that include most of an earlier table's texts are its new version. Others are added."""
    existing = state.existing
    filled = [row for row in rows if row.text_digest]
    known = [
        doc
        for text in dict.fromkeys(row.text_digest for row in filled)
        for doc in existing.by_text.get(text, ())
        if doc.origin.naming == "text"
    ]
    earlier = [
        doc
        for table in dict.fromkeys(doc.origin.table for doc in known)
        if _is_new_version(state, file, rows, existing.unnamed[table])
        for doc in state.unclaimed(existing.unnamed[table])
    ]
    aligned = align(earlier, dict(_with_ids(filled, set())), existing)
    require_joined_metadata_kept(state, file, aligned.confusable)
    state.supersede(aligned.unpaired)
    state.claimed.update(aligned.pairs.values())
    table = earlier[0].origin.table if earlier else _table_mark(filled)
    for row, doc in aligned.pairs.items():
        state.accept(Match(row, file, file.name, doc.id, doc, table=table))
    added = _accept_known(state, file, aligned.new, state.unclaimed(known))
    for row, id_ in _with_ids(added, state.matches.keys() | existing.by_id.keys()):
        state.accept(Match(row, file, file.name, id_, table=table))
    for row in rows:
        if not row.text_digest:
            place = file.name if row.number is None else f"{file.name}:{row.number}"
            state.accept(Match(row, file, file.name, place))


def _is_new_version(
    state: MatchState, file: StagedFile, rows: list[StagedRow], stored: list[ExistingDocument]
) -> bool:
    """Whether these rows are the new version of a stored table. Raises if that cannot be told."""
    shared = shared_texts(rows, stored)
    if 2 * shared <= len(stored):
        return False
    if state.replace:
        return True
    by_text = defaultdict(list)
    for row in rows:
        by_text[row.text_digest].append(row)
    agreeing = sum(
        any(
            state.existing.agree(row.cells.get(), doc.cells.own)
            for row in by_text[doc.text_digest][:_MOST_COMPARED]
        )
        or len(by_text[doc.text_digest]) > _MOST_COMPARED
        for doc in stored
    )
    only_blanked = len(rows) == len(stored) == shared + len(by_text[""])
    if 2 * agreeing >= shared and (shared == len(stored) or only_blanked):
        return True
    if len(stored) == 1 or not any(doc.cells.own for doc in stored):
        return False  # one row, or bare texts, are no table to have versions
    differs = f"lacks {len(stored) - shared:,}" if shared < len(stored) else "other metadata"
    raise AmbiguousLoad(
        file,
        f"has most of the {len(stored):,} texts of a table loaded before but {differs}, and its "
        f"rows have no ids. If it is that table's new version, add {option('replace', True)}. "
        "To add its rows to the others, give them ids.",
    )


def _accept_known(
    state: MatchState, file: StagedFile, rows: list[StagedRow], known: list[ExistingDocument]
) -> list[StagedRow]:
    """Accept the rows that are stored already, perhaps with fewer columns. Returns the others."""
    values = state.existing.values
    groups: dict[str, dict[str, list[ExistingDocument]]] = defaultdict(dict)
    for doc in reversed(known):
        key = repr(sorted(values(doc.cells.own).items()))
        groups[doc.text_digest].setdefault(key, []).append(doc)
    others = []
    for row in rows:
        same = None
        if group := groups.get(row.text_digest):
            cells = values(row.cells.get())
            same = group.get(repr(sorted(cells.items())))
            if not same and len(group) <= _MOST_COMPARED:
                narrower = (
                    g for g in group.values() if g and _has_subset_of_cells(state, g[-1], row)
                )
                same = next(narrower, None)
        if same:
            doc = same.pop()
            state.accept(Match(row, file, file.name, doc.id, doc, table=doc.origin.table))
        else:
            others.append(row)
    return others


def _has_subset_of_cells(state: MatchState, doc: ExistingDocument, row: StagedRow) -> bool:
    own, cells = doc.cells.own, row.cells.get()
    return own.keys() <= cells.keys() and state.existing.agree(own, cells)


def _with_ids(rows: list[StagedRow], taken: set[str]) -> Iterator[tuple[StagedRow, str]]:
    """Each row with the hash of its text, numbered from the second time that is used."""
    times: Counter[str] = Counter()
    for row in rows:
        id_ = None
        while id_ is None or id_ in taken:
            times[row.key] += 1
            id_ = row.key if times[row.key] == 1 else f"{row.key}-{times[row.key]}"
        yield row, id_


def _table_mark(rows: list[StagedRow]) -> str:
    """A mark for a new table, which no table of other rows has."""
    return digest(repr(sorted((row.text_digest, repr(row.cells.get())) for row in rows)))
