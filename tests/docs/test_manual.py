"""The manual's examples run, its links lead somewhere, and its references are current."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gowdb.cli import main
from gowdb.store import statements
from scripts.write_reference import pages
from tests.manual import ROOT, STUDY, blocks, new_shell, run_examples

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [page for page in PAGES if blocks(page) and page != STUDY]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(
    page, cli, demo, db, one_parser, tmp_path, monkeypatch, caplog
):
    run_examples(page, new_shell(cli, tmp_path, monkeypatch, caplog), db)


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
