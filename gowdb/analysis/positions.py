"""Where in their documents the occurrences of terms lie."""

from collections.abc import Sequence
from itertools import accumulate

import pandas as pd

from gowdb.analysis.lookup import SearchTerm
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Documents


def positions(reader: Reader, documents: Documents, terms: Sequence[SearchTerm]) -> pd.DataFrame:
    """`term document position length` for each occurrence, a term being its place in `terms`.

    `position` is the number of tokens before the occurrence, and `length` that in the document.
    Both include punctuation, which spares reading every token.
    """
    parameters = [term.parameter for term in terms]
    rows = []
    for found in reader.rows("terms/positions", terms=parameters, documents=documents.among):
        document, starts = found["document"], [0, *accumulate(found["lengths"])]
        places = zip(found["terms"], found["sentences"], found["indexes"], strict=True)
        rows += [(term, document, starts[s] + index, starts[-1]) for term, s, index in places]
    table = pd.DataFrame(rows, columns=["term", "document", "position", "length"])
    table = table.astype({"term": int, "position": int, "length": int})
    return table.sort_values(["term", "document", "position"], ignore_index=True)
