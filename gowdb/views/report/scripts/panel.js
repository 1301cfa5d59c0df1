// The panel that shows what was chosen: its figures, its neighbours and its sentences.

const panel = document.getElementById("panel");
let opener = null;

/** `quotes` are [passage, start, end, ...] with a place in `passages`, which are [text, document]. */
function fillPanel({ title, facts, extras = [], quotes = [], passages = report.passages }) {
  const sentences = quotes.map(([place, ...marks]) => quotation(passages[place], marks));
  const absence = report.text ? "No sentence of this one is" : "No sentences are";
  const content = element("div", {},
    element("button.close", { onclick: closePanel }, "Close"),
    element("h2", {}, isolated(title)),
    element("p.hint", {}, facts.filter(Boolean).join(" · ")),
    element("div.extras", {}, extras),
    element("h3", {}, quotes.length ? "Examples" : `${absence} in this report.`),
    sentences);
  panel.replaceChildren(content);
  panel.scrollTop = 0;
}

/** Fill the panel at the reader's request. Focus follows a key press, and Escape takes it back. */
function openPanel(subject) {
  const focused = document.activeElement;
  const byKeyboard = focused.matches(":focus-visible") || panel.contains(focused);
  if (!panel.contains(focused)) opener = focused;
  d3.selectAll(".word.chosen").classed("chosen", false);
  fillPanel(subject);
  panel.classList.add("open");
  if (byKeyboard) panel.focus({ preventScroll: true });
  document.getElementById("announcer").textContent = `Showing ${subject.title}`;
}

function closePanel() {
  panel.classList.remove("open");
  opener?.focus({ preventScroll: true });
}

function quotation([text, id], marks) {
  const letters = [...text]; // marks count code points, as Python does
  const pieces = d3.pairs([0, ...marks, letters.length], (a, b) => letters.slice(a, b).join(""));
  const marked = pieces.map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece));
  return element("figure.quote", {},
    element("blockquote", { dir: "auto" }, marked),
    id && element("figcaption", {}, documentLink(id)));
}

/** A word's edges as buttons, which is how a keyboard or a finger reaches them. */
function neighbours(word, edges, showEdge) {
  const own = edges.filter((edge) => edge.source === word || edge.target === word);
  const buttons = own.sort((a, b) => b.count - a.count).map((edge) =>
    element("button.chip", { onclick: () => showEdge(edge) },
      isolated((edge.source === word ? edge.target : edge.source).text),
      element("small", {}, number(edge.count))));
  return own.length ? [element("h3", {}, "Linked with"), element("div.chips", {}, buttons)] : [];
}

const usage = (term) =>
  counted(term.count, "use") + (term.documents ? ` in ${counted(term.documents, "document")}` : "");

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && panel.classList.contains("open")) closePanel();
});
