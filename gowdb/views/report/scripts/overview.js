// The corpus as a whole: the map of its themes, and its keyphrases.

const { themes, words: mapWords } = report.map;
const mapEdges = resolved(report.map.edges, mapWords);

/** What the panel shows for a word of the map or a keyphrase. */
function corpusTerm(term) {
  const theme = themes[term.theme];
  return {
    title: term.text,
    facts: [
      usage(term),
      term.in_phrases && `${number(term.in_phrases)} more in phrases, which are counted apart`,
      theme && `theme “${theme.label}”`,
    ],
    extras: [termTrends(term), neighbours(term, mapEdges, showMapEdge)],
    quotes: term.quotes,
  };
}

function showMapEdge(edge) {
  const facts = [`near each other ${counted(edge.count, "time")} in ${counted(edge.documents, "document")}`];
  openPanel({ title: edgeName(edge), facts, quotes: edge.quotes });
}

function themesSection(section) {
  const holder = element("div.graph");
  const draw = (words, more) =>
    drawGraph(holder, {
      name: "Map of themes",
      words,
      more,
      edges: mapEdges,
      colour: (word) => themes[word.theme].colour,
      showWord: (word) => openPanel(corpusTerm(word)),
      showEdge: showMapEdge,
    });
  const all = () => draw(mapWords, "Choose a theme for the rest.");
  const each = themes.map((theme, i) => ({
    content: [
      painted("span.swatch", theme.colour),
      isolated(theme.label),
      element("small", {}, percent(theme.share)),
    ],
    choose: () => draw(mapWords.filter((word) => word.theme === i), "Widen the window for the rest."),
  }));
  if (each.length > 1) section.append(choices("Themes", [{ content: "All", choose: all }, ...each]));
  section.append(holder);
  if (report.map.total > themes.length) {
    section.querySelector(".lead").append(` These are the largest ${themes.length} of ${report.map.total}.`);
  }
  all();
}

function keyphrasesSection(section) {
  section.append(bars(report.keyphrases, {
    value: (phrase) => phrase.score,
    note: (phrase) => counted(phrase.count, "use"),
    show: (phrase) => openPanel(corpusTerm(phrase)),
    colour: report.colours.series[0],
  }));
}
