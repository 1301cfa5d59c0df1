"""The report as its readers use it, in Chromium."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)></script>"
BOXES = """words => words.map(word => {
  const {left, right, top, bottom} = word.getBoundingClientRect();
  return [left, right, top, bottom];
})"""
MIDDLE = """path => {
  const middle = path.getPointAtLength(path.getTotalLength() / 2);
  const {x, y} = middle.matrixTransform(path.getScreenCTM());
  return document.elementFromPoint(x, y)?.parentNode === path.parentNode && [x, y];
}"""


@pytest.fixture(scope="module")
def address(demo, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "demo.html"
    return demo.report(path, by=["date", "bench", "outcome"]).path.as_uri()


@pytest.fixture(autouse=True)
def quiet_and_offline(page, page_log):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    yield
    assert page_log.errors == []
    assert page_log.outside == []
    assert [url for url in requested if not url.endswith(".html")] == []


def open_document(page, name):
    page.get_by_role("searchbox").fill(name)
    page.locator("summary").click()
    return page.locator(".document")


def test_a_word_of_the_map_shows_its_sentences(page, address):
    page.goto(address)
    page.locator("#themes").get_by_role("button", name="battery", exact=True).click()
    expect(page.locator("#panel h2")).to_have_text("battery")
    expect(page.locator("#panel")).to_contain_text("more in phrases, which are counted apart")
    assert {text.lower() for text in page.locator("#panel mark").all_inner_texts()} == {"battery"}
    page.locator("#themes").get_by_role("button", name="lithium battery", exact=True).click()
    expect(page.locator("#panel")).to_contain_text("lithium battery had swollen")
    assert set(page.locator("#panel mark").all_inner_texts()) == {"lithium battery"}
    page.locator("#panel").get_by_role("button", name="phone.txt").first.click()
    expect(page.locator(".document[open] summary b")).to_have_text("phone.txt")


@pytest.mark.parametrize("kind", ["proximity", "dependency", "constituency"])
def test_a_documents_words_and_edges_show_their_sentences(page, address, kind):
    page.goto(address)
    document = open_document(page, "kettle.txt")
    document.get_by_role("button", name=kind).click()
    graph = document.get_by_role("group", name=f"The {kind} graph")
    graph.get_by_role("button", name="kettle", exact=True).click()
    expect(page.locator("#panel mark").first).to_have_text("kettle", ignore_case=True)
    graph.scroll_into_view_if_needed()
    lines = graph.locator(".edge .line").all()
    page.mouse.click(*next(filter(None, (line.evaluate(MIDDLE) for line in lines))))
    expect(page.locator("#panel")).to_contain_text(f"{kind} link")
    expect(page.locator("#panel blockquote").first.locator("mark")).to_have_count(2)


def test_keyphrases_trends_and_contrasts_lead_to_sentences(page, address):
    page.goto(address)
    page.locator("#contrasts").get_by_role("button", name="By outcome").click()
    expect(page.locator("#contrasts h3").first).to_contain_text("fixed")
    expect(page.locator("#trends")).to_contain_text("No word rises or falls")
    for _ in range(2):
        page.locator("#trends").get_by_role("button", name="Add").click()
    for button in ("#keyphrases button", "#trends .multiples button", "#contrasts .bars button"):
        chosen = page.locator(button).nth(1)
        chosen.click()
        expect(page.locator("#panel h2")).to_have_text(chosen.locator("bdi").inner_text())
        expect(page.locator("#panel mark").first).to_be_visible()


def test_search_finds_names_metadata_and_keyphrases(page, address):
    page.goto(address)
    page.get_by_role("searchbox").fill("KITCHEN citric")
    expect(page.locator("summary b")).to_have_text(["coffee-machine.txt", "kettle.txt"])


def test_the_keyboard_reaches_words_and_edges(page, address):
    page.goto(address)
    page.locator("#themes .chip").last.focus()
    page.keyboard.press("Tab")
    visited = []
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
        visited.append(word := page.locator(".word:focus").get_attribute("aria-label"))
    assert len(set(visited)) > 1
    page.keyboard.press("Enter")
    expect(page.locator("#panel h2")).to_have_text(word)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#panel h2")).to_contain_text(" + ")
    page.keyboard.press("Escape")
    expect(page.locator(".word:focus")).to_have_attribute("aria-label", word)


@pytest.mark.parametrize("width", [340, 800, 1400])
def test_labels_fit_and_do_not_overlap(page, address, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(address)
    open_document(page, "kettle.txt").locator(".word").first.click()
    expect(page.locator("#panel mark").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    boxes = page.locator(".word text").evaluate_all(BOXES)
    assert len(boxes) > 40
    assert all(left >= 0 and right <= width and low - top >= 13 for left, right, top, low in boxes)
    for a, b in combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]


def test_one_document_with_markup_in_it(page, new_corpus, tmp_path):
    text = f"The 😀 kettle {MARKUP} boils hard water."
    corpus = new_corpus([{"id": MARKUP, "text": text, "note": MARKUP}])
    page.goto(corpus.report(tmp_path / "a.html", by="note", title=MARKUP).path.as_uri())
    page.locator(".document").get_by_role("button", name="water", exact=True).click()
    expect(page.locator("#panel mark")).to_have_text("water")
    expect(page.locator("summary b")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_without_text_the_panel_says_so(page, demo, tmp_path):
    page.goto(demo.report(tmp_path / "a.html", doc="kettle.txt", text=False).path.as_uri())
    page.locator(".document .word").first.click()
    expect(page.locator("#panel")).to_contain_text("No sentences are in this report.")
