"""What has been decided so far about the rows of a load and the stored documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from gowdb.errors import GowdbError
from gowdb.loading.existing import ExistingDocument, ExistingDocuments
from gowdb.loading.staging import StagedFile, StagedRow
from gowdb.messages import option
from gowdb.metadata.cells import Cell
from gowdb.text.model import Skipped


@dataclass(slots=True, eq=False)
class Match:
    """A row that is to be in the corpus."""

    row: StagedRow
    file: StagedFile
    name: str
    """The name that its file has in the corpus."""
    id: str
    old: ExistingDocument | None = None
    """The stored document whose place it takes."""
    overrides: bool = False
    """Whether that is another document, which only `replace` lets it overwrite."""
    copies: tuple[str, ...] = ()
    """Other sources in this load that hold the same record."""
    table: str = ""
    """As in `Origin`."""

    @property
    def moved(self) -> bool:
        return self.old is not None and self.old.id != self.id

    @property
    def has_same_text(self) -> bool:
        return self.old is not None and self.old.text_digest == self.row.text_digest


class AmbiguousLoad(GowdbError):
    """It cannot be told what the user means, so nothing is written."""

    def __init__(self, file: StagedFile, reason: str) -> None:
        name = "the table" if file.in_memory else file.name
        super().__init__(f"Nothing was loaded, because {name} {reason}")


@dataclass
class MatchState:
    existing: ExistingDocuments
    file_names: set[str]
    """Those of all the files in the load."""
    replace: bool
    has_metadata_table: bool
    matches: dict[str, Match] = field(default_factory=dict)
    superseded: list[ExistingDocument] = field(default_factory=list)
    """Documents whose text was blanked, or whose row has left a table that has no ids."""
    claimed: set[ExistingDocument] = field(default_factory=set)
    """The documents that are matched or superseded."""
    skipped: list[Skipped] = field(default_factory=list)
    repeats: int = 0
    """Records that this load had met already."""
    numbered: dict[str, StagedFile] = field(default_factory=dict)
    """The tables of this load whose rows have no ids, by their name in the corpus."""

    def document_with(self, id_: str) -> ExistingDocument | None:
        """The stored document with this id, unless it is claimed."""
        doc = self.existing.by_id.get(id_)
        return None if doc in self.claimed else doc

    def unclaimed(self, documents: list[ExistingDocument]) -> list[ExistingDocument]:
        return [doc for doc in documents if doc not in self.claimed]

    def accept(self, match: Match) -> None:
        """Take a row, or report it if it has no text."""
        if not match.row.text_digest:
            self.skipped.append(Skipped("empty", match.id, source=match.file.source))
            return
        self.matches[match.id] = match
        if match.old:
            self.claimed.add(match.old)

    def supersede(self, documents: list[ExistingDocument]) -> None:
        self.superseded += documents
        self.claimed.update(documents)

    def refuse(self, file: StagedFile, id_: str, reason: str) -> None:
        self.skipped.append(Skipped("refused", id_, reason, file.source))

    def is_same(self, row: StagedRow, text_digest: str, cells: Mapping[str, Cell]) -> bool:
        """Whether a row has this text and this metadata."""
        values = self.existing.values
        return row.text_digest == text_digest and values(row.cells.get()) == values(cells)

    def first_of_each(self, file: StagedFile, ids: Mapping[StagedRow, str]) -> dict[StagedRow, str]:
        """The first row with each id that is new to this load, preferring a row with a text.

        The others are counted as repeats, or reported as empty or refused.
        """
        first: dict[str, StagedRow] = {}
        for row, id_ in sorted(ids.items(), key=lambda item: not item[0].text_digest):
            earlier = self.matches.get(id_)
            other = earlier.row if earlier else first.get(id_)
            if other is None:
                first[id_] = row
            elif not row.text_digest:
                self.skipped.append(Skipped("empty", id_, source=file.source))
            elif self.is_same(row, other.text_digest, other.cells.get()):
                self.repeats += 1
                if earlier:
                    earlier.copies += (file.source,)
            else:
                source = earlier.file.source if earlier else file.source
                self.refuse(
                    file,
                    id_,
                    f"a different record in {source} has the same id. Give them distinct ids "
                    f"(see {option('id_field')}), or load the folder that holds both.",
                )
        return {row: id_ for row, id_ in ids.items() if first.get(id_) is row}


def shared_texts(rows: list[StagedRow], documents: list[ExistingDocument]) -> int:
    """How many of the documents have a row with their text."""
    texts = Counter(row.text_digest for row in rows)
    return (texts & Counter(doc.text_digest for doc in documents)).total()
