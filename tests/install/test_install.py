"""An installed gowdb works with no checkout in sight."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_loads_ranks_and_reports(source, db, tmp_path):
    db.corpora()  # the server belongs to the tests' own environment, which outlives this one
    uv = (sys.executable, "-m", "uv", "--quiet")
    wanted = f"gowdb @ git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*uv, "build", "--out-dir", tmp_path / "dist", ROOT, cwd=tmp_path)
        [wanted] = tmp_path.glob("dist/*.whl")
    run(*uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(*uv, "pip", "install", "--python", "env", wanted, cwd=tmp_path)

    gowdb, corpus = tmp_path / "env" / SCRIPTS / "gowdb", ("--corpus", source)
    (tmp_path / "a.txt").write_text("The old kettle leaks. We sealed the kettle with new rubber.")
    run(gowdb, "ingest", "a.txt", *corpus, cwd=tmp_path)
    rows = run(gowdb, "keywords", "--method", "pagerank", "--format", "json", *corpus, cwd=tmp_path)
    assert json.loads(rows)[0]["word"] == "kettle"
    run(gowdb, "report", "-o", "a.html", *corpus, cwd=tmp_path)
    run(gowdb, "plot", "graph", "--doc", "a.txt", "-o", "a.png", *corpus, cwd=tmp_path)
    assert "kettle" in (tmp_path / "a.html").read_text("utf-8")
    [package] = tmp_path.glob("env/**/site-packages/gowdb")
    assert all((package / name).exists() for name in ("py.typed", "server/jars.txt", "cypher"))
