"""The files of `cypher/`, and the statements that `--show-cypher` prints."""

import re
import shlex
from random import Random

import pytest

from gowdb.cli import main
from gowdb.store import statements
from tests.shown import NUMBERED, ONE_STATEMENT, numbered_statements

FILES = {
    path.relative_to(statements.FOLDER).with_suffix("").as_posix(): path.read_text("utf-8")
    for path in statements.FOLDER.rglob("*.cypher")
}


@pytest.fixture
def on_demo(demo, monkeypatch):
    monkeypatch.setenv("GOWDB_CORPUS", "demo")


@pytest.mark.parametrize("command", ONE_STATEMENT)
def test_a_shown_statement_gives_the_commands_table_twice(cli, cli_rows, on_demo, command):
    statement = cli(*shlex.split(command), "--show-cypher").stdout
    assert not statements.parameter_names(statement)
    assert statement.count(";\n") == 1
    expected = [list(row.items()) for row in cli_rows(*shlex.split(command))]
    assert expected
    for _ in range(2):
        assert [list(row.items()) for row in cli_rows("query", statement)] == expected


@pytest.mark.parametrize("command", NUMBERED)
def test_other_answers_are_numbered_statements_that_each_run(cli, cli_rows, on_demo, command):
    script = cli(*shlex.split(command), "--show-cypher").stdout
    assert script.startswith("// This answer cannot be one statement")
    steps = numbered_statements(script)
    assert f"Statement {len(steps)} of {len(steps)}:" in steps[-1]
    assert all(cli_rows("query", step) for step in steps)


def test_numbered_statements_hold_the_commands_figures(cli, cli_rows, on_demo):
    def steps(*command):
        script = cli(*command, "--show-cypher").stdout
        return [cli_rows("query", step) for step in numbered_statements(script)]

    contrast = ("contrast", "--where", "bench=kitchen", "--phrases")
    assert steps(*contrast)[-1] == cli_rows(*contrast)
    ranked, _ = steps("keyphrases", "--overall")
    rows = cli_rows("keyphrases", "--overall")
    assert ranked == [{name: row[name] for name in ranked[0]} for row in rows]
    trend = ("trend", "battery", "--by", "bench")
    groups, counts = steps(*trend)
    assert {row["bench"]: row["count"] for row in cli_rows(*trend)} == {
        group["value"]: sum(c["count"] for c in counts if c["document"] in group["documents"])
        for group in groups
    }


def test_every_command_that_shows_cypher_is_pasted_by_the_tests():
    showing = {
        name
        for name, command in main.commands.items()
        if any(option.name == "show_cypher" for option in command.params)
    }
    assert showing == {command.split()[0] for command in ONE_STATEMENT + NUMBERED}


def test_users_text_stays_text_in_a_shown_statement(db, new_corpus):
    odd = 'a`b \\u0060 "$top" \';\n// é'
    texts = ["Otters eat fresh fish.", "Cats drink milk."]
    corpus = new_corpus([{"id": odd + t, "text": t, "k`ey é": odd + t} for t in texts])
    for ask in (corpus.documents, lambda: corpus.keywords(by="k`ey é")):
        with db.cypher_steps() as steps:
            table = ask()
        assert db.query(steps[0]).to_numpy().tolist() == table.to_numpy().tolist()


def test_any_value_can_be_written_into_a_statement(db):
    random = Random(5)

    def value(depth):
        simple = [
            "".join(random.choices("'\"`\\$/*u0é😀\n\0 ;", k=8)),
            random.randint(-9, 9),
            random.uniform(-1, 1) * 10 ** random.randint(-30, 30),
            random.choice([None, True]),
        ]
        if depth:
            simple += [[value(depth - 1), value(depth - 1)], {"a": value(depth - 1), "é b": 1}]
        return random.choice(simple)

    values = [value(3) for _ in range(300)]
    statement = statements.with_values("RETURN $v AS v // $v\n, '$v' AS text", {"v": values})
    assert db.query(statement).to_dict("records") == [{"v": values, "text": "$v"}]


@pytest.mark.parametrize("name", statements.names())
def test_every_offered_name_runs(cli_rows, on_demo, name):
    assert FILES[name].startswith("// ")
    chosen = ["--doc", "kettle.txt"] if "documents: ['kettle.txt']" in FILES[name] else []
    rows = cli_rows("query", name.rpartition("/")[2], *chosen)
    assert rows or name == "gds/projections"


def test_short_names_are_distinct():
    short = [name.rpartition("/")[2] for name in statements.names()]
    assert len(set(short)) == len(short)


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("scores/")])
def test_a_score_runs_just_as_its_file_is_written(db, demo, name):
    parameters = db.query(f"RETURN {statements.example(name)} AS map")["map"][0]
    assert statements.parameter_names(FILES[name]) == set(parameters)
    table = db.query(FILES[name], parameters)
    assert list(table) == ["document", "term", "score", "factors"]
    assert len(table) > 10


def test_an_included_file_includes_no_other():
    code = "".join(FILES.values())
    included = set(re.findall(r"INCLUDE (\w\S+)", code))
    included |= {name for name in FILES if name.startswith(("scores/", "steps/", "counts/"))}
    assert [name for name in included if "INCLUDE" in FILES[name]] == []


@pytest.mark.parametrize(
    ("formula", "at_least"),
    [
        (r"log\([^\n]*\) AS idf", 7),
        (r"1 - 0\.75[^\n)]* length", 3),
        (r"CASE \$weight WHEN 'none'.*?END AS w", 7),
        (r"(?s)WITH 'gowdb-' \+ randomUUID\(\) AS projection, .*?\) AS graph", 2),
        (r"(?s)\(\$excluded IS NULL.*?CONTAINS phrase\)\)", 7),
    ],
    ids=["IDF", "length", "an edge's value", "the projection", "--exclude"],
)
def test_files_that_repeat_a_formula_have_equal_copies(formula, at_least):
    copies = [copy for text in FILES.values() for copy in re.findall(formula, text)]
    assert len(copies) >= at_least
    assert len(set(copies)) == 1


def test_search_has_the_bm25_of_keywords_but_for_b():
    formula = r"2\.2 \* tf[^\n]* \+ tf\)"
    [for_keywords] = re.findall(formula, FILES["scores/bm25"])
    assert re.findall(formula, FILES["commands/search"]) == [for_keywords.replace("0.5", "0.75")]
