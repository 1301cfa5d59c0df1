"""Give each row its id, and find the stored document that it is a version of."""

from gowdb.loading.holdings import Holdings
from gowdb.loading.incoming import Incoming
from gowdb.loading.matching.by_content import match_by_content
from gowdb.loading.matching.by_id import match_by_id
from gowdb.loading.matching.by_source import match_by_source
from gowdb.loading.matching.ledger import Doubt, Ledger, Match

__all__ = ["Doubt", "Ledger", "Match", "match"]


def match(incoming: Incoming, holdings: Holdings, *, replace: bool, relabelling: bool) -> Ledger:
    """Match a whole load. Raises Doubt if the result might not be what the user means.

    `relabelling` says that the load has a metadata table, which can label edited rows again.
    """
    ledger = Ledger(holdings, {file.name for file in incoming.files}, replace, relabelling)
    damaged = {skip.source for skip in incoming.skipped if skip.failed}
    for file in incoming.files:
        if file.in_memory:
            given = {row: row.key for row in file.rows if row.naming == "given"}
            match_by_id(ledger, file, file.name, ledger.first_of_each(file, given))
            match_by_content(ledger, file, [row for row in file.rows if row.naming == "text"])
        elif file.rows:
            match_by_source(ledger, file, damaged=file.source in damaged)
    return ledger
