"""The plain data that passes from readers to parsing to graph building."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

Scalar = str | int | float | bool | date | datetime
Value = Scalar | list[str] | list[int] | list[float]
"""What a metadata field can hold. A blank is left out; it is never None or NaN."""

STDIN, MEMORY = "<stdin>", "<memory>"
NOT_FILES = frozenset({STDIN, MEMORY})
"""The sources of documents that came through a pipe or from Python."""

ROOT_RELATIONS = frozenset({"ROOT", "root"})
"""The relation of a sentence's main word, as spaCy and as Universal Dependencies spell it."""
CONTENT_POS = frozenset({"ADJ", "NOUN", "PROPN", "VERB"})
"""The parts of speech of content words."""

Span = tuple[int, int, str]
"""A constituent: its first token, the token after its last, and its label."""


@dataclass(slots=True)
class Sentence:
    """One annotated sentence, as parallel lists with an entry for each token.

    No token is blank, and `text[starts[i]:]` begins with `forms[i]`.
    """

    text: str
    starts: list[int]
    forms: list[str]
    lemmas: list[str]
    pos: list[str]
    """Universal parts of speech."""
    tags: list[str]
    """The treebank's own tags, such as NNS; the part of speech again where it has none."""
    heads: list[int]
    """The index of each token's governor, or -1 for a root. All -1 if there is no parse."""
    relations: list[str]
    spans: list[Span] = field(default_factory=list)
    """The constituency tree in preorder, the whole sentence first. Empty if there is none."""


@dataclass(slots=True)
class Record:
    """One document as it was read. Its text may be blank, and its metadata has no types yet."""

    id: str
    """The id that its table gives it, or an empty string."""
    text: str
    source: str
    """The absolute path of the file (or archive) that held it, or STDIN or MEMORY."""
    metadata: Mapping[str, object] = field(default_factory=dict)
    sentences: list[Sentence] | None = None
    """The annotation that came with the text, which is used in place of a parse."""
    file: str = ""
    """Its file's path below the folder or archive that the user gave, or else that file's name."""
    row: int | None = None
    """Its number among its file's documents, from 1. None if the file is the document."""
    folder: str = ""
    """The name of the folder or archive that the user gave."""

    @property
    def place(self) -> str:
        """`june.pdf` for a file, and `tickets.csv:3` for a row."""
        return self.file if self.row is None else f"{self.file}:{self.row}"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to know about input that was loaded. Equal messages are reported as one line."""

    message: str
    """A sentence without its full stop, such as `Read as cp1252`."""
    name: str
    """The file or document that it is about."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """Input that gave no document, or a row of a metadata table that matched none."""

    kind: Literal["empty", "unknown type", "unmatched", "unreadable", "refused"]
    name: str
    """The document's id where it has one, else the file or `file:row`."""
    reason: str = ""
    source: str = ""

    @property
    def failed(self) -> bool:
        """Whether text that the user meant to load is missing from the corpus."""
        return self.kind in ("unreadable", "refused")
