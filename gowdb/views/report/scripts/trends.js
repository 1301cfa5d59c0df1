// Use over an ordered field, as one small chart for each theme and term.

/** Where a group lies on the axis, so that a gap in time is a gap on the page. */
function position(label) {
  const [, year, kind, part] = /^(\d{4})-([QW])(\d+)$/.exec(label) ?? [];
  if (kind) return Date.UTC(year, 0, (part - 1) * (kind === "Q" ? 91 : 7));
  return Number.isNaN(Number(label)) ? Date.parse(label) : Number(label);
}

/**
 * One series with its interval, from zero to a little over its peak, which is written above it.
 * A thin group is a dot off the line, and stops at the top of the chart.
 */
function chart({ trend, series, colour, format, unit }) {
  const { labels, thin } = trend;
  const { values, low, high, peak } = series;
  const xs = labels.map(position);
  const scale = linear(d3.extent(xs), [0, 100]);
  const top = Math.min(d3.max(high.filter((_, i) => !thin[i])), 1.5 * values[peak] || Infinity);
  const height = linear([0, top || 1], [100, 0]);
  const x = (i) => scale(xs[i]);
  const y = (column) => (i) => Math.max(height(column[i]), 0);
  const groups = d3.range(labels.length);
  const solid = groups.filter((i) => !thin[i]);
  const svg = d3.create("svg").attr("viewBox", [0, 0, 100, 100]).attr("preserveAspectRatio", "none")
    .attr("aria-hidden", true).attr("fill", colour).attr("stroke", colour);
  svg.append("path").attr("class", "area").attr("d", d3.area().x(x).y0(y(low)).y1(y(high))(solid));
  svg.append("path").attr("class", "line").attr("d", d3.line().x(x).y(y(values))(solid));
  for (const i of groups.filter((i) => thin[i] || solid.length === 1)) {
    svg.append("path").attr("class", "range").attr("d", `M${x(i)},${y(low)(i)}V${y(high)(i)}`);
    svg.append("path").attr("class", "dot").attr("d", `M${x(i)},${y(values)(i)}h0`);
  }
  const step = 100 / groups.length;
  const size = (i) => `${counted(trend.documents[i], "document")}, ${counted(trend.tokens[i], "token")}`;
  svg.selectAll("rect").data(groups).enter().append("rect")
    .attr("x", (i) => x(i) - step / 2).attr("width", step).attr("height", 100)
    .append("title").text((i) =>
      `${labels[i]}: ${format(values[i])}${unit} (${format(low[i])} to ${format(high[i])}) in ${size(i)}`);
  const ends = [labels[0], labels.at(-1)].map((label) => element("span", {}, `${label}`));
  const absent = values.some(Boolean) ? "used only in thin groups" : "not used";
  return element("span.chart", {},
    values[peak] ? `peak ${format(values[peak])}${unit}, ${labels[peak]}` : absent,
    svg.node(),
    element("span.ends", {}, ends));
}

/** How much text each group has, as bars. */
function sizesChart({ labels, tokens, documents, thin }) {
  const xs = labels.map(position);
  const scale = linear(d3.extent(xs), [0, 100]);
  const svg = d3.create("svg").attr("viewBox", [0, 0, 100, 100]).attr("preserveAspectRatio", "none")
    .attr("aria-hidden", true).attr("stroke", report.colours.grey);
  svg.selectAll("path").data(tokens).enter().append("path").attr("class", "size")
    .attr("d", (n, i) => `M${scale(xs[i])},100v${-Math.max((100 * n) / d3.max(tokens), 2)}`)
    .append("title").text((n, i) => `${labels[i]}: ${counted(documents[i], "document")}, ${counted(n, "token")}`);
  const ends = [labels[0], labels.at(-1)].map((label) => element("span", {}, `${label}`));
  const few = thin.filter(Boolean).length;
  return element("div", {},
    element("span.chart", {},
      `${d3.extent(tokens).map(number).join(" to ")} tokens${few ? `; ${few} thin` : ""}`,
      svg.node(),
      element("span.ends", {}, ends)));
}

const termChart = (trend, term) =>
  chart({
    trend,
    series: term.rates[report.trends.indexOf(trend)],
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
        chart({ trend, series: trend.shares[i], colour: theme.colour, format: percent, unit: "" })));
    const tile = (term) =>
      element("button", { onclick: () => openPanel(corpusTerm(term)) },
        element("span.name", {}, isolated(term.text)), termChart(trend, term));
    const moving = (direction) => trend.moving.filter((term) => term.direction === direction).map(tile);
    const rows = [
      ["Amount of text", [sizesChart(trend)]],
      ["Share of each theme", shares.length > 1 ? shares : []],
      ["Words that rise most", moving("rising")],
      ["Words that fall most", moving("falling")],
    ];
    for (const [title, charts] of rows.filter(([, charts]) => charts.length)) {
      section.append(named(title), element("div.multiples", {}, charts));
    }
    if (!trend.moving.length) {
      section.append(element("p.hint", {}, "No word rises or falls by more than chance would have it."));
    }
    const tiles = element("div.multiples");
    const names = [...terms.keys()].sort((a, b) => a.localeCompare(b));
    const picker = element("select", {}, names.map((name) => element("option", { value: name }, name)));
    const add = element("button.chip", { onclick: () => tiles.append(tile(terms.get(picker.value))) }, "Add");
    const label = element("label", {}, "Chart another term ", picker);
    section.append(element("div.controls", { hidden: !terms.size }, label, add), tiles);
  }
  section.append(element("p.hint", {},
    "Each chart has its own scale, from zero. The band is a 95% interval. A pale dot is a thin " +
    "group, which has too little text to be a peak."));
}
