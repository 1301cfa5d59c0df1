// The list of documents, and a document's keyphrases and graphs. These are read when it is opened.

const PAGE = 20;
const GRAPHS = {
  proximity: "Words are linked when they stand near each other.",
  dependency: "Words are linked by grammar, as a verb is to its object.",
  constituency: "Words are linked when they share a sentence, and more strongly within a phrase.",
};
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const listed = new Map(report.documents.map((doc, place) => [doc.id, Object.assign(doc, { place })]));
let reveal = null;

/** A document's id, which opens the document if the report lists it. */
function documentLink(id) {
  if (!listed.has(id)) return isolated(id);
  return element("button.link", { onclick: () => reveal(listed.get(id)) }, isolated(id));
}

function documentsSection(section) {
  const orders = [
    ["name", (a, b) => a.place - b.place],
    ["length", (a, b) => b.tokens - a.tokens],
    ...report.fields.map((name, i) => [name, (a, b) => compareValues(a.values[i], b.values[i])]),
  ];
  const hint = `Search names, ${report.fields.length ? "metadata, " : ""}keyphrases`;
  const search = element("input", { type: "search", placeholder: hint, ariaLabel: hint });
  const order = element("select", {}, orders.map(([name]) => element("option", {}, name)));
  const tally = element("span.hint", { role: "status" });
  const list = element("div");
  const more = element("button.chip", {}, "Show more");
  let waiting = [];

  const extend = (count) => {
    const rows = waiting.splice(0, count).map(documentRow);
    list.append(...rows);
    more.hidden = !waiting.length;
    return rows[0]?.firstChild;
  };
  const show = (documents) => {
    waiting = documents;
    tally.textContent = `${number(documents.length)} of ${number(listed.size)}`;
    list.replaceChildren();
    return extend(PAGE);
  };
  search.oninput = order.onchange = () => {
    const wanted = folded(search.value).split(/\s+/);
    const matches = (doc) => {
      doc.searched ??= folded([doc.id, ...doc.values, ...doc.phrases].join("\n"));
      return wanted.every((part) => doc.searched.includes(part));
    };
    show(report.documents.filter(matches).sort(orders[order.selectedIndex][1]));
  };
  more.onclick = () => extend(5 * PAGE).focus();
  reveal = (doc) => {
    search.value = doc.id;
    const summary = show([doc]);
    summary.click();
    panel.classList.remove("open");
    summary.focus({ preventScroll: true });
    section.scrollIntoView();
  };
  const controls = element("div.controls", { hidden: listed.size < 2 },
    search, element("label", {}, "Sort by ", order), tally);
  section.append(controls, list, more);
  const first = show([...report.documents]);
  if (listed.size === 1) first.click();
}

function compareValues(a, b) {
  if (a === null || b === null) return (a === null) - (b === null);
  return typeof a === "number" && typeof b === "number" ? a - b : `${a}`.localeCompare(`${b}`);
}

function documentRow(doc) {
  const values = report.fields.map((name, i) => doc.values[i] !== null &&
    [element("bdi", { title: name }, `${doc.values[i]}`), " · "]);
  const summary = element("summary", {},
    element("span", {},
      element("b", {}, isolated(doc.id)),
      element("span.hint", {}, values, counted(doc.tokens, "token"))),
    element("span.phrases", { dir: "auto" }, doc.phrases.join("\u00a0· ")));
  const row = element("details.document", {}, summary);
  row.ontoggle = () => row.children.length > 1 || documentBody(row, doc);
  return row;
}

function documentBody(row, doc) {
  const detail = embedded(`detail-${doc.place}`);
  if (!detail?.words.length) {
    const why = detail ? "This document has no words to draw." : "Its graphs did not fit in this report.";
    row.append(element("p.hint", {}, why));
    return;
  }
  const { words, passages } = detail;
  const show = (title, fact, quotes, extras) =>
    openPanel({ title, facts: [`${fact} in ${doc.id}`], quotes, passages, extras });
  const holder = element("div.graph");
  const caption = element("p.hint");
  const draw = (kind) => {
    const edges = resolved(detail.edges[kind], words);
    const showEdge = (edge) => show(edgeName(edge), counted(edge.count, `${kind} link`), edge.quotes);
    const ends = edges.flatMap((edge) => [edge.source, edge.target]);
    caption.textContent = `Keywords, in bold, with their strongest links. ${GRAPHS[kind]}`;
    drawGraph(holder, {
      name: `The ${kind} graph`,
      words: [...new Set([...ends, ...words.filter((word) => word.leading)])],
      more: "",
      edges,
      colour: () => report.colours.edges[kind],
      showWord: (word) => show(word.text, usage(word), word.quotes, neighbours(word, edges, showEdge)),
      showEdge,
    });
  };
  const phrases = detail.phrases.map((phrase) =>
    element("button.chip", { onclick: () => show(phrase.text, usage(phrase), phrase.quotes) },
      isolated(phrase.text), element("small", {}, number(phrase.count))));
  const kinds = Object.keys(detail.edges).map((kind) => ({
    content: [painted("span.swatch", report.colours.edges[kind]), kind],
    choose: () => draw(kind),
  }));
  if (phrases.length) row.append(element("h3", {}, "Keyphrases"), element("div.chips", {}, phrases));
  row.append(element("h3", {}, "Graph-of-words"), choices("Kind of graph", kinds), holder, caption);
  kinds[0].choose();
}
