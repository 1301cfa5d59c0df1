"""Sentences whose annotation a test decides, so that no statistical parser is involved."""

from itertools import accumulate

from gowdb.readers import conllu
from gowdb.text.model import Record, Sentence
from gowdb.text.trees import from_brackets


def sentence(tokens, tree=""):
    """From `form/lemma/POS/head/relation` items; heads count from 1, and 0 is the root."""
    forms, lemmas, pos, heads, relations = zip(*(t.split("/") for t in tokens.split()), strict=True)
    starts = [0, *accumulate(len(form) + 1 for form in forms)][:-1]
    return Sentence(
        *(" ".join(forms), starts, list(forms), list(lemmas), list(pos), list(pos)),
        *([int(head) - 1 for head in heads], list(relations), from_brackets(tree)),
    )


DOGS = (
    "Dogs/dog/NOUN/2/nsubj chase/chase/VERB/0/root cats/cat/NOUN/2/dobj in/in/ADP/2/prep "
    "the/the/DET/6/det garden/garden/NOUN/4/pobj"
)
DOGS_TREE = "(S Dogs (VP chase cats (PP in (NP the garden))))"


def random_sentence(random, vocabulary, longest=12):
    """Nouns and left-out tokens under a random parse, projective or not, and a random tree."""
    size = random.randint(1, longest)
    order = random.sample(range(size), size)
    heads = {token: random.choice(order[:i]) + 1 if i else 0 for i, token in enumerate(order)}
    words = [random.choice(vocabulary) if random.random() < 0.6 else "the" for _ in range(size)]
    items = (
        f"{w}/{w}/{'DET' if w == 'the' else 'NOUN'}/{heads[i]}/dep" for i, w in enumerate(words)
    )

    def bracket(start, end):
        if end - start == 1:
            return random.choice(["w", "(X w)"])
        cuts = sorted(
            random.sample(range(start + 1, end), min(random.randint(1, 2), end - start - 1))
        )
        inner = " ".join(map(bracket, [start, *cuts], [*cuts, end]))
        return random.choice([f"(X {inner})", f"(X (Y {inner}))"])

    return sentence(" ".join(items), f"(S {bracket(0, size)})")


def linked(*paths):
    """A sentence for each path such as `a-b-c`, whose dependency graph is that path."""
    return [
        sentence(" ".join(f"{w}/{w}/NOUN/{i}/dep" for i, w in enumerate(path.split("-"))))
        for path in paths
    ]


def write_conllu(path, documents):
    """Save lists of sentences by id, and give the path."""
    records = (
        Record(id_, " ".join(s.text for s in sentences), "", sentences=sentences)
        for id_, sentences in documents.items()
    )
    path.write_text("".join(map(conllu.write, records)), encoding="utf-8")
    return path
