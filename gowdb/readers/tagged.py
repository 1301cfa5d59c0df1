"""Tagged text as in Boudin (2013): one sentence a line, each token as `word/tag`."""

from collections.abc import Iterator
from itertools import accumulate

from gowdb.readers.entry import Entry, Unreadable
from gowdb.text.model import Sentence

# Penn Treebank tags, then the French Treebank's (Crabbé and Candito 2008).
_TAGS = {
    "NOUN": "nn nns nc",
    "PROPN": "nnp nnps npp",
    "ADJ": "jj jjr jjs adj adjwh",
    "VERB": "vb vbd vbg vbn vbp vbz v vimp vinf vpp vpr vs",
    "AUX": "md",
    "ADV": "rb rbr rbs wrb adv advwh",
    "ADP": "in rp p p+d p+pro",
    "DET": "dt pdt wdt det detwh",
    "PRON": "prp prp$ wp wp$ ex cls clo clr pro prorel prowh",
    "CCONJ": "cc",
    "SCONJ": "cs",
    "NUM": "cd",
    "PART": "pos to",
    "INTJ": "uh i",
    "SYM": "sym $ #",
    "PUNCT": "punct . , : '' `` ( ) -lrb- -rrb- hyph ponct",
}
_UNIVERSAL = {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}


def universal(tag: str) -> str:
    return _UNIVERSAL.get(tag.lower(), "X")


def entries(text: str) -> Iterator[Entry]:
    sentences = []
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [token.rpartition("/") for token in line.split()]
        if not tokens:
            continue
        for form, slash, tag in tokens:
            if not form or not tag:
                raise Unreadable(f"line {number} has {(form + slash + tag)[:40]!r}, not word/tag")
        forms = [form for form, _, _ in tokens]
        tags = [tag for _, _, tag in tokens]
        sentences.append(
            Sentence(
                text=" ".join(forms),
                starts=list(accumulate((len(form) + 1 for form in forms[:-1]), initial=0)),
                forms=forms,
                lemmas=[form.lower() for form in forms],
                pos=[universal(tag) for tag in tags],
                tags=tags,
                heads=[-1] * len(forms),
                relations=["dep"] * len(forms),
            )
        )
    yield Entry("\n\n".join(sentence.text for sentence in sentences), sentences=sentences)
