// A graph of words in SVG, for the map of themes and for documents alike.

const AREA_PER_WORD = 5200;
const LONGEST_LABEL = 24;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Draw as many words as fit in the holder, and again whenever its width changes.
 * Words come most important first. Edges have two words as `source` and `target`.
 */
function drawGraph(holder, graph) {
  let drawnAt = 0;
  const draw = () => {
    if (!holder.clientWidth || holder.clientWidth === drawnAt) return;
    drawnAt = holder.clientWidth;
    holder.replaceChildren();
    renderGraph(holder, graph, drawnAt);
  };
  holder.watcher?.disconnect();
  holder.watcher = new ResizeObserver(() => requestAnimationFrame(draw));
  holder.watcher.observe(holder);
  draw();
}

function renderGraph(holder, graph, room) {
  const width = Math.min(room, 160 + 45 * graph.words.length);
  const height = Math.max(170, Math.min(560, (graph.words.length * AREA_PER_WORD * 2.6) / width));
  const words = graph.words.slice(0, Math.max(8, (width * height) / AREA_PER_WORD));
  const svg = d3.select(holder).append("svg").attr("width", width).style("margin", "auto")
    .attr("viewBox", [0, 0, width, height]).attr("role", "group")
    .attr("aria-label", `${graph.name}. Arrow keys move between words, and Enter chooses one.`);
  const [regions, lines, labels] = [0, 1, 2].map(() => svg.append("g"));

  const nodes = new Map(words.map((word) => [word, { word, group: word.theme }]));
  let links = graph.edges
    .filter((edge) => nodes.has(edge.source) && nodes.has(edge.target))
    .map((edge) => ({ edge, source: nodes.get(edge.source), target: nodes.get(edge.target) }));
  const labelled = drawWords(labels, [...nodes.values()], graph, width);
  const placed = new Set(layOut([...nodes.values()], links, width, height));
  labelled.filter((node) => !placed.has(node)).remove();
  links = links.filter((link) => placed.has(link.source) && placed.has(link.target));

  const word = labels.selectAll(".word").attr("transform", (n) => `translate(${dot(n)})`);
  const edge = drawEdges(lines, links, graph);
  drawRegions(regions, [...placed], graph);
  respond(svg, word, edge, graph);
  if (placed.size < graph.words.length) {
    const note = `There is room for ${placed.size} of ${graph.words.length} words. ${graph.more}`;
    holder.append(element("p.hint", {}, note));
  }
}

const dot = (node) => [node.x - node.w / 2 + node.radius + 3, node.y];

function drawWords(layer, nodes, graph, width) {
  const most = Math.max(4, d3.max(nodes, (node) => node.word.count));
  const size = d3.scaleSqrt().domain([d3.min(nodes, (node) => node.word.count) - 0.01, most]);
  const shortened = (letters) =>
    letters.slice(0, LONGEST_LABEL).join("") + (letters.length > LONGEST_LABEL ? "…" : "");
  for (const node of nodes) {
    node.radius = 3.5 + 6 * size(node.word.count);
    node.font = 12.5 + (width < 500 ? 4 : 9) * size(node.word.count);
  }
  const word = layer.selectAll("g").data(nodes).enter().append("g").attr("class", "word")
    .attr("role", "button").attr("aria-label", (node) => node.word.text).attr("tabindex", -1);
  const box = word.append("rect").attr("rx", 5);
  word.append("circle").attr("r", (node) => node.radius).attr("fill", (n) => graph.colour(n.word));
  word.append("text").text((node) => shortened([...node.word.text]))
    .attr("x", (node) => node.radius + 3).attr("dy", "0.34em").attr("font-size", (n) => n.font)
    .attr("font-weight", (node) => (node.word.leading ? 700 : 400))
    .each(function (node) {
      const { width, height } = this.getBBox();
      Object.assign(node, { w: width + 2 * node.radius + 10, h: height + 3 });
    });
  box.attr("x", (node) => -node.radius - 3).attr("y", (node) => -node.h / 2)
    .attr("width", (node) => node.w).attr("height", (node) => node.h);
  return word;
}

