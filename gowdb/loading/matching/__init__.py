"""Give each row its id, and find the stored document that it is a version of.

A file is first matched with what an earlier version of it gave (`by_source`), row by row
(`alignment`). Its other rows, and rows from memory that have ids, are matched `by_id`. Rows from
memory without ids are matched `by_content`. Every decision goes into one `MatchState`.
"""

from gowdb.loading.existing import ExistingDocuments
from gowdb.loading.matching.by_content import match_by_content
from gowdb.loading.matching.by_id import match_by_id
from gowdb.loading.matching.by_source import match_by_source
from gowdb.loading.matching.state import AmbiguousLoad, Match, MatchState
from gowdb.loading.staging import StagedInput

__all__ = ["AmbiguousLoad", "Match", "MatchState", "match"]


def match(
    staged: StagedInput, existing: ExistingDocuments, *, replace: bool, has_metadata_table: bool
) -> MatchState:
    """Match a whole load. Raises AmbiguousLoad if the result might not be what the user means.

    A load that `has_metadata_table` can give edited rows their joined cells again.
    """
    state = MatchState(existing, {file.name for file in staged.files}, replace, has_metadata_table)
    damaged = {skip.source for skip in staged.skipped if skip.failed}
    for file in staged.files:
        if file.in_memory:
            given = {row: row.key for row in file.rows if row.naming == "given"}
            match_by_id(state, file, file.name, state.first_of_each(file, given))
            match_by_content(state, file, [row for row in file.rows if row.naming == "text"])
        elif file.rows:
            match_by_source(state, file, damaged=file.source in damaged)
    return state
