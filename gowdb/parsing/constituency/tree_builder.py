"""Build phrases outwards from their heads, in a way that can only give a tree.

A head's phrase takes in whole neighbouring phrases and nothing else. So whatever the
grammar decides, brackets neither cross nor come out empty.
"""

from collections.abc import Iterable, Iterator, Sequence

from gowdb.text.model import Sentence, Span


def heads_bottom_up(
    heads: Sequence[int], pos: Sequence[str]
) -> Iterator[tuple[int, list[int], list[int]]]:
    """Each token with its left and right dependents, nearest first; dependents before heads.

    A dependent that is cut off from its head (a non-projective arc) goes to the nearest
    ancestor that it touches. Punctuation is left out, and so falls into the smallest phrase
    that has words on both sides of it.
    """
    size = len(heads)
    roots: list[int] = []
    children: list[list[int]] = [[] for _ in range(size)]
    for token, head in enumerate(heads):
        (children[head] if head >= 0 else roots).append(token)
    # In preorder a token's descendants come straight after it, so backwards they come before it.
    preorder: list[int] = []
    rank, stack = [0] * size, roots[::-1]
    while stack:
        token = stack.pop()
        rank[token] = len(preorder)
        preorder.append(token)
        stack += children[token][::-1]
    last_rank = rank.copy()  # that of each token's last descendant

    # The head of the largest finished phrase that begins or ends at a token, and its extent.
    head_at: dict[int, int] = {}
    first, last = list(range(size)), list(range(size))
    for head in reversed(preorder):
        if not children[head]:
            head_at[head] = head
            if pos[head] != "PUNCT":
                yield head, [], []
            continue
        last_rank[head] = last_rank[children[head][-1]]
        left: list[int] = []
        right: list[int] = []
        for side, edge, step in ((left, first, -1), (right, last, 1)):
            neighbour = head_at.get(head + step)
            while neighbour is not None and rank[neighbour] <= last_rank[head]:  # a descendant
                if children[neighbour] or pos[neighbour] != "PUNCT":
                    side.append(neighbour)
                edge[head] = edge[neighbour]
                neighbour = head_at.get(edge[head] + step)
        head_at[first[head]] = head_at[last[head]] = head
        yield head, left, right


def _parentheses(sentence: Sentence) -> dict[int, int]:
    """The partner of each parenthesis, of those that `heads_bottom_up` leaves out."""
    pairs: dict[int, int] = {}
    if "(" in sentence.forms or "[" in sentence.forms:
        governors = set(sentence.heads)
        unclosed = []
        for token, form in enumerate(sentence.forms):
            if sentence.pos[token] == "PUNCT" and token not in governors:
                if form in ("(", "["):
                    unclosed.append(token)
                elif form in (")", "]") and unclosed:
                    pairs[token] = unclosed.pop()
                    pairs[pairs[token]] = token
    return pairs


class TreeBuilder:
    """The phrase that each token heads so far, and the brackets already closed.

    A phrase's outermost label stays open until the phrase is taken into a larger one, so its
    governor can still rename it or, with the empty label, dissolve it.
    """

    def __init__(self, sentence: Sentence) -> None:
        size = len(sentence.forms)
        self.sentence = sentence
        self.tags = sentence.tags
        self.relations = sentence.relations
        self.starts = list(range(size))
        self.ends = list(range(1, size + 1))
        self.labels = [""] * size
        self._spans: list[Span] = []
        self.parentheses = _parentheses(sentence)

    def wrap(self, head: int, dependents: Sequence[int], label: str) -> None:
        """Put a new bracket around the head's phrase and those of the dependents."""
        starts, ends, labels, spans = self.starts, self.ends, self.labels, self._spans
        start, end = starts[head], ends[head]
        if labels[head]:
            spans.append((start, end, labels[head]))
        for dependent in dependents:
            if labels[dependent]:
                spans.append((starts[dependent], ends[dependent], labels[dependent]))
                labels[dependent] = ""
            if starts[dependent] < start:
                start = starts[dependent]
            elif ends[dependent] > end:
                end = ends[dependent]
        if self.parentheses:  # a bracket that holds one of a pair takes the other too
            if start <= self.parentheses.get(end, -1) < end:
                end += 1
            if start <= self.parentheses.get(start - 1, -1) < end:
                start -= 1
        starts[head], ends[head], labels[head] = start, end, label

    def widen(self, head: int, dependents: Sequence[int], label: str) -> None:
        """Take the dependents into the head's outermost bracket, and name it."""
        self.labels[head] = ""
        self.wrap(head, dependents, label)

    def enclose(self, head: int) -> None:
        """Take parentheses that stand right around the head's finished phrase into it."""
        before, after = self.starts[head] - 1, self.ends[head]
        if self.parentheses.get(before) == after:
            self.starts[head], self.ends[head] = before, after + 1

    def unbracket(self, heads: Iterable[int]) -> None:
        """Dissolve the outermost bracket of each of these phrases."""
        for head in heads:
            self.labels[head] = ""

    def form_before(self, head: int) -> str:
        """The token just before the head's phrase, if any."""
        start = self.starts[head]
        return self.sentence.forms[start - 1] if start else ""

    def form_after(self, head: int) -> str:
        """The token just after the head's phrase, if any."""
        end = self.ends[head]
        return self.sentence.forms[end] if end < len(self.ends) else ""

    def is_word(self, head: int) -> bool:
        """Whether the head's phrase is that one token."""
        return self.ends[head] - self.starts[head] == 1

    def is_wh(self, head: int) -> bool:
        """Whether the head's phrase asks or relates: "who", "whose", "in which town"."""
        return (self.labels[head] or self.tags[head])[:1] == "W"

    def tree(self) -> list[Span]:
        """Close every bracket, and give them in preorder under one for the whole sentence."""
        tops = [token for token, label in enumerate(self.labels) if label]
        label = self.labels[tops[0]] if len(tops) == 1 else "FRAG"
        if len(tops) > 1:
            self._spans += [(self.starts[top], self.ends[top], self.labels[top]) for top in tops]
        size = len(self.labels)
        self._spans.append((0, size, label))
        self._spans.reverse()  # of two brackets on the same tokens, the later is the outer
        self._spans.sort(key=lambda span: (span[0], -span[1]))
        return self._spans
