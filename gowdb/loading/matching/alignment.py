"""Which row of a table's new version is which stored document.

An id that a column gives is trusted, unless the texts show that the rows were numbered afresh. A
row without one is known by its text, since its place changes whenever a row above it comes or goes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from gowdb.loading.existing import ExistingDocument, ExistingDocuments
from gowdb.loading.matching.state import AmbiguousLoad, MatchState
from gowdb.loading.staging import StagedFile, StagedRow
from gowdb.messages import option

Key = Callable[[StagedRow | ExistingDocument], Hashable]
"""What a row and a document must share to be paired."""


@dataclass
class Alignment:
    new: list[StagedRow]
    """Rows that have a text and are not paired with a stored document."""
    unpaired: list[ExistingDocument]
    """Stored documents that are not paired with a row."""
    pairs: dict[StagedRow, ExistingDocument] = field(default_factory=dict)
    """Each row with the stored document that it is, perhaps edited or under another id."""
    renumbered: bool = False
    """Whether the given ids are only the rows' numbers, which have changed."""
    confusable: list[ExistingDocument] = field(default_factory=list)
    """Documents with one text but different joined metadata, which nothing tells apart."""

    def pair(
        self, key: Key, rows: list[StagedRow], documents: list[ExistingDocument], *, in_order: bool
    ) -> None:
        """Pair those of the rows and documents that are unpaired and have the same key.

        `in_order` says that several with one key are interchangeable, so their order will do.
        """
        unpaired = set(self.unpaired)
        old, new = defaultdict(list), defaultdict(list)
        for doc in documents:
            if doc in unpaired:
                old[key(doc)].append(doc)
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
        self.unpaired = [doc for doc in self.unpaired if doc not in paired]


def align(
    earlier: list[ExistingDocument], ids: Mapping[StagedRow, str], existing: ExistingDocuments
) -> Alignment:
    """Pair the rows, which are to get these ids, with the documents of the earlier version."""
    result = Alignment([row for row in ids if row.text_digest], earlier)
    texts = {id_: row.text_digest for row, id_ in ids.items()}
    in_place = all(texts.get(doc.id) in ("", doc.text_digest) for doc in earlier)
    repeated = {text for text, n in Counter(h.text_digest for h in earlier).items() if n > 1}

    def id_of(item: StagedRow | ExistingDocument) -> str:
        return item.id if isinstance(item, ExistingDocument) else ids[item]

    def id_and_text(item: StagedRow | ExistingDocument) -> Hashable:
        return id_of(item), item.text_digest

    result.renumbered = not in_place and _is_renumbered(earlier, ids, repeated, existing)
    by_id = [] if result.renumbered else [r for r in result.new if r.naming in ("given", "file")]
    # First, rows that have kept both their id and their text.
    result.pair(id_and_text, by_id, earlier, in_order=True)

    # Then by text. Rows that share a text are told apart by their cells, and failing that by id.
    rows, documents = _known_by_text(result, ids)
    if duplicates := [row for row in rows if row.text_digest in repeated]:
        stored_duplicates = [doc for doc in documents if doc.text_digest in repeated]
        cells = _shared_cells(duplicates, stored_duplicates, existing)
        if in_place:
            result.pair(
                lambda x: (id_and_text(x), cells[x]), duplicates, stored_duplicates, in_order=True
            )
        result.pair(
            lambda x: (x.text_digest, cells[x]), duplicates, stored_duplicates, in_order=True
        )
        if in_place:
            result.pair(id_and_text, duplicates, stored_duplicates, in_order=True)
    result.pair(lambda item: item.text_digest, rows, documents, in_order=False)

    # Last, rows that have kept their id but were edited.
    result.pair(id_of, by_id, earlier, in_order=True)
    return result


def require_joined_metadata_kept(
    state: MatchState, file: StagedFile, unsure: list[ExistingDocument]
) -> None:
    """Raise if there are documents whose joined metadata might be lost, or go to another text."""
    if unsure and not (state.replace or state.has_metadata_table):
        raise AmbiguousLoad(
            file,
            "has no lasting ids, so it cannot be told which row now has the joined metadata of "
            f"{unsure[0].id!r}. Give {option('metadata')} again, with the ids that the rows have "
            f"now. Or add {option('replace', True)}, and an edited row will lose its joined "
            "metadata.",
        )


def _is_renumbered(
    earlier: list[ExistingDocument],
    ids: Mapping[StagedRow, str],
    repeated: set[str],
    existing: ExistingDocuments,
) -> bool:
    """Whether some row, unmistakably the same, has taken another's id or given up its own."""
    stored = {doc.id: doc.text_digest for doc in earlier}
    texts = {id_: row.text_digest for row, id_ in ids.items()}
    by_text = {doc.text_digest: doc for doc in earlier if doc.origin.naming == "given"}
    for row, id_ in ids.items():
        doc = by_text.get(row.text_digest)
        if not doc or row.naming != "given" or row.text_digest in repeated:
            continue
        has_left = texts.get(doc.id) != doc.text_digest
        displaces = id_ in stored or bool(texts.get(doc.id))
        if has_left and displaces and existing.agree(row.cells.get(), doc.cells.own):
            return True
    return False


def _known_by_text(
    result: Alignment, ids: Mapping[StagedRow, str]
) -> tuple[list[StagedRow], list[ExistingDocument]]:
    """The unpaired rows and documents whose ids say nothing about which is which."""
    if result.renumbered or all(row.naming != "given" for row in ids):
        return result.new, result.unpaired
    given = {doc.id for doc in result.unpaired if doc.origin.naming == "given"}
    rows = [row for row in result.new if ids[row] not in given]
    return rows, [doc for doc in result.unpaired if doc.id not in given]


def _shared_cells(
    rows: list[StagedRow], documents: list[ExistingDocument], existing: ExistingDocuments
) -> dict[StagedRow | ExistingDocument, str]:
    """For each row and document, its values in the columns that both versions have."""
    new: dict[StagedRow | ExistingDocument, dict[str, object]] = {
        r: existing.values(r.cells.get()) for r in rows
    }
    old: dict[StagedRow | ExistingDocument, dict[str, object]] = {
        h: existing.values(h.cells.own) for h in documents
    }
    columns = sorted(set[str]().union(*new.values()) & set[str]().union(*old.values()))
    return {item: repr(list(map(values.get, columns))) for item, values in (new | old).items()}


def _differ_in_joined(documents: list[ExistingDocument]) -> bool:
    if len(documents) == 1 or not any(doc.has_joined for doc in documents):
        return False
    labels = [{name: j.cell for name, j in doc.cells.joined.items()} for doc in documents]
    return any(label != labels[0] for label in labels)
