"""Which model recognises a corpus's entities, read from its files without importing spaCy."""

import json
from configparser import ConfigParser, Error
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from gowdb.errors import GowdbError
from gowdb.languages import UNDETERMINED
from gowdb.messages import option
from gowdb.parsing import models
from gowdb.recipe import Parser

_RECOGNISERS = ("ner", "beam_ner", "entity_ruler")
"""The factories of the components that set a text's entities."""
_EMBEDDERS = ("tok2vec", "transformer", "curated_transformer")


@dataclass(frozen=True)
class EntityModel:
    """A spaCy model that can recognise entities."""

    location: str
    name: str
    """With its version, as in `en_core_web_sm 3.8.0`."""
    language: str
    types: tuple[str, ...]
    unused: tuple[str, ...]
    """The components that recognition can do without."""


def for_parser(parser: Parser) -> EntityModel:
    """The model that parsed a corpus, or its language's default if it came annotated."""
    if not parser.location and parser.language not in models.DEFAULTS:
        is_known = parser.language != UNDETERMINED
        cause = f"{parser.language!r} has none" if is_known else "this corpus's is not known"
        raise GowdbError(
            f"Entities are recognised by a language's default model, and {cause}. Load the texts "
            f"into a new corpus with {option('model' if is_known else 'language')}."
        )
    location = models.locate(parser.language, parser.location or None)
    name, version, language = models.describe(location)
    folder = _folder(location, f"{name}-{version}")
    config = ConfigParser(interpolation=None)
    try:
        labels = json.loads((folder / "meta.json").read_bytes()).get("labels", {})
        config.read_string((folder / "config.cfg").read_text("utf-8"))
        components = json.loads(config["nlp"]["pipeline"])
    except (OSError, ValueError, KeyError, Error) as error:
        raise GowdbError(f"{folder} does not describe a spaCy model. Install it again.") from error
    recognisers = [each for each in components if _factory(config, each) in _RECOGNISERS]
    types = sorted({label for each in recognisers for label in labels.get(each, ())})
    if not types:
        raise GowdbError(
            f"The model {name} has no entity recogniser. For entities, load the texts into a new "
            f"corpus with a {option('model')} that has one."
        )
    needed = _needed(config, components, recognisers)
    unused = tuple(each for each in components if each not in needed)
    return EntityModel(location, f"{name} {version}", language, tuple(types), unused)


def _folder(location: str, versioned_name: str) -> Path:
    """The folder that has config.cfg. In a package, it lies below the package's own."""
    spec = find_spec(location) if location.isidentifier() else None
    return Path(spec.origin).parent / versioned_name if spec and spec.origin else Path(location)


def _factory(config: ConfigParser, component: str) -> str:
    return config.get(f"components.{component}", "factory", fallback="").strip('"')


def _needed(config: ConfigParser, components: list[str], recognisers: list[str]) -> list[str]:
    """The recognisers and what they read: a shared embedding, or for rules any annotation."""
    if any(_factory(config, each) == "entity_ruler" for each in recognisers):
        return components
    prefixes = tuple(f"components.{each}." for each in recognisers)
    listens = any(
        "Listener" in section.get("@architectures", "")
        for name, section in config.items()
        if name.startswith(prefixes)
    )
    embedders = [each for each in components if _factory(config, each) in _EMBEDDERS]
    return recognisers + embedders if listens else recognisers
