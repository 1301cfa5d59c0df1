"""One sentence to and from its lines of CoNLL-U.

The conllu package accepts short lines and misnumbered words, and does not place words in the text.
"""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from gowdb.readers.tagged import universal
from gowdb.text.model import ROOT_RELATIONS, Sentence, Span
from gowdb.text.trees import from_brackets, to_brackets

_STRINGS = ("forms", "lemmas", "pos", "tags", "relations")


class _Line(NamedTuple):
    """The columns of CoNLL-U, with `_` for a blank."""

    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str


@dataclass(slots=True)
class _Token:
    """What is written between spaces, such as `du`, and its words, such as `de` and `le`."""

    form: str
    words: list[str]
    space_after: bool


def read_sentence(lines: list[str]) -> Sentence | None:
    """None if the lines are all comments. Raises ValueError for what is not a sentence."""
    pairs = (line[1:].partition("=") for line in lines if line.startswith("#"))
    comments = {key.strip(): value.strip() for key, _, value in pairs}
    rows, tokens = _words([line for line in lines if not line.startswith("#")])
    if not rows:
        return None
    forms = [row.form for row in rows]
    text, starts = _placed(tokens, comments.get("text", ""))
    pos = [universal(row.xpos) if row.upos == "_" else row.upos for row in rows]
    sentence = Sentence(
        text=text,
        starts=starts,
        forms=forms,
        lemmas=[row.form.lower() if row.lemma == "_" else row.lemma for row in rows],
        pos=pos,
        tags=[p if row.xpos == "_" else row.xpos for row, p in zip(rows, pos, strict=True)],
        heads=[-1 if row.head == "_" else int(row.head) - 1 for row in rows],
        relations=["dep" if row.deprel == "_" else row.deprel for row in rows],
        spans=from_brackets(comments.get("tree", "")),
    )
    for name, value in dict(json.loads(comments.get("exact_sentence", "{}"))).items():
        if name == "spans":
            value = [(start, end, label) for start, end, label in value]
        if name not in Sentence.__slots__:
            raise ValueError(f"a sentence has no {name!r}")
        setattr(sentence, name, value)
    if "exact_sentence" in comments:
        _check_shape(sentence)
    _check_forest(sentence.heads)
    _check_tree(sentence.spans, len(sentence.forms))
    return sentence


def _words(lines: list[str]) -> tuple[list[_Line], list[_Token]]:
    rows: list[_Line] = []
    tokens: list[_Token] = []
    token_ends = 0
    for line in lines:
        cells = [cell.strip() or "_" for cell in line.rstrip().split("\t")]
        if len(cells) != len(_Line._fields):
            raise ValueError(f"a line has {len(cells)} tab-separated columns, not 10")
        row = _Line(*cells)
        if "." in row.id:  # an empty node stands for no word of the text
            continue
        first, dash, last = row.id.partition("-")
        if int(first) != len(rows) + 1:
            raise ValueError(f"word {len(rows) + 1} is numbered {first}")
        if dash or len(rows) >= token_ends:
            tokens.append(_Token(row.form, [], "SpaceAfter=No" not in row.misc.split("|")))
            token_ends = int(last or first)
        if not dash:
            rows.append(row)
            tokens[-1].words.append(row.form)
    return rows, [token for token in tokens if token.words]


def _placed(tokens: list[_Token], written: str) -> tuple[str, list[int]]:
    """The text and where each word starts. `du` is spelt out, as its words must be in the text."""
    declared = [" " if token.space_after else "" for token in tokens[:-1]]
    gaps = _gaps(tokens, written) or [*declared, ""]
    pieces: list[str] = []
    starts: list[int] = []
    at = 0
    for token, gap in zip(tokens, gaps, strict=True):
        inner = "" if "".join(token.words) == token.form else " "
        for number, word in enumerate(token.words, 1):
            starts.append(at)
            pieces.append(word + (gap if number == len(token.words) else inner))
            at += len(pieces[-1])
    return "".join(pieces), starts


def _gaps(tokens: list[_Token], written: str) -> list[str] | None:
    """The white space after each token, or None if the tokens do not spell the text."""
    gaps, at = [], 0
    for token in tokens:
        if not written.startswith(token.form, at):
            return None
        at = end = at + len(token.form)
        while at < len(written) and written[at].isspace():
            at += 1
        gaps.append(written[end:at])
    return gaps


def _check_shape(sentence: Sentence) -> None:
    count = len(sentence.forms)
    kinds = dict.fromkeys(_STRINGS, str) | {"starts": int, "heads": int}
    for name, kind in kinds.items():
        items = getattr(sentence, name)
        if not count or type(items) is not list or list(map(type, items)) != [kind] * count:
            raise ValueError(f"its {name} do not match its words")
    if not isinstance(sentence.text, str) or not all(
        form.strip() and start >= 0 and sentence.text.startswith(form, start)
        for form, start in zip(sentence.forms, sentence.starts, strict=True)
    ):
        raise ValueError("its words do not match its text")


def _check_forest(heads: list[int]) -> None:
    if not all(-1 <= head < len(heads) for head in heads):
        raise ValueError("a head is not a word of the sentence")
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        at = start
        while at != -1 and reached_from[at] == -1:
            reached_from[at] = start
            at = heads[at]
        if at != -1 and reached_from[at] == start:
            raise ValueError("its heads form a cycle")


def _check_tree(spans: list[Span], count: int) -> None:
    if spans and (spans[0][:2] != (0, count) or not all(0 <= a < b <= count for a, b, _ in spans)):
        raise ValueError("the leaves of its tree are not its words")


def write_sentence(sentence: Sentence) -> list[str]:
    def cell(text: str) -> str:
        return " ".join(text.split()) or "_"

    # spaCy's ROOT is the standard's root, so reading it back as that loses nothing.
    relations = ["root" if each in ROOT_RELATIONS else each for each in sentence.relations]
    sentence = replace(sentence, relations=relations)
    is_parsed = set(sentence.heads) != {-1} or set(relations) != {"dep"}
    forms = [cell(form) for form in sentence.forms]
    comments = [f"# text = {cell(sentence.text)}"]
    if sentence.spans:
        spans = [(a, b, "".join(label.split()).strip("()")) for a, b, label in sentence.spans]
        comments.append(f"# tree = {to_brackets(spans, forms)}")
    rows = []
    for at, form in enumerate(forms):
        end = sentence.starts[at] + len(sentence.forms[at])
        touches_next = sentence.starts[at + 1 : at + 2] == [end]
        tagging = map(cell, (sentence.lemmas[at], sentence.pos[at], sentence.tags[at]))
        head, relation = sentence.heads[at] + 1, cell(sentence.relations[at])
        parse = (str(head), relation if head else "root") if is_parsed else ("_", "_")
        misc = "SpaceAfter=No" if touches_next else "_"
        rows.append("\t".join([str(at + 1), form, *tagging, "_", *parse, "_", misc]))
    # Whatever would not be read back from those lines is repeated exactly, as JSON.
    back = read_sentence(comments + rows)
    lost = {
        name: getattr(sentence, name)
        for name in Sentence.__slots__
        if getattr(sentence, name) != getattr(back, name)
    }
    return comments + ([f"# exact_sentence = {json.dumps(lost)}"] if lost else []) + rows
