// Use over an ordered field, as one small chart for each theme and term.

/** Where a group lies on the axis, so that a gap in time is a gap on the page. */
function position(label) {
  const [, year, kind, part] = /^(\d{4})-([QW])(\d+)$/.exec(label) ?? [];
  if (kind) return Date.UTC(year, 0, (part - 1) * (kind === "Q" ? 91 : 7));
  return Number.isNaN(Number(label)) ? Date.parse(label) : Number(label);
}

/** One series from zero to its own peak, which is written above it. */
function chart({ labels, values, colour, format, unit }) {
  const xs = labels.map(position);
  const peak = d3.max(values);
  const scale = linear(d3.extent(xs), [0, 100]);
  const x = (_, i) => scale(xs[i]);
  const y = linear([0, peak || 1], [100, 0]);
  const svg = d3.create("svg").attr("viewBox", [0, 0, 100, 100]).attr("preserveAspectRatio", "none")
    .attr("aria-hidden", true).attr("fill", colour).attr("stroke", colour);
  svg.append("path").attr("class", "area").attr("d", d3.area().x(x).y0(100).y1(y)(values));
  svg.append("path").attr("class", "line").attr("d", d3.line().x(x).y(y)(values));
  const step = 100 / values.length;
  svg.selectAll("rect").data(values).enter().append("rect")
    .attr("x", (value, i) => x(value, i) - step / 2).attr("width", step).attr("height", 100)
    .append("title").text((value, i) => `${labels[i]}: ${format(value)}${unit}`);
  const ends = [labels[0], labels.at(-1)].map((label) => element("span", {}, `${label}`));
  return element("span.chart", {},
    peak ? `peak ${format(peak)}${unit}, ${labels[values.indexOf(peak)]}` : "not used",
    svg.node(),
    element("span.ends", {}, ends));
}

const termChart = (trend, term) =>
  chart({
    labels: trend.labels,
    values: term.rates[report.trends.indexOf(trend)],
    colour: themes[term.theme]?.colour ?? report.colours.series[0],
    format: d3.format(",.3~r"),
    unit: "/million",
  });

const termTrends = (term) =>
  report.trends.map((trend) => [element("h3", {}, "By ", isolated(trend.name)), termChart(trend, term)]);

function trendsSection(section) {
  const terms = new Map([...report.keyphrases, ...mapWords].map((term) => [term.text, term]));
  for (const trend of report.trends) {
    const named = (what) => element("h3", {}, `${what}, by `, isolated(trend.name));
    const shares = themes.map((theme, i) =>
      element("div", {},
        element("span.name", {}, isolated(theme.label)),
        chart({ ...trend, values: trend.shares[i], colour: theme.colour, format: percent, unit: "" })));
    const tile = (term) =>
      element("button", { onclick: () => openPanel(corpusTerm(term)) },
        element("span.name", {}, isolated(term.text)), termChart(trend, term));
    const moving = (direction) => trend.moving.filter((term) => term.direction === direction).map(tile);
    const rows = [
      ["Share of each theme", shares.length > 1 ? shares : []],
      ["Words that rise most", moving("rising")],
      ["Words that fall most", moving("falling")],
    ];
    for (const [title, charts] of rows.filter(([, charts]) => charts.length)) {
      section.append(named(title), element("div.multiples", {}, charts));
    }
    const tiles = element("div.multiples");
    const names = [...terms.keys()].sort((a, b) => a.localeCompare(b));
    const picker = element("select", {}, names.map((name) => element("option", { value: name }, name)));
    const add = element("button.chip", { onclick: () => tiles.append(tile(terms.get(picker.value))) }, "Add");
    const label = element("label", {}, "Chart another term ", picker);
    section.append(element("div.controls", { hidden: !terms.size }, label, add), tiles);
  }
  section.append(element("p.hint", {}, "Each chart runs from zero to its own peak."));
}
