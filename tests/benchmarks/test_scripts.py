"""Every benchmark runs, and prints the figures that its tiny input must give."""

import re

import pytest

from tests.benchmarks.conftest import BENCHMARKS


def starting(lines, start):
    return [line for line in lines if line.startswith(start)]


def test_every_script_has_a_test():
    scripts = [path for path in BENCHMARKS.glob("*.py") if "__main__" in path.read_text("utf-8")]
    assert scripts
    assert {f"test_{path.stem}" for path in scripts} <= globals().keys()


def test_converter(run, corpora):
    lines = run("converter.py", corpora, "--treebanks", "tiny")
    assert starting(lines, "| tiny | 1 | 100.0 | 100.0 | 1.000 |")
    assert "correlation 1.000, 100% of path lengths equal, 100% within 1" in lines


def test_counts(run, corpora, home):
    lines = run("counts.py", corpora / "inspec_test.jsonl", "--words", 12, "--home", home)
    assert "inspec_test.jsonl: of 12 words, 0 find fewer, 0 of them under 95%" in lines


def test_fit_ranker(run, corpora):
    lines = run("fit_ranker.py", corpora)
    assert "| documents | exponent | 1.00 | 1.00 |" in lines
    assert len(starting(lines, "| without: ")) == 12
    [fitted] = starting(lines, "| as fitted")
    assert [float(figure) > 0 for figure in re.findall(r"[\d.]+", fitted)] == [True] * 3


def test_keyphrases(run, corpora, home):
    """KeyBERT is left out, since it needs PyTorch."""
    systems = ["gowdb", "semantic", "singlerank", "pytextrank", "yake"]
    lines = run("keyphrases.py", corpora, "--home", home, "--systems", *systems)
    header, *rows = map(str.split, lines[lines.index("F at 10") + 1 :])
    assert header == ["system", "Inspec", "SemEval", "DEFT"]
    assert [row[0] for row in rows] == systems
    assert rows[0][2:] == ["18.2", "18.2"]  # one gold phrase, found: 2 / (10 + 1)
    assert all(float(row[1]) > 0 for row in rows)


def test_papers(run, corpora, home, tmp_path):
    lines = run("papers.py", corpora, "--home", home, "--figure", tmp_path / "curves.png")
    assert "pagerank 32.2 18.2 8.7 18.2 9.9 18.2" in lines
    assert "the paper 11 11 8 10 2 6" in lines
    assert "stem 1 1 1 1 1 1" in lines
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_search(run, corpora, home):
    lines = run("search.py", corpora, "--home", home)
    assert starting(lines, "gowdb 1.000")
    assert starting(lines, "gowdb, hybrid 1.000")
    assert starting(lines, "textbook BM25 1.000")


def test_topics(run, corpora, home):
    lines = run("topics.py", corpora, "--home", home, "--sets", "tickets", "--runs", 1)
    for system in ("gowdb", "gowdb --count", "k-means"):
        assert starting(lines, f"{system} 1.000 3 0.000")
    [peer] = starting(lines, "BERTopic, gowdb encoder")
    assert re.search(r"encoder [01]\.\d+ \d+ [01]\.\d+ [\d.]+$", peer)
    assert starting(lines, "semantic 0.9")


@pytest.mark.parametrize(
    ("part", "row"),
    [
        ("loading", "beside a pytextrank for each core"),
        ("writing", r"write long documents, \d+ tokens"),
        ("commands", "report -o report.html"),
        ("patterns", r".word=.in.. ADJ NOUN, beside the Matcher \(same matches\)"),
        ("centralities", "eigenvector, 1 long documents"),
        ("first-run", "first ingest"),
        ("scale", "keywords --overall, and after two tenths"),
    ],
)
def test_speed(run, corpora, home, part, row):
    lines = run("speed.py", corpora, "--home", home, "--quick", "--only", part)
    assert "what gowdb baseline unit ratio target" in lines
    assert any(re.match(rf"{row} \d+\.\d\d (\d+\.\d\d )?s\b", line) for line in lines), lines
