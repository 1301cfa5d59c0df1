"""Everything that a report holds, within its size, and the account of what it leaves out."""

from dataclasses import dataclass

from tqdm import tqdm

from gowdb import palette
from gowdb.analysis import themes
from gowdb.analysis.lookup import of_lemmas
from gowdb.analysis.reader import Reader
from gowdb.analysis.selection import Selection
from gowdb.analysis.terms import counted
from gowdb.analysis.themes import Themes
from gowdb.errors import NoGraphDataScience
from gowdb.views.report import comparisons, details, listing, overview
from gowdb.views.report.examples import Examples
from gowdb.views.report.fields import Field
from gowdb.views.report.page import Item, size_in_page
from gowdb.views.report.passages import Passages

_BYTES = 14_000_000
"""Of data. With the scripts, the file stays under 15 MB."""
_DETAILED_TOKENS = 3_000_000
_KEYPHRASES = 10


@dataclass(frozen=True)
class Contents:
    """The data that the page reads at once, and each document's by its place in the list."""

    report: Item
    details: dict[int, Item]


def gather(
    reader: Reader, selection: Selection, fields: list[Field], title: str, *, text: bool
) -> Contents:
    """The contents of a report on these documents."""
    with tqdm(desc="Finding themes", disable=None, leave=False, unit=" documents") as progress:
        listed = listing.sample(selection)
        found, lack_of_themes = _themes(reader, selection)
        report = _overview(reader, selection, found, listed, fields, text)
        progress.set_description("Ranking keyphrases")
        phrases = details.best(reader, listed, "phrase", _KEYPHRASES)
        rows = listing.rows(reader, listed, fields, phrases)
        place = {id_: i for i, id_ in enumerate(sorted(rows))}
        report["documents"] = [rows[id_] for id_ in place]

        wanted = listing.first(listed.only(rows), _DETAILED_TOKENS)
        progress.set_description("Drawing documents")
        progress.reset(len(wanted.documents))
        detailed = {}
        for id_, detail in details.within(
            _BYTES - size_in_page(report), reader, wanted, phrases, text=text
        ):
            detailed[place[id_]] = detail
            progress.update()

    counts = len(selection.documents), len(listed.documents), len(rows), len(detailed)
    report |= {
        "title": title,
        "corpus": reader.corpus.name,
        "text": text,
        "fields": [field.name for field in fields],
        "figures": [(len(selection.documents), "document"), (selection.length, "token")],
        "spans": [(f.name, f.span) for f in fields if f.ordered],
        "colours": {"edges": palette.EDGES, "series": palette.THEMES, "grey": palette.GREY},
        "omissions": lack_of_themes
        + _omissions(reader.corpus.documents, *counts)
        + _gaps(selection, fields),
    }
    return Contents(report, detailed)


def _themes(reader: Reader, selection: Selection) -> tuple[Themes, list[str]]:
    """The themes or, on a server that cannot find them, none and the reason."""
    try:
        return themes.find(reader, selection), []
    except NoGraphDataScience:
        reason = "Themes are left out, because the server lacks the Graph Data Science plugin."
        return themes.find(reader, selection.only([])), [reason]


def _overview(
    reader: Reader,
    selection: Selection,
    found: Themes,
    listed: Selection,
    fields: list[Field],
    text: bool,
) -> Item:
    """The parts that are about the documents taken together."""
    drawn, keyphrases = overview.theme_map(found), overview.keyphrases(reader, listed)
    trends = list(comparisons.trends(reader, selection, found, fields))
    contrasts = list(comparisons.contrasts(reader, selection, fields))
    moving = [word for _, trend in trends for word in trend["moving"]]
    if trends:
        lemmas = [each["lemma"] for each in moving + keyphrases]
        terms = overview.uses(found, drawn["words"])
        terms += counted(reader, selection, of_lemmas(reader, lemmas))
        for field, _ in trends:
            comparisons.add_rates(field, drawn["words"] + moving + keyphrases, terms)
    passages = Passages()
    if text:
        examples = Examples(reader, found)
        examples.of_map(drawn["words"], drawn["edges"])
        examples.of_terms(selection, moving, "word")
        examples.of_terms(selection, keyphrases, "phrase")
        for parts, contrast in contrasts:
            for part, group in zip(parts, contrast["groups"], strict=True):
                examples.of_terms(part, group["terms"], "word")
        examples.quote(selection, passages)
    return {
        "map": drawn,
        "keyphrases": keyphrases,
        "trends": [trend for _, trend in trends],
        "contrasts": [contrast for _, contrast in contrasts],
        "passages": passages.all(),
    }


def _omissions(in_corpus: int, chosen: int, ranked: int, listed: int, detailed: int) -> list[str]:
    notes = []
    if chosen < in_corpus:
        notes.append(f"This is about {chosen:,} of the corpus's {in_corpus:,} documents.")
    if listed < chosen:
        notes.append(
            f"To stay small, the report lists a random {listed:,} of the {chosen:,} documents, "
            f"and has the graphs of {detailed:,} of those."
        )
    elif detailed < chosen:
        notes.append(
            f"To stay small, the report has the graphs of a random {detailed:,} of the "
            f"{chosen:,} documents."
        )
    if ranked < chosen:
        notes.append(
            f"The overall keyphrases and their counts are of a random {ranked:,}. "
            "Themes, trends and contrasts are of all."
        )
    return notes


def _gaps(selection: Selection, fields: list[Field]) -> list[str]:
    notes = []
    for field in fields:
        valued = {id_ for group in field.groups.selections for id_ in group.documents}
        if lacking := len(selection.documents) - len(valued):
            notes.append(
                f"Figures by {field.name} leave out the documents without it ({lacking:,})."
            )
    return notes
