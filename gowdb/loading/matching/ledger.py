"""What has been decided so far about the rows of a load and the stored documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from gowdb.errors import GowdbError
from gowdb.loading.holdings import Held, Holdings
from gowdb.loading.incoming import File, Row
from gowdb.metadata.cells import Cell
from gowdb.text.model import Skipped


@dataclass(slots=True, eq=False)
class Match:
    """A row that is to be in the corpus."""

    row: Row
    file: File
    name: str
    """The name that its file has in the corpus."""
    id: str
    old: Held | None = None
    """The stored document whose place it takes."""
    overrides: bool = False
    """Whether that is another document, which only `--replace` lets it overwrite."""
    copies: tuple[str, ...] = ()
    """Other sources in this load that hold the same record."""
    table: str = ""
    """As in `Origin`."""

    @property
    def moved(self) -> bool:
        return self.old is not None and self.old.id != self.id


class Doubt(GowdbError):
    """It cannot be told what the user means, so nothing is written."""

    def __init__(self, file: File, reason: str) -> None:
        name = "the table" if file.in_memory else file.name
        super().__init__(f"Nothing was loaded, because {name} {reason}")


@dataclass
class Ledger:
    holdings: Holdings
    file_names: set[str]
    """Those of all the files in the load."""
    replace: bool
    relabelling: bool
    matches: dict[str, Match] = field(default_factory=dict)
    superseded: list[Held] = field(default_factory=list)
    """Documents whose text was blanked, or whose row has left a table that has no ids."""
    claimed: set[Held] = field(default_factory=set)
    """The documents that are matched or superseded."""
    skipped: list[Skipped] = field(default_factory=list)
    repeats: int = 0
    """Records that this load had met already."""
    numbered: dict[str, File] = field(default_factory=dict)
    """The tables of this load whose rows have no ids, by their name in the corpus."""

    def holder(self, id_: str) -> Held | None:
        """The stored document with this id, unless it is claimed."""
        held = self.holdings.by_id.get(id_)
        return None if held in self.claimed else held

    def unclaimed(self, documents: list[Held]) -> list[Held]:
        return [held for held in documents if held not in self.claimed]

    def accept(self, match: Match) -> None:
        """Take a row, or report it if it has no text."""
        if not match.row.text_digest:
            self.skipped.append(Skipped("empty", match.id, source=match.file.source))
            return
        self.matches[match.id] = match
        if match.old:
            self.claimed.add(match.old)

    def supersede(self, documents: list[Held]) -> None:
        self.superseded += documents
        self.claimed.update(documents)

    def refuse(self, file: File, id_: str, reason: str) -> None:
        self.skipped.append(Skipped("refused", id_, reason, file.source))

    def is_same(self, row: Row, text_digest: str, cells: Mapping[str, Cell]) -> bool:
        """Whether a row has this text and this metadata."""
        values = self.holdings.values
        return row.text_digest == text_digest and values(row.cells.get()) == values(cells)

    def first_of_each(self, file: File, ids: Mapping[Row, str]) -> dict[Row, str]:
        """The rows whose ids this load has not used yet. A text goes before a blank."""
        first: dict[str, Row] = {}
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
                    "(see --id-field), or load the folder that holds both.",
                )
        return {row: id_ for row, id_ in ids.items() if first.get(id_) is row}


def shared_texts(rows: list[Row], documents: list[Held]) -> int:
    """How many of the documents have a row with their text."""
    texts = Counter(row.text_digest for row in rows)
    return (texts & Counter(held.text_digest for held in documents)).total()
