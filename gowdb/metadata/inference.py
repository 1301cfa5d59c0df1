"""Choose each field's type from all the cells that the corpus will have."""

from collections.abc import Mapping
from dataclasses import replace

from gowdb.errors import GowdbError, UsageError
from gowdb.messages import either, option, suggestion
from gowdb.metadata import dates, names
from gowdb.metadata.cells import Cell
from gowdb.metadata.profile import Candidate, FieldProfile
from gowdb.metadata.types import FieldType, Types, read

_STRAY_SHARE = 0.1
_STRAY_WORDS = 3
"""A field of numbers or dates may have that share of other cells, or this many words like TBD."""
_PLURALS = {"number": "numbers", "date": "dates", "boolean": "true or false"}
_FORMAT_HINT = "Give a format, as in date:%d.%m.%Y, date:epoch or date:excel."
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

    A field keeps its stored type as long as any document outside the load has that field.
    Otherwise the type is what a fresh load would give, with the stored notation to settle a doubt.
    """

    def __init__(self, stored: Types, chosen: Types | None = None) -> None:
        self.notices: list[str] = []
        self._stored = stored
        self._chosen = {name.casefold(): type_ for name, type_ in (chosen or {}).items()}
        self._profiles: dict[str, FieldProfile] = {}
        self._in_other_documents: set[str] = set()
        self._in_load: set[str] = set()

    def see(self, cells: Mapping[str, Cell], before: Mapping[str, Cell] | None = None) -> None:
        """The cells of a document that the load brings, and those that it had `before`."""
        for name, cell in cells.items():
            self._profile(name).add(cell, new=not before or before.get(name) != cell)
        self._in_load.update(cells)

    def see_stored(self, cells: Mapping[str, Cell]) -> None:
        """The cells of a document that the load leaves alone."""
        for name, cell in cells.items():
            self._profile(name).add(cell, new=False)
        self._in_other_documents.update(cells)

    def types(self) -> dict[str, FieldType]:
        """Raises if the user must settle a doubt first."""
        shown = [names.shown(name) for name in self._profiles]
        for name in self._chosen.keys() - {name.casefold() for name in [*shown, *self._profiles]}:
            hint = suggestion(name, shown) or f" The fields are: {', '.join(shown) or 'none'}."
            raise UsageError(f"There is no field {name!r} to give a type.{hint}")
        commas = any(profile.needs_decimal_comma() for profile in self._profiles.values())
        for profile in self._profiles.values():
            profile.mark_point_ambiguous(beside_commas=commas)
        return {name: self._type(profile) for name, profile in sorted(self._profiles.items())}

    def _profile(self, name: str) -> FieldProfile:
        if name not in self._profiles:
            self._profiles[name] = FieldProfile(name, self._choice(name) or self._stored.get(name))
        return self._profiles[name]

    def _choice(self, name: str) -> FieldType | None:
        return self._chosen.get(name.casefold()) or self._chosen.get(names.shown(name).casefold())

    def _type(self, profile: FieldProfile) -> FieldType:
        name, known = profile.name, profile.known
        stored = self._stored.get(name)
        if stored and name not in self._in_load and not self._choice(name):
            return stored
        must_follow = known and known.settled and name in self._in_other_documents
        if known and (known.chosen or (must_follow and not _would_lose_data(profile, known))):
            found = self._with_fixed_kind(profile, known)
        else:
            found = self._inferred(profile)
        if stored and stored.kind != found.kind:
            self._notify(profile, f"was {stored.kind} and is now {found.kind}, in every document.")
        return found

    def _with_fixed_kind(self, profile: FieldProfile, known: FieldType) -> FieldType:
        """The type of a field whose kind is chosen or stored: only its notation is left to find."""
        if known.kind in ("text", "list"):
            return replace(known, storage=_item_storage(profile) if known.kind == "list" else "")
        stored = self._stored.get(profile.name)
        earlier = stored.notation if stored and stored.kind == known.kind else ""
        rivals = [candidate for candidate in profile.candidates if candidate.kind == known.kind]
        named = [c for c in rivals if known.notation and c.notation == known.notation]
        best = named[0] if named else _best(rivals, earlier)
        if not self._choice(profile.name):
            self._require_one_notation(profile, best, rivals)
        elif profile.cells and not best.fitting:
            hint = _FORMAT_HINT if known.kind == "date" else ""
            raise UsageError(
                f"No cell of {profile.shown_name!r}, such as {next(iter(best.strays))!r}, "
                f"can be read as {_PLURALS[known.kind]}. {hint}"
            )
        if not named and (doubt := _ambiguity(profile, best, earlier)):
            raise UsageError(
                f"The field {profile.shown_name!r} cannot be read: {doubt}. "
                f"Say which with {_notation_options(profile, known.kind)}."
            )
        found = self._accepted(profile, best)
        return replace(found, chosen=known.chosen, notation=known.notation or found.notation)

    def _require_one_notation(
        self, profile: FieldProfile, best: Candidate, rivals: list[Candidate]
    ) -> None:
        for rival in rivals:
            if rival is not best and rival.new_unique_cell and _are_rival_notations(rival, best):
                raise GowdbError(
                    f"The field {profile.shown_name!r} is written {_NOTATIONS[best.notation]} in "
                    f"this corpus, and {rival.new_unique_cell!r} is {_NOTATIONS[rival.notation]}. "
                    "Nothing was loaded. Write the new cells like the others, or as 2024-02-01 "
                    "and 1234.5; or count those that differ as missing with "
                    f"{_type_option(profile, f'{best.kind}:{best.notation}')}."
                )

    def _inferred(self, profile: FieldProfile) -> FieldType:
        """The type that fits most cells, or text with a notice if that type is in doubt."""
        if profile.has_lists:
            return FieldType("list", storage=_item_storage(profile))
        earlier = profile.known.notation if profile.known else ""
        best = _best(profile.candidates, earlier)
        strays = profile.cells - best.fitting
        if not best.fitting or strays > best.fitting:
            return FieldType(settled=profile.cells > 0)
        if best.kind == "number" and profile.code:
            return FieldType()
        if doubt := _ambiguity(profile, best, earlier):
            advice = f"Say which with {_notation_options(profile, best.kind)}"
        elif best.kind == "number" and not earlier and (cell := profile.false_decimal()):
            doubt = f"{cell!r} may be a version or a list of choices, not a decimal"
            as_number, as_list = _type_option(profile, "number"), _type_option(profile, "list")
            advice = f"Say otherwise with {as_number} or {as_list}"
        elif len(best.units) > 1:
            doubt = f"it mixes {' and '.join(sorted(best.units))}"
            advice = f"To compare the figures all the same, use {_type_option(profile, 'number')}"
        elif not _are_few(best, strays):
            doubt = f"{strays:,} of its {profile.cells:,} cells are like {_listed(best)}"
            advice = f"To count those as missing, use {_type_option(profile, best.kind)}"
        else:
            return self._accepted(profile, best)
        self._notify(profile, f"is kept as text: {doubt}. {advice}.")
        return FieldType(settled=False)

    def _accepted(self, profile: FieldProfile, best: Candidate) -> FieldType:
        """The type that a candidate stands for, with notices of what it assumes."""
        if strays := profile.cells - best.fitting:
            self._notify(
                profile,
                f"holds {_PLURALS[best.kind]}. Cells that count as missing, with their text kept: "
                f"{strays:,} ({_listed(best)}). To treat all as text, use "
                f"{_type_option(profile, 'text')}.",
            )
        if best.ranges and not profile.known:
            how = _NOTATIONS.get(best.notation, "as year, month and day")
            self._notify(
                profile, f"is read as dates, {how}. If not, use {_type_option(profile, 'number')}."
            )
        if best.kind == "date" and (period := read(profile.short_year, "date", best.notation)):
            assert isinstance(period, dates.Period)
            self._notify(
                profile,
                f"has years of two digits: {profile.short_year!r} is read as {period.start.year}.",
            )
        matters = best.unique_cell or best.ranges or profile.ambiguous.keys() & {best.kind, "plain"}
        return FieldType(best.kind, best.notation if matters else "", _storage(best))

    def _notify(self, profile: FieldProfile, predicate: str) -> None:
        self.notices.append(f"The field {profile.shown_name!r} {predicate}")


def _best(candidates: list[Candidate], earlier: str) -> Candidate:
    """The one that fits most cells. A tie goes to the earlier notation, then to the first."""
    needed = [
        candidate for candidate in candidates if candidate.unique_cell or not candidate.ranges
    ]
    return max(needed, key=lambda c: (c.fitting, bool(earlier) and c.notation == earlier))


def _are_rival_notations(*candidates: Candidate) -> bool:
    """Whether these are rival ways of writing the same figures, as day or month first are."""
    return all(c.notation in ("point", "comma", *dates.ORDERS) for c in candidates)


def _ambiguity(profile: FieldProfile, best: Candidate, earlier: str) -> str:
    """Why it cannot be told whether the best candidate or its rival is meant, if it cannot."""
    for rival in profile.candidates:
        if rival is best or rival.kind != best.kind or not _are_rival_notations(rival, best):
            continue
        ways = f"{_NOTATIONS[best.notation]} or {_NOTATIONS[rival.notation]}"
        cell = profile.ambiguous.get(best.kind)
        if cell and rival.fitting == best.fitting and best.notation != earlier:
            return f"{cell!r} is ambiguous ({ways})"
        if best.kind == "date" and rival.unique_cell and best.unique_cell:
            return f"{best.unique_cell!r} and {rival.unique_cell!r} disagree ({ways})"
    return ""


def _would_lose_data(profile: FieldProfile, known: FieldType) -> bool:
    """Whether the stored type would damage new cells, as `number` would 007, 1,10 or a list."""
    if known.kind == "number":
        mixed = any(len(candidate.units) > 1 for candidate in profile.candidates)
        if profile.code or mixed or (not known.notation and profile.false_decimal()):
            return True
    return profile.has_lists and known.kind != "list"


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


def _item_storage(profile: FieldProfile) -> str:
    if profile.item_types <= {int, float}:
        return "float" if float in profile.item_types else "integer"
    return ""


def _listed(candidate: Candidate) -> str:
    return ", ".join(map(repr, candidate.strays))


def _type_option(profile: FieldProfile, type_: str) -> str:
    name = profile.shown_name
    return either(python=option("type", {name: type_}), cli=option("type", f"{name}={type_}"))


def _notation_options(profile: FieldProfile, kind: str) -> str:
    notations = dates.ORDERS if kind == "date" else ("point", "comma")
    return " or ".join(_type_option(profile, f"{kind}:{notation}") for notation in notations)
