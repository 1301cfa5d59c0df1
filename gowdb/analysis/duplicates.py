"""`duplicates`: groups of documents with equal or nearly equal texts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from gowdb.analysis.reader import Reader
from gowdb.analysis.resemblance import NearCopy, Shingler, Shingles, near_copies
from gowdb.analysis.selection import Selection
from gowdb.errors import UsageError
from gowdb.messages import log, option

_LOWEST_SIMILARITY = 0.5
"""Below it, texts are alike but hardly copies, and most pairs would have to be compared."""
_BATCH = 50_000
_OPENING = 100
_COLUMNS = ["group", "document", "kind", "copy_of", "similarity", "text"]


@dataclass
class _Text:
    """A text, with the first document that has it and the others."""

    document: str
    opening: str
    shingles: Shingles
    exact_copies: list[str] = field(default_factory=list)


def duplicates(reader: Reader, selection: Selection, *, min_similarity: float) -> pd.DataFrame:
    """Each document that has a copy or is one, with the largest group first."""
    if not _LOWEST_SIMILARITY <= min_similarity <= 1:
        raise UsageError(f"{option('min_similarity')} must be from {_LOWEST_SIMILARITY} to 1.")
    texts = _distinct_texts(reader, selection)
    copies = list(near_copies([text.shingles for text in texts], min_similarity))
    groups = sorted(_groups(texts, copies), key=len, reverse=True)
    rows = [(number, *row) for number, group in enumerate(groups, 1) for row in group]
    log.info(
        "Of %s documents, exact copies: %s; near copies: %s.",
        f"{len(selection.documents):,}",
        f"{len(selection.documents) - len(texts):,}",
        f"{len(copies):,}",
    )
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"group": int, "similarity": float})


def _distinct_texts(reader: Reader, selection: Selection) -> list[_Text]:
    def read(batch: Selection) -> list[dict[str, Any]]:
        return reader.rows("commands/duplicates", documents=batch.documents)

    reader.show("commands/duplicates", {"documents": selection.documents}, "the texts to compare")
    shingler = Shingler()
    by_digest: dict[str, _Text] = {}
    for rows in reader.map(read, selection.batches(words=_BATCH)):
        for row in rows:
            if known := by_digest.get(row["digest"]):
                known.exact_copies.append(row["document"])
            else:
                text = " ".join(row["sentences"])
                opening = text if len(text) <= _OPENING else f"{text[:_OPENING]}…"
                by_digest[row["digest"]] = _Text(row["document"], opening, shingler.shingles(text))
    return list(by_digest.values())


def _groups(texts: list[_Text], copies: list[NearCopy]) -> Iterator[list[tuple[Any, ...]]]:
    """The rows of each group: the document to keep, then its copies from the closest down."""
    copies_of = defaultdict(list)
    for each in sorted(copies, key=lambda each: (-each.similarity, each.copy)):
        copies_of[each.original].append(each)
    near = {each.copy for each in copies}
    for place, text in enumerate(texts):
        if place not in near and (text.exact_copies or place in copies_of):
            rows = _rows(text, "keep", None, None)
            for each in copies_of[place]:
                rows += _rows(texts[each.copy], "near", text.document, each.similarity)
            yield rows


def _rows(
    text: _Text, kind: str, copy_of: str | None, similarity: float | None
) -> list[tuple[Any, ...]]:
    exact = [(id_, "exact", text.document, 1.0, text.opening) for id_ in text.exact_copies]
    return [(text.document, kind, copy_of, similarity, text.opening), *exact]
