"""What a load did, or would do."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from gowdb.messages import either, option
from gowdb.parsing.models import DEFAULTS
from gowdb.text.model import Notice, Skipped

_NAMED = 10
_NAMED_DELETED = 100
_ALIKE_IN_FULL = 3
_KINDS_OF_FAILURE = 20
_NAMES_AND_NUMBERS = re.compile(r"'[^']*'|\S*[/\\]\S*|\d+")
_SKIPS = {
    "empty": "empty",
    "unknown type": "of unknown type",
    "unmatched": "in the metadata table with no document",
}


@dataclass
class LoadReport:
    """What a load did. The counts are of documents, unless their names say otherwise."""

    corpus: str
    added: int = 0
    replaced: int = 0
    relabelled: int = 0
    """Only their metadata, source or id changed, so they were not parsed."""
    unchanged: int = 0
    removed: int = 0
    """Their text was blanked, or their row has left a table that has no ids."""
    pruned: int = 0
    copies: int = 0
    """Those added or replaced that have exactly the text of another document."""
    ids: dict[str, list[str]] = field(default_factory=dict)
    """The ids of those `added`, `replaced`, `relabelled`, `removed` and `pruned` by a load."""
    dry_run: bool = False
    """Whether nothing was written, so that the counts are of what would be done."""
    tokens: int = 0
    """In the documents added and replaced, excluding punctuation."""
    seconds: float = 0.0
    skipped: list[Skipped] = field(default_factory=list)
    other_languages: dict[str, str] = field(default_factory=dict)
    """The language of each document that is not in the corpus's, by id."""
    notices: list[Notice] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What to know about the load as a whole, such as how a field was read."""
    capped_sentences: int = 0
    converted_instead: int = 0

    @property
    def failures(self) -> list[Skipped]:
        """The input that was meant to be loaded and is not."""
        return [skip for skip in self.skipped if skip.failed]

    def set_ids(self, ids: dict[str, list[str]]) -> None:
        """Record which documents had each outcome, and so how many."""
        self.ids |= ids
        for outcome, documents in ids.items():
            setattr(self, outcome, len(documents))

    def lines(self) -> list[str]:
        """The report in words."""
        lines = [*self._summary(), *self.remarks]
        if self.copies:
            command = either(python="corpus.duplicates()", cli="`gowdb duplicates`")
            lines.append(
                f"Exact copies of another document: {self.copies:,}. "
                f"They count like any other; {command} lists them."
            )
        for kind, wording in _SKIPS.items():
            if names := [_named(skip) for skip in self.skipped if skip.kind == kind]:
                lines.append(f"Skipped {len(names):,} {wording}: {_first_few(names)}")
        by_message = defaultdict(list)
        for notice in self.notices:
            by_message[notice.message].append(notice.name)
        lines += [f"{message}: {_first_few(names)}" for message, names in by_message.items()]
        by_language = defaultdict(list)
        for id_, language in self.other_languages.items():
            by_language[language].append(id_)
        for language, ids in sorted(by_language.items()):
            has_model = language in DEFAULTS
            setting = option("language", language) if has_model else f"a {option('model')} for it"
            lines.append(
                f"{len(ids):,} seem to be in another language ({language}) and will rank badly: "
                f"{_first_few(ids)}. Load them into a corpus of their own with {setting}."
            )
        if self.capped_sentences:
            lines.append(
                "Sentences so long that their farthest constituency pairs were left out: "
                f"{self.capped_sentences:,}."
            )
        if self.converted_instead:
            lines.append(
                "Sentences too long for benepar, whose trees were converted instead: "
                f"{self.converted_instead:,}."
            )
        return lines + _failure_lines(self.failures)

    def _summary(self) -> list[str]:
        counts = {
            "added": self.added,
            "replaced": self.replaced,
            "with new metadata": self.relabelled,
            "unchanged": self.unchanged,
            "removed": self.removed,
            "pruned": self.pruned,
        }
        done = ", ".join(f"{n:,} {what}" for what, n in counts.items() if n) or "none"
        if self.dry_run:
            lines = [f"A dry run, which wrote nothing. Documents in {self.corpus!r}: {done}."]
            labels = {"added": "Would add", "replaced": "Would replace"}
            labels |= {"removed": "Would remove", "pruned": "Would prune"}
        else:
            written = f"{self.tokens:,} tokens written in {self.seconds:.1f} s"
            lines = [f"Documents in {self.corpus!r}: {done} ({written})."]
            labels = {"removed": "Removed, as blank or gone from their table", "pruned": "Pruned"}
        for outcome, label in labels.items():
            if ids := self.ids.get(outcome):
                deleted = outcome in ("removed", "pruned")
                lines.append(f"{label}: {_first_few(ids, _NAMED_DELETED if deleted else _NAMED)}")
        return lines

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def _named(skip: Skipped) -> str:
    return f"{skip.name} ({skip.reason})" if skip.reason and skip.kind == "empty" else skip.name


def _failure_lines(failures: list[Skipped]) -> list[str]:
    """A line for each failure, or one for many that differ only in names and numbers."""
    alike = defaultdict(list)
    for skip in failures:
        alike[_NAMES_AND_NUMBERS.sub("", skip.reason)].append(skip)
    groups = list(alike.values())
    lines = []
    for skips in groups[:_KINDS_OF_FAILURE]:
        if len(skips) <= _ALIKE_IN_FULL:
            lines += [f"Not loaded: {skip.name}: {skip.reason}" for skip in skips]
        else:
            others = _first_few(list(dict.fromkeys(skip.name for skip in skips)))
            lines.append(f"Not loaded: {skips[0].name}: {skips[0].reason}")
            lines.append(f"Not loaded, {len(skips):,} in all for that reason: {others}")
    if rest := [skip.name for skips in groups[_KINDS_OF_FAILURE:] for skip in skips]:
        lines.append(f"Not loaded, {len(rest):,} for other reasons: {_first_few(rest)}")
    return lines


def _first_few(names: list[str], most: int = _NAMED) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
