"""`entities`: who and what the documents name. They are recognised when first asked for."""

import pandas as pd

from gowdb.analysis.entity_layer import model_types, require, stored_types
from gowdb.analysis.frames import limit
from gowdb.analysis.groups import groups_of
from gowdb.analysis.narrowing import excluded_forms
from gowdb.analysis.pasting import Columns
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import OneOrMore, Selection
from gowdb.errors import UsageError
from gowdb.languages.names import NUMERIC_TYPES, PERSON_TYPES, name_words
from gowdb.messages import log, option, suggestion
from gowdb.text.spelling import fold, tidied

_COLUMNS = ["entity", "type", "count", "documents"]
_MOST_LISTED = 5


def entities(
    reader: Reader,
    selection: Selection,
    *,
    types: list[str],
    with_: str | None,
    by: str | None,
    exclude: OneOrMore,
    top: int,
) -> pd.DataFrame:
    """`entity type count documents`: the most often named, in each group if there are any."""
    most = limit(top)
    if with_ is not None and not with_.strip():
        raise UsageError(f"{option('with_')} needs a name.")
    labels = _chosen_types(reader, types)
    groups = groups_of(reader, selection, by)
    require(reader, selection.among)
    parameters = {
        "groups": [each.documents for each in groups.selections],
        "types": labels,
        "beside": _name_meant(reader, selection, with_) if with_ else None,
        "excluded": excluded_forms(reader, exclude).parameter,
        "top": most,
    }
    shown = groups.in_front_of(Columns(_COLUMNS)) if by else Columns(_COLUMNS)
    reader.show("commands/entities", parameters, "the entities most often named", shown)
    table = reader.table("commands/entities", **parameters)
    if table.empty and selection.documents and not types and not with_:
        log.warning("Nothing is named. For dates and numbers, give a %s.", option("type"))
    return groups.labelled(table[_COLUMNS], table["group"]) if by else table[_COLUMNS]


def _chosen_types(reader: Reader, types: list[str]) -> list[str]:
    if typed := " ".join(types).replace(",", " ").split():
        return sorted({label for each in typed for label in stored_types(reader, each)})
    return [label for label in model_types(reader) if label not in NUMERIC_TYPES]


def _name_meant(reader: Reader, selection: Selection, typed: str) -> str:
    """The stored name that was typed or, failing that, the one person's that ends in it.

    A surname never stands for several names at once. The notices say which were left out.
    """
    name = fold(tidied(typed))
    words = name_words(reader.corpus.recipe.parser.language)
    article, _, rest = name.partition(" ")
    if rest and article in words.bare_articles:
        name = rest
    near = reader.rows("terms/entity_names", documents=selection.documents, typed=name)
    fuller = [
        row
        for row in near
        if row["name"].endswith(f" {name}") and not set(row["types"]).isdisjoint(PERSON_TYPES)
    ]
    listed = ", ".join(f"{row['text']!r} ({row['count']:,})" for row in fuller[:_MOST_LISTED])
    if len(fuller) > _MOST_LISTED:
        listed += f" and {len(fuller) - _MOST_LISTED:,} more"
    if near and near[0]["name"] == name:
        if fuller:
            log.warning("%r is counted apart from these fuller names: %s.", typed, listed)
    elif len(fuller) == 1 and not words.is_title(fuller[0]["name"].split()[0].rstrip(".")):
        log.warning("%r is taken to be %r.", typed, fuller[0]["text"])
        return str(fuller[0]["name"])
    elif fuller:
        log.warning("No entity is named just %r. Choose from: %s.", typed, listed)
    elif selection.documents:
        hint = suggestion(name, [row["text"] for row in near])
        log.warning("No entity is named %r in these documents.%s", typed, hint)
    return name
