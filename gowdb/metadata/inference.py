"""Choose each field's type from all the cells that the corpus will have."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from gowdb.errors import GowdbError, UsageError
from gowdb.messages import suggestion
from gowdb.metadata import dates, names
from gowdb.metadata.cells import Cell
from gowdb.metadata.survey import Candidate, Survey
from gowdb.metadata.types import FieldType, Types, read

_STRAY_SHARE = 0.1
_STRAY_WORDS = 3
_PLURALS = {"number": "numbers", "date": "dates", "boolean": "true or false"}
_NOTATIONS = {
    "point": "with a decimal point",
    "comma": "with a decimal comma",
    "dmy": "day first",
    "mdy": "month first",
    "epoch": "as time since 1970",
    "excel": "as a spreadsheet's day numbers",
}


class Inference:
    """Show it each document's cells with `see`, then ask for the `types`.

    A stored type is followed while a document that the load does not bring has the field.
    Otherwise the type is what a fresh load would give, with the stored notation to settle a doubt.
    """

    def __init__(self, stored: Types, chosen: Types | None = None) -> None:
        self.notices: list[str] = []
        self._stored = stored
        self._chosen = {name.casefold(): type_ for name, type_ in (chosen or {}).items()}
        self._surveys: dict[str, Survey] = {}
        self._followed: set[str] = set()
        self._touched: set[str] = set()

    def see(self, cells: Mapping[str, Cell], before: Mapping[str, Cell] | None = None) -> None:
        """The cells of a document that the load brings, and those that it had `before`."""
        for name, cell in cells.items():
            self._survey(name).see(cell, new=not before or before.get(name) != cell)
        self._touched.update(cells)

    def see_stored(self, cells: Mapping[str, Cell]) -> None:
        """The cells of a document that the load leaves alone."""
        for name, cell in cells.items():
            self._survey(name).see(cell, new=False)
        self._followed.update(cells)

    def types(self) -> dict[str, FieldType]:
        """Raises if the user must settle a doubt first."""
        shown = [names.shown(name) for name in self._surveys]
        for name in self._chosen.keys() - {name.casefold() for name in [*shown, *self._surveys]}:
            hint = suggestion(name, shown) or f" The fields are: {', '.join(shown) or 'none'}."
            raise UsageError(f"There is no field {name!r} to give a type.{hint}")
        commas = any(survey.needs_decimal_comma() for survey in self._surveys.values())
        for survey in self._surveys.values():
            survey.doubt_point(beside_commas=commas)
        return {name: self._type(survey) for name, survey in sorted(self._surveys.items())}

    def _survey(self, name: str) -> Survey:
        if name not in self._surveys:
            self._surveys[name] = Survey(name, self._choice(name) or self._stored.get(name))
        return self._surveys[name]

    def _choice(self, name: str) -> FieldType | None:
        return self._chosen.get(name.casefold()) or self._chosen.get(names.shown(name).casefold())

    def _type(self, survey: Survey) -> FieldType:
        name, known = survey.name, survey.known
        stored = self._stored.get(name)
        if stored and name not in self._touched and not self._choice(name):
            return stored
        followed = known and known.settled and name in self._followed
        if known and (known.chosen or (followed and not _outgrown(survey, known))):
            found = self._as_kind(survey, known)
        else:
            found = self._inferred(survey)
        if stored and stored.kind != found.kind:
            self._say(survey, f"was {stored.kind} and is now {found.kind}, in every document.")
        return found

    def _as_kind(self, survey: Survey, known: FieldType) -> FieldType:
        """The field as the kind that it has to be."""
        if known.kind in ("text", "list"):
            return replace(known, storage=_item_storage(survey) if known.kind == "list" else "")
        stored = self._stored.get(survey.name)
        earlier = stored.notation if stored and stored.kind == known.kind else ""
        rivals = [candidate for candidate in survey.candidates if candidate.kind == known.kind]
        named = [c for c in rivals if known.notation and c.notation == known.notation]
        best = named[0] if named else _best(rivals, earlier)
        if not self._choice(survey.name):
            self._require_one_notation(survey, best, rivals)
        elif survey.cells and not best.fitting:
            raise UsageError(
                f"No cell of {names.shown(survey.name)!r}, such as {next(iter(best.strays))!r}, "
                f"can be read as {_PLURALS[known.kind]}. {_FORMAT_HINT * (known.kind == 'date')}"
            )
        if not named and (doubt := _doubt(survey, best, earlier)):
            raise UsageError(
                f"The field {names.shown(survey.name)!r} cannot be read: {doubt}. "
                f"Say which with {_ways_out(survey, known.kind)}."
            )
        found = self._accepted(survey, best)
        return replace(found, chosen=known.chosen, notation=known.notation or found.notation)

    def _require_one_notation(
        self, survey: Survey, best: Candidate, rivals: list[Candidate]
    ) -> None:
        for rival in rivals:
            if rival is not best and rival.new_only_here and _is_written(rival, best):
                raise GowdbError(
                    f"The field {names.shown(survey.name)!r} is written {_NOTATIONS[best.notation]}"
                    f" in this corpus, and {rival.new_only_here!r} is {_NOTATIONS[rival.notation]}."
                    " Nothing was loaded. Write the new cells like the others, or as 2024-02-01 "
                    f"and 1234.5; or count those that differ as missing with "
                    f"{_option(survey, f'{best.kind}:{best.notation}')}."
                )

    def _inferred(self, survey: Survey) -> FieldType:
        if survey.has_lists:
            return FieldType("list", storage=_item_storage(survey))
        earlier = survey.known.notation if survey.known else ""
        best = _best(survey.candidates, earlier)
        strays = survey.cells - best.fitting
        if not best.fitting or strays > best.fitting:
            return FieldType(settled=survey.cells > 0)
        if best.kind == "number" and survey.code:
            return FieldType()
        if doubt := _doubt(survey, best, earlier):
            way_out = f"Say which with {_ways_out(survey, best.kind)}"
        elif best.kind == "number" and not earlier and (cell := survey.false_decimal()):
            doubt = f"{cell!r} may be a version or a list of choices, not a decimal"
            way_out = f"Say otherwise with {_option(survey, 'number')} or {_option(survey, 'list')}"
        elif len(best.units) > 1:
            doubt = f"it mixes {' and '.join(sorted(best.units))}"
            way_out = f"To compare the figures all the same, use {_option(survey, 'number')}"
        elif not _are_few(best, strays):
            doubt = f"{strays:,} of its {survey.cells:,} cells are like {_listed(best)}"
            way_out = f"To count those as missing, use {_option(survey, best.kind)}"
        else:
            return self._accepted(survey, best)
        self._say(survey, f"is kept as text: {doubt}. {way_out}.")
        return FieldType(settled=False)

    def _accepted(self, survey: Survey, best: Candidate) -> FieldType:
        """The type that a candidate stands for, with notices of what it assumes."""
        if strays := survey.cells - best.fitting:
            self._say(
                survey,
                f"holds {_PLURALS[best.kind]}. Cells that count as missing, with their text kept: "
                f"{strays:,} ({_listed(best)}). To treat all as text, use "
                f"{_option(survey, 'text')}.",
            )
        if best.ranges and not survey.known:
            how = _NOTATIONS.get(best.notation, "as year, month and day")
            self._say(survey, f"is read as dates, {how}. If not, use {_option(survey, 'number')}.")
        if best.kind == "date" and (period := read(survey.short_year, "date", best.notation)):
            assert isinstance(period, dates.Period)
            self._say(
                survey,
                f"has years of two digits: {survey.short_year!r} is read as {period.start.year}.",
            )
        matters = best.only_here or best.ranges or survey.disputed.keys() & {best.kind, "plain"}
        return FieldType(best.kind, best.notation if matters else "", _storage(best))

    def _say(self, survey: Survey, predicate: str) -> None:
        self.notices.append(f"The field {names.shown(survey.name)!r} {predicate}")


_FORMAT_HINT = "Give a format, as in date:%d.%m.%Y, date:epoch or date:excel."


def _best(candidates: list[Candidate], earlier: str) -> Candidate:
    """The one that fits most cells. A tie goes to the earlier notation, then to the first."""
    needed = [candidate for candidate in candidates if candidate.only_here or not candidate.ranges]
    return max(needed, key=lambda c: (c.fitting, bool(earlier) and c.notation == earlier))


def _is_written(*candidates: Candidate) -> bool:
    """Whether these are rival ways of writing the same figures, as day or month first are."""
    return all(c.notation in ("point", "comma", *dates.ORDERS) for c in candidates)


def _doubt(survey: Survey, best: Candidate, earlier: str) -> str:
    """Why it cannot be told whether the best candidate or its rival is meant, if it cannot."""
    for rival in survey.candidates:
        if rival is best or rival.kind != best.kind or not _is_written(rival, best):
            continue
        ways = f"{_NOTATIONS[best.notation]} or {_NOTATIONS[rival.notation]}"
        cell = survey.disputed.get(best.kind)
        if cell and rival.fitting == best.fitting and best.notation != earlier:
            return f"{cell!r} is ambiguous ({ways})"
        if best.kind == "date" and rival.only_here and best.only_here:
            return f"{best.only_here!r} and {rival.only_here!r} disagree ({ways})"
    return ""


def _outgrown(survey: Survey, known: FieldType) -> bool:
    """Whether the stored type would damage new cells, as `number` would 007, 1,10 or a list."""
    if known.kind == "number":
        mixed = any(len(candidate.units) > 1 for candidate in survey.candidates)
        if survey.code or mixed or (not known.notation and survey.false_decimal()):
            return True
    return survey.has_lists and known.kind != "list"


def _are_few(best: Candidate, strays: int) -> bool:
    """Whether the cells that do not fit are slips, or a few words that stand for no value."""
    words = len(best.strays) <= _STRAY_WORDS and not any(map(str.isdigit, "".join(best.strays)))
    rare = strays <= max(1, _STRAY_SHARE * (strays + best.fitting))
    return strays < best.fitting and (rare or words)


def _storage(best: Candidate) -> str:
    """The storage that holds all the values. Times keep their zones only if all have one."""
    if best.kind == "number":
        return "float" if "float" in best.storages else "integer"
    if best.kind == "date":
        return next(iter(best.storages), "day") if len(best.storages) <= 1 else "local"
    return ""


def _item_storage(survey: Survey) -> str:
    if survey.item_types <= {int, float}:
        return "float" if float in survey.item_types else "integer"
    return ""


def _listed(candidate: Candidate) -> str:
    return ", ".join(map(repr, candidate.strays))


def _option(survey: Survey, type_: str) -> str:
    return "--type " + shlex.quote(f"{names.shown(survey.name)}={type_}")


def _ways_out(survey: Survey, kind: str) -> str:
    notations = dates.ORDERS if kind == "date" else ("point", "comma")
    return " or ".join(_option(survey, f"{kind}:{notation}") for notation in notations)
