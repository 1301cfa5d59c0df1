"""Tell names from ordinary words that owe their capitals to their place, within one document."""

from gowdb.text import lexicon
from gowdb.text.model import CONTENT_POS, Sentence
from gowdb.text.spelling import fold

_LONGEST_NAME = 7
"""Letters. Names that look like inflections are short: Jobs, Manning, Windows."""
_LONGEST_AFTER_A_MODIFIER = 5
"""Letters. *The Times* is a name, and *the States* and *Expert Systems* are plurals."""


def restore_names(sentences: list[Sentence]) -> None:
    """Give an English name that looks like an inflection its own spelling as its lemma.

    The others, such as *Trams* at the start of a sentence, keep the lemma of the ordinary word.
    """
    candidates = [
        (sentence, i)
        for sentence in sentences
        for i, form in enumerate(sentence.forms)
        if form.istitle() and sentence.pos[i] in CONTENT_POS and sentence.lemmas[i] != fold(form)
    ]
    verdicts = [_is_name(sentence, i) for sentence, i in candidates]
    names = {s.forms[i] for (s, i), is_name in zip(candidates, verdicts, strict=True) if is_name}
    for (sentence, i), is_name in zip(candidates, verdicts, strict=True):
        form = sentence.forms[i]
        if form in names and not is_name:
            is_plural = sentence.tags[i + 1 : i + 2] == ["VBP"]
            is_name = sentence.tags[i] == "NNP" or (
                _is_sentence_initial(sentence, i) and not is_plural
            )
        if is_name or _follows_united(sentence, i):
            sentence.lemmas[i], sentence.pos[i], sentence.tags[i] = fold(form), "PROPN", "NNP"
        elif _is_lone_opening_name(sentence, i) and form.endswith("s") and lexicon.is_common(form):
            sentence.pos[i], sentence.tags[i] = "NOUN", "NNS"


def _is_name(sentence: Sentence, i: int) -> bool:
    """Whether this occurrence alone shows a capitalised inflection to be a name."""
    form, tag = sentence.forms[i], sentence.tags[i]
    if lexicon.is_name(form):
        return sentence.pos[i] == "PROPN" or not _is_sentence_initial(sentence, i)
    if sentence.pos[i] != "PROPN" or len(form) > _LONGEST_NAME or form.endswith("ed"):
        return False
    if _is_sentence_initial(sentence, i):  # no plural goes with `is` or `'s`
        is_possessive = sentence.forms[i + 1 : i + 2] in (["'s"], ["’s"])
        return tag == "NNP" and (
            is_possessive or sentence.tags[i + 1 : i + 2] in (["NNP"], ["VBZ"])
        )
    before = sentence.forms[i - 1]
    if before.istitle():
        is_modified = len(before) > 3 and lexicon.is_common(before)  # not Mr or Steve
    else:
        is_modified = sentence.pos[i - 1] in ("DET", "ADJ") or before != before.lower()
    return tag == "NNP" and not (is_modified and len(form) > _LONGEST_AFTER_A_MODIFIER)


def _follows_united(sentence: Sentence, i: int) -> bool:
    """The United States and the United Nations are each one thing, whatever the tagger says."""
    return (
        i > 0 and sentence.forms[i - 1] == "United" and sentence.forms[i] in ("States", "Nations")
    )


def _is_sentence_initial(sentence: Sentence, i: int) -> bool:
    """Whether any word could have a capital in this place."""
    if i == 0:
        return True
    before = sentence.forms[i - 1]
    return before.startswith("@") or (sentence.pos[i - 1] == "PUNCT" and before not in ",(")


def _is_lone_opening_name(sentence: Sentence, i: int) -> bool:
    return sentence.pos[i] == "PROPN" and i == 0 and sentence.pos[1:2] != ["PROPN"]


def demote_false_names(sentences: list[Sentence]) -> None:
    """Retag words that the tagger took for names only because of their capitals.

    A lone name at the start of a sentence, or a long word in capitals for emphasis, gets the lemma
    and tags that the same word has in lower case elsewhere in the document.
    """
    candidates = [
        (sentence, i)
        for sentence in sentences
        for i, form in enumerate(sentence.forms)
        if (i == 0 and _is_lone_opening_name(sentence, i))
        or (len(form) > 4 and form.isupper() and sentence.pos[i] in CONTENT_POS)
    ]
    if not candidates:
        return
    wanted = {sentence.forms[i].lower() for sentence, i in candidates}
    in_lower_case = {
        form: (sentence.lemmas[i], sentence.pos[i], sentence.tags[i])
        for sentence in sentences
        for i, form in enumerate(sentence.forms)
        if form in wanted and sentence.pos[i] in CONTENT_POS
    }
    for sentence, i in candidates:
        if annotation := in_lower_case.get(sentence.forms[i].lower()):
            sentence.lemmas[i], sentence.pos[i], sentence.tags[i] = annotation
