"""What a load did."""

from collections import defaultdict
from dataclasses import dataclass, field

from gowdb.model import Notice, Skipped
from gowdb.parsing.models import DEFAULTS

_NAMED = 10
_SKIPS = {
    "empty": "empty",
    "unknown type": "of unknown type",
    "unmatched": "in the metadata table with no document",
}


@dataclass
class LoadReport:
    """Counts of documents, unless they say otherwise."""

    corpus: str
    added: int = 0
    replaced: int = 0
    relabelled: int = 0
    """Only their metadata or source changed, so they were not parsed."""
    unchanged: int = 0
    pruned: int = 0
    tokens: int = 0
    """In the documents added and replaced, less punctuation."""
    seconds: float = 0.0
    skipped: list[Skipped] = field(default_factory=list)
    other_languages: dict[str, str] = field(default_factory=dict)
    """The language of each document that is not in the corpus's, by id."""
    notices: list[Notice] = field(default_factory=list)
    capped_sentences: int = 0
    converted_instead: int = 0

    @property
    def failures(self) -> list[Skipped]:
        """The input that was meant to be loaded and is not."""
        return [skip for skip in self.skipped if skip.failed]

    def lines(self) -> list[str]:
        """The report in words."""
        counts = {
            "added": self.added,
            "replaced": self.replaced,
            "with new metadata": self.relabelled,
            "unchanged": self.unchanged,
            "pruned": self.pruned,
        }
        done = [f"{count:,} {what}" for what, count in counts.items() if count] or ["none"]
        lines = [
            f"Documents in {self.corpus!r}: {', '.join(done)} "
            f"({self.tokens:,} tokens written in {self.seconds:.1f} s)."
        ]
        for kind, wording in _SKIPS.items():
            if names := [_named(skip) for skip in self.skipped if skip.kind == kind]:
                lines.append(f"Skipped {len(names):,} {wording}: {_some(names)}")
        by_message = defaultdict(list)
        for notice in self.notices:
            by_message[notice.message].append(notice.name)
        lines += [f"{message}: {_some(names)}" for message, names in by_message.items()]
        by_language = defaultdict(list)
        for id_, language in self.other_languages.items():
            by_language[language].append(id_)
        lines += [
            f"{len(ids):,} seem to be in another language ({language}) and will rank badly: "
            f"{_some(ids)}. Load them into a corpus of their own with "
            + (f"--language {language}." if language in DEFAULTS else "a --model for it.")
            for language, ids in sorted(by_language.items())
        ]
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
        return lines + [f"Not loaded: {skip.name}: {skip.reason}" for skip in self.failures]

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def _named(skip: Skipped) -> str:
    return f"{skip.name} ({skip.reason})" if skip.reason and skip.kind == "empty" else skip.name


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
