// Use over an ordered field, as one small chart for each theme and term.

/** Where a group lies on the axis, so that a gap in time is a gap on the page. */
function position(label) {
  const [, year, kind, part] = /^(\d{4})-([QW])(\d+)$/.exec(label) ?? [];
  if (kind) return Date.UTC(year, 0, (part - 1) * (kind === "Q" ? 91 : 7));
  return typeof label === "number" ? label : Date.parse(label);
}

/** One series from zero to its own peak, which is written at the top. */
function chart({ labels, values, colour, format, unit }) {
  const [width, top, bottom] = [180, 16, 66];
  const xs = labels.map(position);
  const peak = d3.max(values);
  const scale = linear(d3.extent(xs), [0, width]);
  const x = (_, i) => scale(xs[i]);
  const y = linear([0, peak || 1], [bottom, top]);
  const summary = peak ? `peak ${format(peak)}${unit}, ${labels[values.indexOf(peak)]}` : "not used";
  const svg = d3.create("svg").attr("class", "chart").attr("viewBox", [0, 0, width, bottom + 14])
    .attr("role", "img").attr("aria-label", summary);
  svg.append("path").attr("class", "rule").attr("d", `M0,${bottom}H${width}`);
  svg.append("path").attr("class", "area").attr("fill", colour).attr("d", d3.area().x(x).y0(bottom).y1(y)(values));
  svg.append("path").attr("class", "line").attr("stroke", colour).attr("d", d3.line().x(x).y(y)(values));
  svg.selectAll("circle").data(values.length <= 12 ? values : []).enter().append("circle")
    .attr("cx", x).attr("cy", y).attr("r", 2).attr("fill", colour);
  svg.append("text").attr("y", 10).text(summary);
  svg.append("text").attr("y", bottom + 12).text(labels[0]);
  svg.append("text").attr("y", bottom + 12).attr("x", width).attr("text-anchor", "end").text(labels.at(-1));
  const step = width / values.length;
  svg.selectAll("rect").data(values).enter().append("rect")
    .attr("x", (value, i) => x(value, i) - step / 2).attr("width", step)
    .attr("y", top).attr("height", bottom - top)
    .append("title").text((value, i) => `${labels[i]}: ${format(value)}${unit}`);
  return svg.node();
}

const termChart = (trend, term) =>
  chart({
    labels: trend.labels,
    values: term.rates[report.trends.indexOf(trend)],
    colour: themes[term.theme]?.colour ?? report.colours.series[0],
    format: d3.format(",.0f"),
    unit: " per million",
  });

const termTrends = (term) =>
  report.trends.map((trend) => [element("h3", {}, "By ", isolated(trend.name)), termChart(trend, term)]);

function trendsSection(section) {
  const terms = new Map([...report.keyphrases, ...mapWords].map((term) => [term.text, term]));
  for (const trend of report.trends) {
    const named = (what) => element("h3", {}, `${what}, by `, isolated(trend.name));
    const shares = themes.map((theme, i) =>
      element("div", {},
        element("span.name", { title: theme.label }, isolated(theme.label)),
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
