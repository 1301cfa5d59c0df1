"""The manual's examples run, its links lead somewhere, and its references are current."""

import doctest
import json
import logging
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from gowdb.cli import main
from gowdb.store import statements
from scripts.write_reference import pages

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?ms)^```(sh|console|python|pycon|cypher)\n(.*?)^```")
COMMAND = re.compile(r"(?m)^(?:.*<< ?'?(\w+)'?.*\n(?:.*\n)*?\1|.+)$")
"""A line of a script, with its here-document if it has one."""
NOT_RUN = ("make ", "pip ")
"""Commands that install gowdb or test it, which tests/install and CI run."""


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


@pytest.fixture
def shell(cli, demo, tmp_path, monkeypatch, caplog):
    """Runs a line as a shell would, in a copy of the examples, and gives what it printed."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: False)
    monkeypatch.setenv("GOWDB_CORPUS", "demo")

    def run(line):
        if line.startswith("export "):
            monkeypatch.setenv(*line.split()[1].split("="))
            return ""
        if not line.startswith("gowdb "):
            return subprocess.run(["sh", "-c", line], check=True, capture_output=True).stdout
        words, _, file = line.partition(" > ")
        result = cli(*shlex.split(words, comments=True)[1:])
        assert [r.message for r in caplog.records if r.levelno >= logging.WARNING] == [], line
        options = {option.name for option in main.commands[line.split()[1]].params}
        if "format_" in options and "may be empty" not in line:
            assert len(result.stdout.splitlines()) > 1, line
        if file:
            Path(file).write_text(result.stdout, "utf-8")
        return result.stderr if file else result.output

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_examples_run_without_a_warning_and_print_what_is_shown(page, shell, db, one_parser):
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(examples).failed == 0
        elif language == "cypher":
            assert len(db.query(code)), code
        elif language == "console":
            for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", code):
                pattern = ".*".join(map(re.escape, shown.strip().split("…")))
                printed = shell(line) or ""
                assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"{line}\n{printed}"
        else:
            for found in COMMAND.finditer(code):
                if not found[0].startswith(NOT_RUN):
                    shell(found[0])


def test_a_word_score_is_added_as_the_manual_shows(demo, tmp_path):
    guide = (ROOT / "docs/contributing.md").read_text("utf-8").partition("## Adding a word")[2]
    cypher, line = re.findall(r"(?s)```text\n(.*?)```", guide)[:2]
    shutil.copytree(statements.FOLDER, tmp_path / "cypher")
    (tmp_path / "cypher/scores/frequency.cypher").write_text(cypher, "utf-8")
    shutil.copytree(ROOT / "gowdb", tmp_path / "gowdb", ignore=shutil.ignore_patterns("*.pyc"))
    methods = tmp_path / "gowdb/analysis/methods.py"
    methods.write_text(methods.read_text("utf-8").replace("METHODS = {", f"METHODS = {{{line}"))
    command = "-m gowdb keywords --corpus demo --doc kettle.txt --method frequency --format json"
    printed = subprocess.check_output([sys.executable, *command.split()], cwd=tmp_path)
    best, tokens = json.loads(printed)[0], demo.documents(doc="kettle.txt")["tokens"][0]
    assert best["score"] == pytest.approx(best["count"] / tokens)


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
