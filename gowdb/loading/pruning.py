"""Find the stored documents that are no longer in their sources."""

from pathlib import PurePath

from gowdb.loading.existing import ExistingDocument
from gowdb.loading.matching import MatchState
from gowdb.loading.staging import StagedInput
from gowdb.text.model import NOT_FILES


def departed(staged: StagedInput, state: MatchState) -> list[ExistingDocument]:
    """The documents below the paths given whose file has gone, or no longer has them.

    Not counted are those below a path that gave no record, which may be an unplugged disk; those
    whose source could not be read in full; and those that another of their sources still has.
    """
    unmatched = state.unclaimed(list(state.existing.by_id.values()))
    read = sources_read(staged)
    sources = {source for doc in unmatched for source in doc.origin.sources} - NOT_FILES
    gone = {source for source in sources if source in read or state.existing.file_has_gone(source)}
    if not gone:
        return []
    unreadable = {skip.source for skip in staged.skipped + state.skipped if skip.failed}
    with_texts = {file.source for file in staged.files if any(r.text_digest for r in file.rows)}
    trusted = staged.paths & {path for source in with_texts for path in _with_parents(source)}
    left = {source for source in gone if not is_below(source, unreadable)}
    in_scope = {source for source in left if source in with_texts or is_below(source, trusted)}
    left |= NOT_FILES
    return [
        doc
        for doc in unmatched
        if left.issuperset(doc.origin.sources) and not in_scope.isdisjoint(doc.origin.sources)
    ]


def sources_read(staged: StagedInput) -> set[str]:
    """The sources that the load opened for their texts."""
    empty = {skip.source for skip in staged.skipped if skip.kind == "empty"}
    return empty | {file.source for file in staged.files}


def is_below(source: str, paths: set[str]) -> bool:
    """Whether a source is one of these paths, or lies in one."""
    return not paths.isdisjoint(_with_parents(source))


def _with_parents(source: str) -> list[str]:
    return [source, *map(str, PurePath(source).parents)]
