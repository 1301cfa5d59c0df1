"""What a report holds, read back from the file that was written."""

import json
import re

import pytest
from lxml import html

from gowdb.errors import GowdbError, UsageError
from gowdb.views.report import gathering, listing

MARKUP = "</script><script>alert(1)</script><!-- <b>"


def embedded(path):
    """The report's data, and each document's details by id."""
    scripts = html.parse(path).xpath("//script[@type='application/json']")
    values = {script.get("id"): json.loads(script.text) for script in scripts}
    report = values.pop("report")
    ids = [row["id"] for row in report["documents"]]
    return report, {ids[int(name.split("-")[1])]: detail for name, detail in values.items()}


def marked(quote, passages):
    text = passages[quote[0]][0]
    return [text[start:end] for start, end in zip(quote[1::2], quote[2::2], strict=True)]


@pytest.fixture(scope="module")
def written(demo, tmp_path_factory):
    return demo.report(tmp_path_factory.mktemp("report") / "demo.html", by=["date", "bench"])


@pytest.fixture(scope="module")
def report(written):
    return embedded(written.path)[0]


@pytest.fixture(scope="module")
def details(written):
    return embedded(written.path)[1]


def test_keyphrases_and_themes_are_those_of_the_commands(demo, report, details):
    overall = demo.keyphrases(overall=True, top=30)
    assert [phrase["text"] for phrase in report["keyphrases"]] == list(overall["phrase"])
    for id_, table in demo.keyphrases().groupby("document"):
        assert [phrase["text"] for phrase in details[id_]["phrases"]] == list(table["phrase"])
    themes = demo.theme_map().themes.head(10)
    assert [theme["label"] for theme in report["map"]["themes"]] == list(themes["label"])
    assert [t["share"] for t in report["map"]["themes"]] == pytest.approx(list(themes["share"]))


def test_trends_and_contrasts_are_those_of_the_commands(demo, report):
    [trend], [contrast] = report["trends"], report["contrasts"]
    bike = next(word for word in report["map"]["words"] if word["text"] == "bike")
    expected = demo.trend("[bike]", by="date:quarter")
    assert trend["name"] == "date (quarter)"
    assert trend["labels"] == list(expected["date"])
    for name, column in {"values": "per_million", "low": "low", "high": "high"}.items():
        assert bike["rates"][0][name] == pytest.approx(list(expected[column]), abs=0.06)
    assert bike["rates"][0]["peak"] == expected["per_million"][~expected["thin"]].idxmax()
    assert trend["tokens"] == list(expected["tokens"])
    assert trend["documents"] == list(expected["group_documents"])
    assert {len(shares["values"]) for shares in trend["shares"]} == {len(trend["labels"])}
    table = demo.contrast(by="bench", top=8)
    assert {g["label"]: [t["text"] for t in g["terms"]] for g in contrast["groups"]} == {
        bench: list(rows["term"]) for bench, rows in table.groupby("bench")
    }


def test_the_map_keeps_a_phrase_apart_from_its_words(demo, report):
    words = {word["text"]: word for word in report["map"]["words"]}
    word, phrase = words["battery"], words["lithium battery"]
    assert word["in_phrases"] == phrase["count"] == len(demo.concordance("lithium battery"))
    assert word["count"] + word["in_phrases"] == len(demo.concordance("battery"))
    for each in (word, phrase):
        rates = zip(each["rates"][0]["values"], report["trends"][0]["tokens"], strict=True)
        assert round(sum(rate * tokens for rate, tokens in rates) / 1e6) == each["count"]
    assert {marked(q, report["passages"])[0] for q in phrase["quotes"]} == {"lithium battery"}
    place = report["map"]["words"].index(word)
    edges = [e for e in report["map"]["edges"] if place in (e["source"], e["target"])]
    for passage, *marks in word["quotes"] + [quote for edge in edges for quote in edge["quotes"]]:
        assert not any(
            report["passages"][passage][0][:at].endswith("lithium ") for at in marks[::2]
        )


@pytest.mark.parametrize("kind", ["proximity", "dependency", "constituency"])
def test_a_documents_edges_are_stored_and_their_examples_are_in_the_concordance(
    demo, details, kind
):
    detail, graph = details["kettle.txt"], demo.graph("kettle.txt", kind)
    lemmas = {text: lemma for lemma, text in graph.nodes(data="text")}
    assert len(detail["edges"][kind]) > 10
    for edge in detail["edges"][kind]:
        a, b = (lemmas[detail["words"][edge[end]]["text"]] for end in ("source", "target"))
        assert edge["count"] == graph.edges[a, b]["count"]
        lines = demo.concordance(f"[{a}]", with_=f"[{b}]", graph=kind, doc="kettle.txt")
        assert edge["quotes"]
        for place, start, _, _, end in edge["quotes"]:
            assert detail["passages"][place][0][start:end] in list(lines["match"])


