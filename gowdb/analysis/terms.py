"""Find the terms that a user types, count them, and say what was counted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from gowdb.analysis.patterns import Term, resolve
from gowdb.analysis.scope import Scope
from gowdb.errors import UsageError
from gowdb.messages import log, suggestion
from gowdb.text.spelling import fold, normalize

LONGEST_TERM = 500
"""Characters."""
_LISTED_FORMS = 12


@dataclass(frozen=True)
class Found(Term):
    """A term with its uses in some documents."""

    uses: pd.DataFrame = field(kw_only=True, compare=False)
    """Its rows of `tally`."""

    @property
    def count(self) -> int:
        return int(self.uses["count"].sum())


def find(scope: Scope, typed: str) -> Found:
    """A typed term and its uses. A notice lists the forms counted, or else near words."""
    return find_all(scope, [typed])[0]


def find_all(scope: Scope, typed: Sequence[str]) -> list[Found]:
    """Like `find`, for several terms at once."""
    for text in typed:
        if not 0 < len(normalize(text).strip()) <= LONGEST_TERM:
            raise UsageError(f"A term is a word or phrase of 1 to {LONGEST_TERM} characters.")
    found = counted(scope, resolve(scope, typed))
    for term in found:
        if term.count:
            log.info("%s", _forms(term))
        elif term.unknown:
            near = [row["text"] for row in scope.look_up("terms/near", spelling=term.unknown)]
            hint = suggestion(term.unknown, near)
            log.warning("%r has no word %r.%s", scope.stored.name, term.unknown, hint)
        elif scope.length() and scope.among != []:
            log.info("The chosen documents have no use of %r.", term.typed)
    return found


def counted(scope: Scope, terms: Sequence[Term]) -> list[Found]:
    """Each term with its uses in the scope's documents, without notices."""
    table = tally(scope, terms)
    rows = table.groupby("term").indices
    return [
        Found(**vars(term), uses=table.iloc[rows.get(place, [])])
        for place, term in enumerate(terms)
    ]


def tally(scope: Scope, terms: Sequence[Term]) -> pd.DataFrame:
    """`term document form lemma count`: the lines of each term, which is given by its place."""
    parameters = [term.parameter for term in terms]
    return scope.run("terms/uses", "tally", terms=parameters, documents=scope.among)


def _forms(term: Found) -> str:
    """The forms that were counted, commonest first, with capitals only if they always have them."""
    forms = term.uses.groupby(term.uses["form"].map(fold))
    counts = forms.agg({"form": "max", "count": "sum"})
    counts = counts.sort_values("count", ascending=False, kind="stable")
    listed = [f"{form} {count:,}" for form, count in counts.to_numpy()[:_LISTED_FORMS]]
    if len(rest := counts[_LISTED_FORMS:]):
        listed.append(f"{len(rest)} other forms {rest['count'].sum():,}")
    return f"Counted for {term.typed}: {', '.join(listed)}."