function drawEdges(layer, links, graph) {
  const most = Math.max(3, d3.max(links, (link) => link.edge.count));
  const thickness = d3.scaleSqrt().domain([0, most]).range([0.6, 3.6]);
  const curve = ({ source, target }) => {
    const [[x1, y1], [x2, y2]] = [dot(source), dot(target)];
    const bend = [(x1 + x2) / 2 + (y2 - y1) / 9, (y1 + y2) / 2 - (x2 - x1) / 9];
    return `M${x1},${y1}Q${bend} ${x2},${y2}`;
  };
  const edge = layer.selectAll("g").data(links).enter().append("g").attr("class", "edge")
    .classed("bridge", ({ source, target }) => source.group !== target.group);
  edge.append("title").text((link) => edgeName(link.edge));
  edge.append("path").attr("class", "reach").attr("d", curve);
  edge.append("path").attr("class", "line").attr("d", curve)
    .attr("stroke-width", (link) => thickness(link.edge.count))
    .attr("stroke", ({ source, target }) =>
      source.group === target.group ? graph.colour(source.word) : report.colours.grey);
  return edge;
}

function drawRegions(layer, nodes, graph) {
  const groups = groupsOf(nodes);
  const corners = ({ x, y, w, h }) =>
    [-1, 1].flatMap((i) => [-1, 1].map((j) => [x + i * (w / 2 - 8), y + j * (h / 2 - 8)]));
  layer.selectAll("path").data(groups.length > 1 ? groups : []).enter().append("path").attr("class", "region")
    .attr("d", (members) => `M${d3.polygonHull(members.flatMap(corners)).join("L")}Z`)
    .attr("fill", (members) => graph.colour(members[0].word))
    .attr("stroke", (members) => graph.colour(members[0].word));
}

/** Pointing shows a word's neighbours. The graph is one tab stop, and arrows move within it. */
function respond(svg, word, edge, graph) {
  const point = (node) => {
    const touches = (link) => link.source === node || link.target === node;
    const near = new Set([node, ...edge.data().filter(touches).flatMap((l) => [l.source, l.target])]);
    svg.classed("pointed", Boolean(node));
    word.classed("near", (other) => near.has(other));
    edge.classed("near", touches);
  };
  const choose = (node) => {
    graph.showWord(node.word);
    word.classed("chosen", (other) => other === node);
  };
  word.attr("tabindex", (_, i) => (i ? -1 : 0))
    .on("mouseenter", (_, node) => point(node))
    .on("mouseleave", () => point(null))
    .on("click", (_, node) => choose(node))
    .on("keydown", (event, node) => {
      const { key } = event;
      if (key === "Enter" || key === " ") choose(node);
      else if (key in ARROWS) {
        const next = nextTowards(node, word.data(), ARROWS[key]);
        word.attr("tabindex", (other) => (other === next ? 0 : -1));
        word.filter((other) => other === next).node().focus();
      } else return;
      event.preventDefault();
    });
  edge.on("click", (_, { edge, source, target }) => {
    graph.showEdge(edge);
    word.classed("chosen", (node) => node === source || node === target);
  });
}

function nextTowards(from, nodes, [dx, dy]) {
  const ahead = (node) => (node.x - from.x) * dx + (node.y - from.y) * dy;
  const aside = (node) => Math.abs((node.x - from.x) * dy + (node.y - from.y) * dx);
  const cost = (node) => ahead(node) + 2 * aside(node);
  return nodes.filter((node) => ahead(node) > 0).sort((a, b) => cost(a) - cost(b))[0] ?? from;
}

const edgeName = (edge) => `${edge.source.text} + ${edge.target.text}`;

/** Edges as they are embedded name their words by position. */
const resolved = (edges, words) =>
  edges.map((edge) => ({ ...edge, source: words[edge.source], target: words[edge.target] }));
