import pickle
import random
import re
import shutil
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import benepar
import nltk
import pytest

from gowdb.errors import GowdbError, UsageError
from gowdb.parsing.constituency import check_benepar, load_benepar
from gowdb.text.model import Sentence
from gowdb.text.trees import from_brackets, to_brackets


def sentence(forms, glued=(".", "!")):
    text, starts = "", []
    for form in forms:
        text += " " if text and form not in glued else ""
        starts.append(len(text))
        text += form
    size = len(forms)
    return Sentence(
        text, starts, forms, forms, ["X"] * size, ["NN"] * size, [-1] * size, [""] * size
    )


def test_a_model_gives_back_the_trees_it_was_taught(model, taught):
    trees = load_benepar(str(model))([sentence(words) for words, _ in taught])
    assert trees == [spans for _, spans in taught]


def test_trees_are_plain_data_and_the_tags_stay(model, taught):
    given = sentence(taught[0][0])
    [tree] = load_benepar(str(model))([given])
    assert b"numpy" not in pickle.dumps(tree)
    assert given == sentence(taught[0][0])


@pytest.mark.parametrize(
    "forms", [["the"] * 299, ["xqzjvkxqzjvk"] * 100], ids=["words", "subwords"]
)
def test_a_sentence_that_is_too_long_spoils_no_other(model, taught, forms, capfd):
    words, spans = taught[0]
    parse = load_benepar(str(model))
    assert parse([sentence(forms), sentence(words)]) == [None, spans]
    assert parse([sentence(forms)]) == [None]
    assert capfd.readouterr().err == ""


def test_any_tokens_get_a_tree(model):
    odd = ["\u200b", "\ufeff", "\xad", "\x00", "\u0301", "\ufe0f", "\ufffd", "\u2581", "\u3164"]
    odd += ["a\u200b", "e\u0301", "10 000", "🙂", "漢字", "“", "—", "…", "(", "</s>", "[SEP]", "."]
    rng = random.Random(0)
    sentences = [sentence([form]) for form in odd] + [
        sentence(rng.choices([*odd, "cats", "a"], k=rng.randint(2, 6)), rng.sample(odd, 12))
        for _ in range(400)
    ]
    for given, tree in zip(sentences, load_benepar(str(model))(sentences), strict=True):
        assert tree[0][:2] == (0, len(given.forms))
        assert from_brackets(to_brackets(tree, ["w"] * len(given.forms))) == tree


def test_a_folder_is_recorded_by_its_absolute_path(model, monkeypatch):
    monkeypatch.chdir(model.parent)
    assert check_benepar("en", model.name) == str(model)


def test_a_downloaded_model_is_found_by_its_language(model, taught, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(GowdbError, match=r"benepar\.download\('benepar_fr2'\)"):
        check_benepar("fr", None)
    shutil.copytree(model, tmp_path / "models" / "benepar_fr2")
    assert check_benepar("fr", None) == "benepar_fr2"
    assert load_benepar("benepar_fr2")([sentence(taught[0][0])]) == [taught[0][1]]


def test_a_language_without_a_model_is_refused():
    with pytest.raises(UsageError, match="no model for the language 'it'"):
        check_benepar("it", None)


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(GowdbError, match="There is no folder"):
        check_benepar("en", str(tmp_path / "absent"))
    with pytest.raises(GowdbError, match=r"it has no benepar_model\.bin"):
        check_benepar("en", str(tmp_path))


@pytest.mark.parametrize("kept", [0, 5000])
def test_a_download_that_was_cut_short_is_explained(model, tmp_path, kept):
    weights = shutil.copytree(model, tmp_path / "cut") / "benepar_model.bin"
    weights.write_bytes(weights.read_bytes()[:kept])
    with pytest.raises(GowdbError, match="download it again"):
        load_benepar(str(weights.parent))


def test_the_check_does_not_import_torch(model):
    code = (
        "import sys; from gowdb.parsing.constituency import check_benepar;"
        "check_benepar('en', sys.argv[1]); print({'torch', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, model], text=True) == "set()\n"


@pytest.fixture
def proxy(monkeypatch):
    """The requests to a proxy on loopback, which forwards none. No other host can be looked up."""
    requests = []

    class Proxy(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            requests.append(self.path)
            self.send_error(502)

    def only_loopback(host, *arguments, look_up=socket.getaddrinfo, **keywords):
        if host != "127.0.0.1":
            raise socket.gaierror(host)
        return look_up(host, *arguments, **keywords)

    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "")
        Thread(target=server.serve_forever, daemon=True).start()
        yield requests
        server.shutdown()


def test_the_advice_for_a_proxy_lets_the_download_reach_it(proxy, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(GowdbError, match="through a proxy") as error:
        check_benepar("en", None)
    monkeypatch.setenv(*re.search(r"variable (\w+)=(\w+)", str(error.value)).groups())
    assert not benepar.download("benepar_en3", tmp_path, quiet=True)
    assert len(proxy) == 1
