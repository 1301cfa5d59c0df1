"""Which stored documents a load shows to have left their sources."""

from pathlib import PurePath

from gowdb.loading.holdings import Held
from gowdb.loading.incoming import Incoming
from gowdb.loading.matching import Ledger
from gowdb.text.model import MEMORY, STDIN


def departed(incoming: Incoming, ledger: Ledger) -> list[Held]:
    """The documents below the paths given whose file has gone, or no longer has them.

    A path that gave no record may be an unplugged disk, and a source that could not be read whole
    proves nothing. Nor has a document left while another file that held it is still there.
    """
    unmet = ledger.unclaimed(list(ledger.holdings.by_id.values()))
    read = sources_read(incoming)
    sources = {source for held in unmet for source in held.origin.sources} - {MEMORY, STDIN}
    gone = {source for source in sources if source in read or ledger.holdings.is_missing(source)}
    if not gone:
        return []
    doubtful = {skip.source for skip in incoming.skipped + ledger.skipped if skip.failed}
    fruitful = {file.source for file in incoming.files if any(r.text_digest for r in file.rows)}
    trusted = incoming.paths & {path for source in fruitful for path in _upwards(source)}
    left = {source for source in gone if not is_below(source, doubtful)}
    in_scope = {source for source in left if source in fruitful or is_below(source, trusted)}
    left |= {MEMORY, STDIN}
    return [
        held
        for held in unmet
        if left.issuperset(held.origin.sources) and not in_scope.isdisjoint(held.origin.sources)
    ]


def sources_read(incoming: Incoming) -> set[str]:
    """The sources that the load opened for their texts."""
    empty = {skip.source for skip in incoming.skipped if skip.kind == "empty"}
    return empty | {file.source for file in incoming.files}


def is_below(source: str, paths: set[str]) -> bool:
    """Whether a source is one of these paths, or lies in one."""
    return not paths.isdisjoint(_upwards(source))


def _upwards(source: str) -> list[str]:
    return [source, *map(str, PurePath(source).parents)]
