"""Neo4j Browser, driven as a user drives it."""

import json
import shlex

import pytest
from playwright.sync_api import expect

import gowdb
from gowdb import server
from gowdb.palette import EDGES
from gowdb.views.browser import queries
from tests.shown import NUMBERED, ONE_STATEMENT, numbered_statements

expect.set_options(timeout=90_000)

SITTINGS = 6
"""The pastes are shared among so many pages, since Browser slows down as results pile up."""


@pytest.fixture
def sign_in(page, page_log, home):
    def visit(link):
        page.goto(link)
        page.get_by_test_id("password").fill(server.status(home).address.password)
        page.get_by_test_id("connect").click()
        expect(page.get_by_role("heading", name="The model")).to_be_in_viewport()

    yield visit
    assert page_log.outside == []


def run(page, button):
    """Click, and give the frame that this adds."""
    frames = page.get_by_test_id("frame")
    before = frames.count()
    button.click()
    expect(frames).to_have_count(before + 1)
    return frames.first


def captions(frame):
    expect(frame.locator("g.node text").first).to_be_visible()
    return {text.strip() for text in frame.locator("g.node").all_text_contents()}


def colours(frame):
    return {path.get_attribute("fill") for path in frame.locator("g.relationship .b-outline").all()}


def test_a_link_draws_lemmas_and_one_kind_of_edge(page, sign_in, demo, cli):
    options = ["--corpus", "demo", "--doc", "kettle.txt", "--graph", "dependency", "--no-open"]
    sign_in(cli("browse", *options).stdout.strip())
    frame = run(page, page.get_by_test_id("editor-Run").first)
    drawn = captions(frame)
    assert len(drawn) == 20
    assert {"kettle", "boil", "limescale"} <= drawn <= set(demo.graph("kettle.txt"))
    assert colours(frame) == {EDGES["dependency"]}
    assert frame.locator("g.relationship").count() <= 40


def test_every_query_of_the_guide_runs_at_a_click(page, sign_in, demo, new_corpus):
    new_corpus({"other": "Another corpus stands beside it."})
    sign_in(demo.browse(doc="kettle.txt").link)
    guide = page.get_by_test_id("frame").filter(has_text="gowdb/guide.html")

    def click(i):
        return run(page, guide.locator("pre.runnable i").nth(i))

    for title, chapter in queries.chapters().items():
        expect(guide.get_by_role("heading", name=title)).to_be_visible()
        for i, query in enumerate(chapter):
            frame = click(i)
            if title == "Rankings":
                best = demo.keywords(doc="kettle.txt", method=query.name)["word"][0]
                expect(frame.get_by_role("row").nth(1)).to_contain_text(f'"{best}"')
            elif query.name == "sentence_parse":
                expect(frame).to_contain_text("(S (NP")
            else:
                assert 3 < len(captions(frame)) <= 40
            if (kind := query.name.removesuffix("_graph")) in EDGES:
                assert colours(frame) == {EDGES[kind]}
        guide.get_by_test_id("nextSlide").first.click()
    for i, expected in [(2, "Nothing changed"), (1, '"blender.txt"'), (0, '["kettle.txt", ')]:
        expect(click(i)).to_contain_text(expected)

    guide.get_by_title("Close").click()
    page.reload()
    expect(page.get_by_role("heading", name="The model")).to_be_in_viewport()


def test_ids_and_long_words_are_shown_in_full(page, sign_in, new_corpus):
    text = "Telecommunications companies have responsibilities."
    ids = ["interview_01.txt", "2024/interview_02.txt"]
    sign_in(new_corpus(dict.fromkeys(ids, text)).browse(doc=ids).link)
    frame = run(page, page.get_by_test_id("editor-Run").first)
    assert {*ids, "telecommunications", "responsibility"} <= captions(frame)


def pasted(page, statement):
    """Paste a statement from the clipboard and run it. Gives its table's heading and rows."""
    page.evaluate("text => navigator.clipboard.writeText(text)", statement)
    page.get_by_test_id("activeEditor").click()
    page.keyboard.press("Control+V")
    expect(page.get_by_test_id("activeEditor")).to_contain_text(";")
    frame = run(page, page.get_by_test_id("editor-Run").first)
    expect(frame).to_contain_text("Started streaming")
    heading, *rows = frame.locator("table tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].slice(1).map(cell => cell.innerText.trim()))"
    )
    return [dict(zip(heading, map(from_cell, row), strict=True)) for row in rows]


def from_cell(text):
    """Browser shows values as JSON, but does not escape the quotation marks in a text."""
    return text[1:-1] if text.startswith('"') else json.loads(text)


@pytest.mark.parametrize("sitting", range(SITTINGS))
def test_shown_cypher_gives_each_commands_table_twice(
    page, sign_in, demo, cli, cli_rows, monkeypatch, sitting
):
    monkeypatch.setenv("GOWDB_CORPUS", "demo")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sign_in(demo.browse().link)
    for command in (ONE_STATEMENT + NUMBERED)[sitting::SITTINGS]:
        arguments = shlex.split(command)
        script = cli(*arguments, "--show-cypher").stdout
        if command in ONE_STATEMENT:
            tables = {script: cli_rows(*arguments)}
        else:
            tables = {step: cli_rows("query", step) for step in numbered_statements(script)}
        assert tables
        for statement, expected in tables.items():
            for _ in range(2):
                rows = pasted(page, statement)
                assert rows == expected, command
                assert list(rows[0]) == list(expected[0]), command


def test_a_link_carries_any_id(page, sign_in, new_corpus):
    id_ = 'Q&A #1: 100% + "é" \\u0022 \\& $top\';\n// <b>'
    corpus = new_corpus({id_: "Otters eat fresh fish.", "plain": "Cats drink milk."})
    sign_in(corpus.browse(doc=id_).link)
    frame = run(page, page.get_by_test_id("editor-Run").first)
    assert captions(frame) == {"otter", "eat", "fresh", "fish"}


def test_the_files_for_another_server_can_be_dropped(page, sign_in, demo, home, tmp_path):
    address = server.status(home).address
    with gowdb.connect(address.uri, password=address.password) as own:
        own.corpus("demo").browse(doc="kettle.txt", sentence=1, folder=tmp_path)
    sign_in(demo.browse().link)

    def drop(name):
        transfer = page.evaluate_handle(
            """([text, name]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([text], name));
                return transfer;
            }""",
            [(tmp_path / name).read_text(encoding="utf-8"), name],
        )
        page.get_by_test_id("main").dispatch_event("drop", {"dataTransfer": transfer})

    drop("style.grass")
    expect(page.get_by_test_id("frameCommand").first).to_have_text(":style")
    drop("picture.cypher")
    page.get_by_text("Paste in editor").dispatch_event("click")
    expect(page.get_by_test_id("activeEditor")).to_contain_text("HAS_TOKEN")
    frame = run(page, page.get_by_test_id("editor-Run").first)
    assert {"electric", "kettle", "switched"} <= captions(frame)
