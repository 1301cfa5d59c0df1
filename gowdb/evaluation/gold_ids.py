"""Which document each id of a gold standard means."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from gowdb.errors import GowdbError
from gowdb.text.spelling import normalize

_ENDING = re.compile(r"(?<=[^/])\.[A-Za-z][A-Za-z0-9]{0,7}$")
_FILE_TYPE = re.compile(r"(?<=[^/])\.[A-Za-z]{2,4}$")


def match(ids: Iterable[str], documents: Collection[str]) -> dict[str, str]:
    """The document of each id that has one. A document goes to the id that fits it best.

    Best is the same id; then one that differs only by added endings (`7.abstr` and `7.abstr.pre`);
    then one of another file type (`7.key` and `7.txt`).
    """
    unmatched = list(ids)
    matched: dict[str, str] = {}
    ways = [
        (_as_it_is, _as_it_is),
        (_as_it_is, _without_endings),
        (_without_endings, _as_it_is),
        (_without_file_type, _without_file_type),
    ]
    for of_id, of_document in ways:
        taken = set(matched.values())
        index = _index((d for d in documents if d not in taken), of_document)
        for id_ in unmatched:
            fits = next((index[name] for name in of_id(normalize(id_)) if name in index), [])
            if len(fits) > 1:
                raise GowdbError(
                    f"The gold id {id_!r} fits both {fits[0]!r} and {fits[1]!r}. Write it in full."
                )
            if fits:
                matched[id_] = fits[0]
        unmatched = [id_ for id_ in unmatched if id_ not in matched]
        if not unmatched:
            break
    return matched


def _index(documents: Iterable[str], names: Callable[[str], list[str]]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for document in documents:
        for name in names(normalize(document)):
            index[name].append(document)
    return index


def _as_it_is(id_: str) -> list[str]:
    return [id_]


def _without_endings(id_: str) -> list[str]:
    """An id without its last ending, without two, and so on."""
    names = []
    while ending := _ENDING.search(id_):
        id_ = id_[: ending.start()]
        names.append(id_)
    return names


def _without_file_type(id_: str) -> list[str]:
    return [_FILE_TYPE.sub("", id_)]
