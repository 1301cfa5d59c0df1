// The words that mark off each group of documents.

function contrastsSection(section) {
  const holder = element("div");
  const draw = ({ name, groups, total }) => {
    const cards = groups.map((group, i) => groupCard(name, group, report.colours.series[i]));
    holder.replaceChildren(element("div.multiples.groups", {}, cards));
    if (total > groups.length) {
      holder.append(element("p.hint", {}, `These are the largest ${groups.length} of ${number(total)} groups.`));
    }
  };
  const options = report.contrasts.map((contrast) => ({
    content: ["By ", isolated(contrast.name)],
    choose: () => draw(contrast),
  }));
  section.append(element("div.controls", {}, choices("Field", options)), holder);
  options[0].choose();
}

function groupCard(field, group, colour) {
  const show = (term) =>
    openPanel({
      title: term.text,
      facts: [
        `${counted(term.count, "use")} where ${field} is ${group.label}`,
        `${number(term.other_count)} elsewhere`,
        `G² ${d3.format(",.1f")(term.g2)}`,
        `log ratio ${d3.format(".1f")(term.log_ratio)}`,
      ],
      quotes: term.quotes,
    });
  const note = (term) => `${number(term.count)} to ${number(term.other_count)}`;
  return element("div", {},
    element("h3", {}, isolated(group.label), element("p.hint", {}, counted(group.documents, "document"))),
    group.terms.length
      ? bars(group.terms, { value: (term) => term.g2, note, show, colour })
      : element("p.hint", {}, "No word stands out."));
}
