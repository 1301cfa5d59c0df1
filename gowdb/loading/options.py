"""Turn the user's options into a recipe, and refuse one that contradicts what is stored."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

from gowdb.errors import GowdbError, UsageError
from gowdb.languages import UNDETERMINED
from gowdb.messages import command, either, log, option
from gowdb.parsing import constituency, models, semantic
from gowdb.readers.lists import read_entries
from gowdb.readers.thesaurus import frame_lines, read_lines
from gowdb.recipe import TEXT_RULES, TREE_PARSERS, Parser, Recipe, Rules, differences
from gowdb.store.catalog import Stored
from gowdb.text.model import Sentence
from gowdb.text.thesaurus import resolved

if TYPE_CHECKING:
    from pandas import DataFrame

File = str | os.PathLike[str]


@dataclass(frozen=True)
class RuleOptions:
    """Options that `ingest` and `rebuild` share. None leaves a setting as it is."""

    preset: str | None = None
    window: int | None = None
    pos: str | Iterable[str] | None = None
    stop_words: File | Iterable[str] | None = None
    lemmas: "File | Mapping[str, str] | DataFrame | None" = None

    def checked(self) -> "RuleOptions":
        """These options with their files read, or an error if any cannot work."""
        pos, stop_words, lemmas = self.pos, self.stop_words, self.lemmas
        if isinstance(pos, str):
            pos = pos.replace(",", " ").split()
        if isinstance(stop_words, str | os.PathLike):
            stop_words = read_entries(stop_words)
        if isinstance(lemmas, str | os.PathLike):
            lemmas = dict(resolved(read_lines(lemmas), os.fspath(lemmas)))
        elif hasattr(lemmas, "columns"):
            lemmas = dict(resolved(frame_lines(cast("DataFrame", lemmas))))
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

    def applied_to(self, parser: Parser, raw_text: bool = True) -> Parser:
        """Find the models. One that is missing raises, with the command that installs it.

        Annotated input needs no spaCy model, so without `raw_text` none is looked for.
        """
        trees = self.constituency or ("benepar" if self.benepar_model else parser.constituency)
        if trees not in TREE_PARSERS:
            raise UsageError(f"Choose the constituency parser from {', '.join(TREE_PARSERS)}.")
        if raw_text or self.model:
            parser = self._with_model(parser)
        elif self.language:
            if not re.fullmatch(r"[a-z]{2,3}", self.language):
                raise UsageError(f"Give the language as a code such as es, not {self.language!r}.")
            parser = replace(parser, language=self.language)
        weights = ""
        if trees == "benepar":
            wanted = self.benepar_model or parser.benepar_model or None
            weights = constituency.check_benepar(parser.language, wanted)
        encoder = semantic.check(parser.language) if self.semantic or parser.encoder else ""
        return replace(parser, constituency=trees, benepar_model=weights, encoder=encoder)

    def _with_model(self, parser: Parser) -> Parser:
        """The parser with its spaCy model. An undetermined language takes any, and stays `und`."""
        is_undetermined = parser.language == UNDETERMINED
        language = self.language or (Parser().language if is_undetermined else parser.language)
        is_same = language == parser.language or is_undetermined
        named = self.model or (parser.location if is_same else "")
        located = models.locate(language, named or None)
        model, version, model_language = models.describe(located)
        if self.language not in (None, model_language):
            raise UsageError(f"The model {model} is not for the language {self.language!r}.")
        found = replace(
            parser, model=model, model_version=version, location=located if named else ""
        )
        if is_undetermined:
            return replace(found, location=model) if named in ("", model) else found
        return replace(found, language=model_language)


def recipe_for_load(
    stored: Stored | None,
    parsing: ParserOptions,
    rules: RuleOptions,
    *,
    raw_text: bool = True,
    sample: Sequence[Sentence] = (),
) -> Recipe:
    """The recipe that a load follows: the corpus's own, once it has documents.

    `raw_text` is whether the load has anything to parse. If not, and no language is given, that of
    a new corpus is recognised from `sample`, its first sentences.
    """
    if stored is None or not stored.documents:
        is_given = raw_text or parsing.language or parsing.model
        parser = Parser() if is_given else Parser(_language_of(sample))
        return Recipe(parsing.applied_to(parser, raw_text), rules.applied_to(Rules()))
    old = stored.recipe
    start_again = (
        f"Load into another {either(python='corpus', cli='--corpus')}, or start again after: "
        f"{command('remove', corpus=stored.name)}"
    )
    parser = parsing.applied_to(old.parser, raw_text)
    if not old.parser.model:  # its first raw text chooses the model
        chosen = replace(old.parser, model=parser.model, model_version=parser.model_version)
        old = replace(old, parser=chosen)
    if parser.encoder and not old.parser.encoder:
        raise GowdbError(
            f"{stored.name!r} was loaded without {option('semantic', True)}, and its documents "
            f"must agree.\n{start_again}"
        )
    if changed := differences(old.parser, replace(parser, location=old.parser.location)):
        was = stored.recipe.parser
        how = (
            f"parsed by {was.model} {was.model_version}"
            if was.model
            else f"read as {was.language!r}"
        )
        raise GowdbError(
            f"{stored.name!r} was {how} with "
            f"{old.parser.constituency} trees, and this load differs in {', '.join(changed)}.\n"
            + start_again
        )
    if changed := differences(old.rules, rules.applied_to(old.rules)):
        raise GowdbError(
            f"This load differs from the recipe of {stored.name!r} in {', '.join(changed)}.\n"
            "Leave those options out, or first give them to: "
            + command("rebuild", corpus=stored.name)
        )
    return Recipe(parser, old.rules)


def require_current_text_rules(stored: Stored | None) -> None:
    """Refuse to add to a corpus that was parsed under another version of the text rules."""
    if stored is None or not stored.documents:
        return
    version = stored.recipe.parser.text_rules
    if version > TEXT_RULES:
        raise GowdbError(
            f"{stored.name!r} was parsed by a newer gowdb. Upgrade gowdb to add to it."
        )
    if version < TEXT_RULES:
        raise GowdbError(
            f"{stored.name!r} was parsed by an earlier gowdb, which counted words differently, "
            "and its documents must agree.\n"
            f"First update it with: {command('rebuild', corpus=stored.name, reparse=True)}"
        )


def _language_of(sample: Sequence[Sentence]) -> str:
    from gowdb.parsing.language_detection import recognise

    if code := recognise(sample):
        log.warning(
            "The language was recognised as %s. %s names another.", code, option("language")
        )
    else:
        log.warning("No %s was given, so phrases follow the annotation alone.", option("language"))
    return code or UNDETERMINED
