import pytest

MARKUP = ['<b>&amp;"x', "back\\", "$\\frac$", "=1+1", "_hidden", "end\uffff", "日本語"]


@pytest.fixture(scope="session")
def markup():
    """Words that mean something in XML, DOT, Matplotlib or a spreadsheet."""
    return MARKUP


@pytest.fixture(scope="session")
def awkward(new_corpus, tmp_path_factory):
    """One document, `$a & <b>$`, in which those words are nouns. Its preset keeps any noun."""
    rows = [
        f"{i}\t{word}\t{word}\tNOUN\tNN\t_\t{i - 1}\t{'dep' if i > 1 else 'root'}\t_\t_"
        for i, word in enumerate([*MARKUP, "plain"], 1)
    ]
    path = tmp_path_factory.mktemp("awkward") / "words.conllu"
    head = ["# newdoc id = $a & <b>$", "# meta::kind = $\\x$"]
    path.write_text("\n".join([*head, *rows, "", ""]), encoding="utf-8")
    return new_corpus(path, preset="boudin2013")
