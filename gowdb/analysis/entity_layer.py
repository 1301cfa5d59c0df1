"""What a question about entities needs first: that they are stored, and which types they have."""

from gowdb.analysis.reader import Reader
from gowdb.errors import UsageError
from gowdb.languages.names import PERSON_TYPES
from gowdb.parsing import entity_models
from gowdb.store import layers

_LAYER = "entities"


def require(reader: Reader, among: list[str] | None) -> None:
    """Recognise the entities of those documents that lack them. None is all documents."""
    state = layers.state(reader.connection, reader.corpus.name, _LAYER, among)
    if state.lacking or (among is None and not state.is_kept):
        from gowdb.loading.layers import add  # loading is slow to import

        add(reader.connection, reader.corpus.name, _LAYER, among, reader.writer)


def stored_types(reader: Reader, typed: str) -> list[str]:
    """The stored labels that a type stands for, in any case. PERSON and PER are one type.

    Raises if the model has no such type, since a count of none would be false.
    """
    known = model_types(reader)
    people = [label.upper() for label in PERSON_TYPES]
    meant = people if typed.upper() in people else [typed.upper()]
    if found := [label for label in known if label.upper() in meant]:
        return found
    raise UsageError(
        f"The model of {reader.corpus.name!r} has no type of entity {typed!r}. "
        f"Choose from {', '.join(known)}."
    )


def model_types(reader: Reader) -> list[str]:
    """The model's types. Once they are recorded, the model need not be on this machine."""
    recorded = layers.state(reader.connection, reader.corpus.name, _LAYER, []).labels
    return recorded or list(entity_models.for_parser(reader.corpus.recipe.parser).types)
