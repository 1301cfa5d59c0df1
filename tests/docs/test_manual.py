"""The manual's examples run, its links lead somewhere, and its references are current."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from gowdb.cli import main
from scripts.write_reference import pages

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RUNNABLE = ["README.md", "docs/tutorial.md", "docs/cookbook.md", "docs/ranking.md"]
RUNNABLE += ["docs/exploring.md", "docs/comparing.md"]


@pytest.mark.parametrize("page", RUNNABLE)
def test_examples_run_and_give_something(page, cli, db, demo, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: False)
    monkeypatch.setenv("GOWDB_CORPUS", "demo")
    blocks = re.findall(r"```(sh|python|cypher)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, {})
        elif language == "cypher":
            assert len(db.query(code)), code
        else:
            for words in (shlex.split(line, comments=True) for line in code.splitlines()):
                if words[:1] == ["echo"]:
                    Path(words[-1]).write_text(words[1])
                elif words[:1] == ["gowdb"]:
                    result = cli(*words[1 : words.index(">") if ">" in words else None])
                    assert len(result.stdout.splitlines()) > 1 or result.stderr, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_references_are_current():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run: make reference"


def test_the_shell_completes_commands_and_choices():
    def complete(line):
        variables = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        variables["_GOWDB_COMPLETE"] = "bash_complete"
        return CliRunner().invoke(main, prog_name="gowdb", env=variables).stdout.split()

    assert complete("gowdb key") == ["plain,keyphrases", "plain,keywords"]
    assert complete("gowdb keywords --method page") == ["plain,pagerank"]
