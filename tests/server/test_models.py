"""Models are found, or fetched, without spaCy."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from gowdb.errors import GowdbError, UsageError
from gowdb.parsing import models


def make_model(folder):
    folder.mkdir()
    (folder / "config.cfg").touch()
    (folder / "meta.json").write_text(json.dumps({"lang": "de", "name": "own", "version": "1.2"}))
    return folder


@pytest.fixture
def english_not_installed(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)


def test_the_english_default_is_found_without_spacy():
    code = (
        "import sys; from gowdb.parsing.models import describe, locate; "
        "print(*describe(locate('en', None))[::2], 'spacy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.split() == ["en_core_web_sm", "en", "False"]


def test_an_installed_model_comes_before_a_download(mirror, tmp_path, monkeypatch):
    (make_model(tmp_path / "en_core_web_sm") / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert models.locate("en", None) == "en_core_web_sm"
    assert models.describe("en_core_web_sm") == ("de_own", "1.2", "de")
    assert mirror.requests == []


def test_a_folder_is_located_from_anywhere(tmp_path, monkeypatch):
    make_model(tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    assert Path(models.locate("xx", "mine")) == (tmp_path / "mine").resolve()


@pytest.fixture
def package(mirror, english_not_installed, monkeypatch):
    """Puts a model's package on the mirror, and gives its file name, size and checksum."""
    from rattler import package_streaming

    def serve(name):
        def extract(_, draft):
            (draft / "site-packages" / name).mkdir(parents=True)
            make_model(draft / "site-packages" / name / f"{name}-{models.VERSION}")

        monkeypatch.setattr(package_streaming, "extract", extract)
        file = f"spacy-model-{name}-{models.VERSION}-pyhd8ed1ab_0.conda"
        mirror.files[f"/noarch/{file}"] = content = b"a package"
        return file, len(content), hashlib.sha256(content).hexdigest()

    return serve


def test_a_corrupt_model_is_refused_and_the_next_run_recovers(
    mirror, package, monkeypatch, tmp_path
):
    _, *checks = package("en_core_web_sm")
    with pytest.raises(GowdbError, match="checksum"):
        models.locate("en", None)
    monkeypatch.setitem(models.PINNED, "en_core_web_sm", checks)
    (tmp_path / "cache/models/draft/site-packages/en_core_web_sm").mkdir(parents=True)
    assert models.describe(models.locate("en", None)) == ("de_own", "1.2", "de")
    models.locate("en", "en_core_web_sm")
    assert len(mirror.requests) == 2


def test_another_default_is_fetched_with_the_checksum_of_the_index(mirror, package):
    file, size, sha256 = package("es_core_news_sm")
    record = {"name": "spacy-model-es_core_news_sm", "version": models.VERSION, "subdir": "noarch"}
    record |= {"build": "pyhd8ed1ab_0", "build_number": 0, "size": size, "sha256": sha256}
    mirror.files["/noarch/repodata.json"] = json.dumps({"packages.conda": {file: record}}).encode()
    mirror.faults[f"/noarch/{file}"] = ["corrupt"]
    with pytest.raises(GowdbError, match="checksum"):
        models.locate("es", None)
    assert Path(models.locate("es", None)).name == "es_core_news_sm-3.8.0"
    with pytest.raises(GowdbError, match=r"(?s)does not have it.*spacy download mk_core_news_sm$"):
        models.locate("mk", None)


def test_a_missing_model_comes_with_its_command(mirror):
    with pytest.raises(GowdbError, match=r"-m spacy download mk_core_news_sm$"):
        models.locate("mk", None)


@pytest.mark.parametrize(
    ("language", "model", "message"),
    [
        ("english", None, "no default model for the language 'english'"),
        ("en", "no/such; folder", "neither a folder nor an installed package"),
        ("en", str(Path(__file__).parent), "not a spaCy model"),
    ],
)
def test_wrong_usage(language, model, message):
    with pytest.raises(UsageError, match=message):
        models.locate(language, model)