def test_everything_that_can_be_clicked_has_a_sentence_with_its_words_marked(demo, report, details):
    terms = [term for g in report["contrasts"][0]["groups"] for term in g["terms"]]
    terms += report["map"]["words"] + report["keyphrases"] + report["trends"][0]["moving"]
    parts = [(terms, report["passages"])]
    parts += [(d["words"] + d["phrases"], d["passages"]) for d in details.values()]
    for subjects, passages in parts:
        for subject in subjects:
            found = [marked(quote, passages)[0].lower() for quote in subject["quotes"]]
            assert found, subject
            if subject["count"] == 1 and subject["text"].lower() not in found:
                assert found[0] in set(demo.concordance(subject["text"])["match"].str.lower())
    words = report["map"]["words"]
    for edge in report["map"]["edges"]:
        initials = sorted(words[edge[end]]["text"][0].lower() for end in ("source", "target"))
        assert edge["quotes"]
        for quote in edge["quotes"]:
            assert sorted(w[0].lower() for w in marked(quote, report["passages"])) == initials


def test_only_the_named_metadata_and_no_source(demo, written, report):
    page = written.path.read_text("utf-8")
    assert report["fields"] == written.fields == ["date", "bench"]
    assert report["documents"][0]["values"] == ["2024-05-11", "kitchen"]
    assert "outcome" not in page
    assert "examples/repairs" not in page
    with pytest.raises(UsageError, match="never its source"):
        demo.report(written.path, by="source")


def test_the_command_says_how_much_text_it_embeds(cli, demo, tmp_path):
    path = tmp_path / "kettle.html"
    result = cli("report", "--corpus", "demo", "--doc", "kettle.txt", "-o", path)
    report, details = embedded(path)
    texts = {passage[0] for passage in report["passages"] + details["kettle.txt"]["passages"]}
    assert f"{len(texts)} passages" in result.stderr
    assert f"({sum(map(len, texts)):,} characters of text) and no metadata" in result.stderr
    assert "1 of the corpus's 24 documents" in result.stderr
    assert "2024-01-13" not in path.read_text("utf-8")


def test_no_text_embeds_no_sentence(cli, demo, report, tmp_path):
    path = tmp_path / "bare.html"
    result = cli("report", "--corpus", "demo", "--by", "bench", "--no-text", "-o", path)
    page = path.read_text("utf-8")
    assert "no sentences" in result.stderr
    assert [text for text, _ in report["passages"] if text in page] == []
    bare, details = embedded(path)
    assert bare["map"]["words"]
    assert len(details) == 24
    assert not any(part["passages"] for part in (bare, *details.values()))


def test_what_does_not_fit_is_left_out_and_said(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "_DOCUMENTS", 12)
    monkeypatch.setattr(gathering, "_BYTES", 40_000)
    written = demo.report(tmp_path / "small.html", text=False)
    report, details = embedded(written.path)
    assert len(report["documents"]) == 12
    assert 0 < len(details) < 12
    data = re.findall(r'<script type="application/json".*\n', written.path.read_text("utf-8"))
    assert len("".join(data).encode()) < 41_000
    said = f"lists a random 12 of the 24 documents, and has the graphs of {len(details)} of those"
    assert said in str(written)
    assert said in html.parse(written.path).getroot().get_element_by_id("omissions").text


def test_text_stays_text(new_corpus, tmp_path):
    rows = [{"id": MARKUP, "text": f"The kettle {MARKUP} boils water.", MARKUP: MARKUP}]
    path = new_corpus(rows).report(tmp_path / "a.html", by=MARKUP, title=MARKUP).path
    tree = html.parse(path)
    assert tree.findtext(".//h1") == MARKUP
    assert len(tree.xpath("//script[not(@type)]")) == 2
    assert embedded(path)[0]["documents"][0]["values"] == [MARKUP]
    assert "<script>alert" not in path.read_text("utf-8")


def test_a_failure_leaves_the_old_file(demo, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "old.html"
    path.write_text("old")
    monkeypatch.setattr(listing, "sample", interrupt)
    with pytest.raises(KeyboardInterrupt):
        demo.report(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.html", "old")]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("notes.txt", {}, "like notes.html"),
        ("missing/a.html", {}, "Cannot write in"),
        ("a.html", {"where": "minutes>9999"}, "no document"),
        ("a.html", {"by": "bnch"}, "Did you mean 'bench'"),
    ],
)
def test_refusals(demo, tmp_path, name, options, message):
    with pytest.raises(GowdbError, match=message):
        demo.report(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
