"""Turn the user's options into a recipe, and refuse one that contradicts what is stored."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from gowdb.errors import GowdbError, UsageError
from gowdb.parsing import constituency, models, semantic
from gowdb.readers.lists import read_entries, read_pairs
from gowdb.recipe import TREE_PARSERS, Parser, Recipe, Rules, differences
from gowdb.store.catalog import Stored, quoted

File = str | os.PathLike[str]


@dataclass(frozen=True)
class RuleOptions:
    """Options that `ingest` and `rebuild` share. None leaves a setting as it is."""

    preset: str | None = None
    window: int | None = None
    pos: str | Iterable[str] | None = None
    stop_words: File | Iterable[str] | None = None
    lemmas: File | Mapping[str, str] | None = None

    def checked(self) -> "RuleOptions":
        """These options with their files read, or an error if any cannot work."""
        pos, stop_words, lemmas = self.pos, self.stop_words, self.lemmas
        if isinstance(pos, str):
            pos = pos.replace(",", " ").split()
        if isinstance(stop_words, str | os.PathLike):
            stop_words = read_entries(stop_words)
        if isinstance(lemmas, str | os.PathLike):
            lemmas = read_pairs(lemmas)
        options = replace(
            self,
            pos=None if pos is None else list(pos),
            stop_words=None if stop_words is None else list(stop_words),
            lemmas=lemmas,
        )
        options.applied_to(Rules())
        return options

    def applied_to(self, rules: Rules) -> Rules:
        return rules.changed(**vars(self))


@dataclass(frozen=True)
class ParserOptions:
    """Options that only `ingest` takes. None follows the corpus, or else the default."""

    language: str | None = None
    model: str | None = None
    constituency: str | None = None
    benepar_model: str | None = None
    semantic: bool = False

    def applied_to(self, parser: Parser) -> Parser:
        """Find the models. One that is missing raises, with the command that installs it."""
        trees = self.constituency or ("benepar" if self.benepar_model else parser.constituency)
        if trees not in TREE_PARSERS:
            raise UsageError(f"Choose the constituency parser from {', '.join(TREE_PARSERS)}.")
        language = self.language or parser.language
        named = self.model or (parser.location if language == parser.language else "")
        located = models.locate(language, named or None)
        model, version, spoken = models.describe(located)
        if self.language not in (None, spoken):
            raise UsageError(f"The model {model} is not for the language {self.language!r}.")
        weights = ""
        if trees == "benepar":
            wanted = self.benepar_model or parser.benepar_model or None
            weights = constituency.check_benepar(spoken, wanted)
        encoder = semantic.check(spoken) if self.semantic or parser.encoder else ""
        return Parser(spoken, model, version, named and located, trees, weights, encoder)


def recipe_for_load(stored: Stored | None, parsing: ParserOptions, rules: RuleOptions) -> Recipe:
    """The recipe that a load follows: the corpus's own, once it has documents."""
    if stored is None or not stored.documents:
        return Recipe(parsing.applied_to(Parser()), rules.applied_to(Rules()))
    old, name = stored.recipe, quoted(stored.name)
    parser = parsing.applied_to(old.parser)
    if parser.encoder and not old.parser.encoder:
        raise GowdbError(
            f"{stored.name!r} was loaded without --semantic, and its documents must agree.\n"
            f"Load into another --corpus, or start again after: gowdb remove --corpus {name}"
        )
    if changed := differences(old.parser, replace(parser, location=old.parser.location)):
        raise GowdbError(
            f"{stored.name!r} was parsed by {old.parser.model} {old.parser.model_version} with "
            f"{old.parser.constituency} trees, and this load differs in {', '.join(changed)}.\n"
            f"Load into another --corpus, or start again after: gowdb remove --corpus {name}"
        )
    if changed := differences(old.rules, rules.applied_to(old.rules)):
        raise GowdbError(
            f"This load differs from the recipe of {stored.name!r} in {', '.join(changed)}.\n"
            f"Leave those options out, or first give them to: gowdb rebuild --corpus {name}"
        )
    return Recipe(parser, old.rules)
