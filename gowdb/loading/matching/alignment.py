"""Which row of a table's new version is which stored document.

An id that a column gives is trusted, unless the texts show that the rows were numbered afresh. A
row without one is known by its text, since its place changes whenever a row above it comes or goes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from gowdb.loading.holdings import Held, Holdings
from gowdb.loading.incoming import File, Row
from gowdb.loading.matching.ledger import Doubt, Ledger

Key = Callable[[Row | Held], Hashable]
"""What a row and a document must share to be paired."""


@dataclass
class Alignment:
    new: list[Row]
    """Rows with a text that are no stored document."""
    left: list[Held]
    """Stored documents that no such row stands for."""
    pairs: dict[Row, Held] = field(default_factory=dict)
    """Rows that are a stored document, perhaps edited or under another id."""
    renumbered: bool = False
    """Whether the given ids are only the rows' numbers, which have changed."""
    confusable: list[Held] = field(default_factory=list)
    """Documents with one text but different joined metadata, which nothing tells apart."""

    def pair(self, key: Key, rows: list[Row], documents: list[Held], *, in_order: bool) -> None:
        """Pair those of the rows and documents that are unpaired and have the same key.

        `in_order` says that several with one key are interchangeable, so their order will do.
        """
        unpaired = set(self.left)
        old, new = defaultdict(list), defaultdict(list)
        for held in documents:
            if held in unpaired:
                old[key(held)].append(held)
        for row in rows:
            if row not in self.pairs:
                new[key(row)].append(row)
        for shared in old.keys() & new.keys():
            certain = in_order and len(old[shared]) == len(new[shared])
            if not certain and _differ_in_joined(old[shared]):
                self.confusable += old[shared]
            self.pairs.update(zip(new[shared], old[shared], strict=False))
        paired = set(self.pairs.values())
        self.new = [row for row in self.new if row not in self.pairs]
        self.left = [held for held in self.left if held not in paired]


def align(earlier: list[Held], ids: Mapping[Row, str], holdings: Holdings) -> Alignment:
    """Pair the rows, which are to get these ids, with the documents of the earlier version."""
    result = Alignment([row for row in ids if row.text_digest], earlier)
    texts = {id_: row.text_digest for row, id_ in ids.items()}
    in_place = all(texts.get(held.id) in ("", held.text_digest) for held in earlier)
    repeated = {text for text, n in Counter(h.text_digest for h in earlier).items() if n > 1}

    def id_of(item: Row | Held) -> str:
        return item.id if isinstance(item, Held) else ids[item]

    def id_and_text(item: Row | Held) -> Hashable:
        return id_of(item), item.text_digest

    result.renumbered = not in_place and _is_renumbered(earlier, ids, repeated, holdings)
    by_id = [] if result.renumbered else [r for r in result.new if r.naming in ("given", "file")]
    result.pair(id_and_text, by_id, earlier, in_order=True)

    rows, documents = _known_by_text(result, ids)
    if twins := [row for row in rows if row.text_digest in repeated]:
        stored_twins = [held for held in documents if held.text_digest in repeated]
        cells = _shared_cells(twins, stored_twins, holdings)
        if in_place:
            result.pair(lambda x: (id_and_text(x), cells[x]), twins, stored_twins, in_order=True)
        result.pair(lambda x: (x.text_digest, cells[x]), twins, stored_twins, in_order=True)
        if in_place:
            result.pair(id_and_text, twins, stored_twins, in_order=True)
    result.pair(lambda item: item.text_digest, rows, documents, in_order=False)

    result.pair(id_of, by_id, earlier, in_order=True)
    return result


def require_labels_placed(ledger: Ledger, file: File, unsure: list[Held]) -> None:
    """Raise if there are documents whose joined metadata might be lost, or go to another text."""
    if unsure and not (ledger.replace or ledger.relabelling):
        raise Doubt(
            file,
            "has no lasting ids, so it cannot be told which row now has the joined metadata of "
            f"{unsure[0].id!r}. Give --metadata again, with the ids that the rows have now. Or add "
            "--replace, and an edited row will lose its joined metadata.",
        )


def _is_renumbered(
    earlier: list[Held], ids: Mapping[Row, str], repeated: set[str], holdings: Holdings
) -> bool:
    """Whether some row, unmistakably the same, has taken another's id or given up its own."""
    stored = {held.id: held.text_digest for held in earlier}
    texts = {id_: row.text_digest for row, id_ in ids.items()}
    by_text = {held.text_digest: held for held in earlier if held.origin.naming == "given"}
    for row, id_ in ids.items():
        held = by_text.get(row.text_digest)
        if not held or row.naming != "given" or row.text_digest in repeated:
            continue
        has_left = texts.get(held.id) != held.text_digest
        displaces = id_ in stored or bool(texts.get(held.id))
        if has_left and displaces and holdings.agree(row.cells.get(), held.cells.own):
            return True
    return False


def _known_by_text(result: Alignment, ids: Mapping[Row, str]) -> tuple[list[Row], list[Held]]:
    """The unpaired rows and documents whose ids say nothing about which is which."""
    if result.renumbered or all(row.naming != "given" for row in ids):
        return result.new, result.left
    given = {held.id for held in result.left if held.origin.naming == "given"}
    rows = [row for row in result.new if ids[row] not in given]
    return rows, [held for held in result.left if held.id not in given]


def _shared_cells(
    rows: list[Row], documents: list[Held], holdings: Holdings
) -> dict[Row | Held, str]:
    """For each row and document, its values in the columns that both versions have."""
    new: dict[Row | Held, dict[str, object]] = {r: holdings.values(r.cells.get()) for r in rows}
    old: dict[Row | Held, dict[str, object]] = {h: holdings.values(h.cells.own) for h in documents}
    columns = sorted(set[str]().union(*new.values()) & set[str]().union(*old.values()))
    return {item: repr(list(map(values.get, columns))) for item, values in (new | old).items()}


def _differ_in_joined(documents: list[Held]) -> bool:
    if len(documents) == 1 or not any(held.has_joined for held in documents):
        return False
    labels = [{name: j.cell for name, j in held.cells.joined.items()} for held in documents]
    return any(label != labels[0] for label in labels)
