"""Decide what to do with each record, given what is stored under its id."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from gowdb.loading.batch import Job
from gowdb.loading.report import LoadReport
from gowdb.model import Notice, Record, Skipped
from gowdb.store.documents import Header, Version, header

_RELABELLED_AT_ONCE = 1_000


class Sorter:
    """Lets through only the records that need building, and reports on the others."""

    def __init__(self, stored: dict[str, Version], report: LoadReport, *, replace: bool) -> None:
        self.stored = stored
        self._report = report
        self._replace = replace
        self._seen: dict[str, Version] = {}
        self._sources: set[str] = set()

    def jobs(
        self, items: Iterable[Record | Skipped | Notice], relabel: Callable[[list[Header]], None]
    ) -> Iterator[Job]:
        """The new and changed documents. Those with only new metadata are given to `relabel`."""
        relabelled: list[Header] = []
        for item in items:
            if isinstance(item, Notice):
                self._report.notices.append(item)
                continue
            self._sources.add(item.source)
            if isinstance(item, Skipped):
                self._report.skipped.append(item)
                continue
            new = header(item, self.stored.get(item.id))
            verdict = self._judge(new)
            if verdict == "build":
                content = item.text if item.sentences is None else item.sentences
                yield Job(new, content, in_cell=item.row is not None)
            elif verdict == "unchanged":
                self._report.unchanged += 1
            elif verdict == "relabel":
                self._report.relabelled += 1
                relabelled.append(new)
                if len(relabelled) == _RELABELLED_AT_ONCE:
                    relabel(relabelled)
                    relabelled = []
            else:
                self._report.skipped.append(Skipped("refused", item.id, verdict, item.source))
        if relabelled:
            relabel(relabelled)

    def gone(self) -> list[str]:
        """Stored documents that this load shows to have left their source, or it to have gone.

        A source that could not be read whole proves nothing, nor do texts given in memory.
        """
        doubtful = {skip.source for skip in self._report.failures}
        return [
            id_
            for id_, (source, *_) in self.stored.items()
            if id_ not in self._seen
            and source not in doubtful
            and (_is_missing(source) or (source in self._sources and Path(source).is_absolute()))
        ]

    def _judge(self, new: Header) -> str:
        """`build`, `relabel`, `unchanged`, or the reason for refusing it."""
        version = new.version
        if first := self._seen.get(new.id):
            if first.content == version.content:
                return "unchanged"
            return (
                f"a different record in {first.source} has the same id. Give them distinct ids "
                "(see --id-field), or load the folder that holds both."
            )
        self._seen[new.id] = version
        old = self.stored.get(new.id)
        if old is None:
            return "build"
        moved = old.source != version.source and _is_missing(old.source)
        if moved and old.text_digest == version.text_digest:
            return "relabel"
        if old.content == version.content:
            return "unchanged"
        if old.source != version.source and not self._replace:
            return (
                f"the corpus has a different document with this id, from {old.source}. "
                "Add --replace to put this one in its place."
            )
        return "relabel" if old.text_digest == version.text_digest else "build"


def _is_missing(source: str) -> bool:
    path = Path(source)
    return path.is_absolute() and not path.exists()
