"""Running the examples of a page of the manual."""

import doctest
import logging
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from gowdb.cli import main

ROOT = Path(__file__).parents[1]
STUDY = ROOT / "docs/study.md"
"""It needs other people's texts, and so is run with the notebooks."""
BLOCK = re.compile(r"(?ms)^```(sh|console|python|pycon|cypher)\n(.*?)^```")
COMMAND = re.compile(r"(?m)^(?:.*<< ?'?(\w+)'?.*\n(?:.*\n)*?\1|.+)$")
"""A line of a script, with its here-document if it has one."""
NO_TABLE = re.compile(r"may be empty|^gowdb topics --(?:merge|rename) ")
NOT_RUN = ("make ", "pip ")
"""Commands that install gowdb or test it, which tests/install and CI run."""


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def new_shell(cli, tmp_path, monkeypatch, caplog):
    """Gives a function that runs a line as a shell would, in a copy of the examples."""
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
        if "format_" in options and not NO_TABLE.search(line):
            assert len(result.stdout.splitlines()) > 1, line
        if file:
            Path(file).write_text(result.stdout, "utf-8")
        return result.stderr if file else result.output

    return run


def run_examples(page, shell, db):
    """Each must run without a warning, and print what the page shows."""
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
