"""Which stored documents a load shows to have left their sources."""

from pathlib import Path

from gowdb.loading.holdings import Held
from gowdb.loading.incoming import Incoming
from gowdb.loading.matching import Ledger


def departed(incoming: Incoming, ledger: Ledger) -> list[Held]:
    """The documents below the paths given whose file has gone, or no longer has them.

    A path that gave no record may be an unplugged disk, and a source that could not be read whole
    proves nothing. Nor has a document left while a copy of it is stored elsewhere.
    """
    holdings = ledger.holdings
    skipped = incoming.skipped + ledger.skipped
    fruitful = {f.source for f in incoming.files if any(row.text_digest for row in f.rows)}
    below = {path for source in fruitful for path in _upwards(source)}.intersection(incoming.paths)
    doubtful = {Path(skip.source) for skip in skipped if skip.failed}
    read = sources_read(incoming)

    def has_left(source: str) -> bool:
        gone = source in read or holdings.is_missing(source)
        return gone and doubtful.isdisjoint(_upwards(source))

    def is_in_scope(source: str) -> bool:
        return source in fruitful or not below.isdisjoint(_upwards(source))

    left = {source for source in holdings.by_source if _upwards(source) and has_left(source)}
    in_scope = set(filter(is_in_scope, left))
    return [
        held
        for held in holdings.by_id.values()
        if held not in ledger.claimed
        and not in_scope.isdisjoint(held.origin.sources)
        and all(source in left or not _upwards(source) for source in held.origin.sources)
    ]


def sources_read(incoming: Incoming) -> set[str]:
    """The sources that the load opened for their texts."""
    empty = {skip.source for skip in incoming.skipped if skip.kind == "empty"}
    return empty | {file.source for file in incoming.files}


def is_below(source: str, paths: list[Path]) -> bool:
    return not set(paths).isdisjoint(_upwards(source))


def _upwards(source: str) -> list[Path]:
    """A file and the folders above it. Nothing for a source that is no file."""
    path = Path(source)
    return [path, *path.parents] if path.is_absolute() else []
