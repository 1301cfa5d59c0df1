// Where the words of a graph go. A node is a box: its centre is x, y and its size w, h.

const PADDING = 10;
const FLATNESS = 2.2; // labels are wide, so the forces act in a space that is squeezed sideways

/** Place nodes, most important first, so that none overlap. Returns those that found room. */
function layOut(nodes, links, width, height) {
  for (const { data, x0, x1, y0, y1 } of territories(nodes, links, width, height)) {
    const own = links.filter((link) => data.includes(link.source) && data.includes(link.target));
    simulate(data, own, (x1 - x0) / FLATNESS, y1 - y0);
    stretch(data, "x", "w", x1 - x0);
    stretch(data, "y", "h", y1 - y0);
    for (let round = 0; round < 80; round++) separate(data, x1 - x0, y1 - y0);
    for (const node of data) Object.assign(node, { x: node.x + x0, y: node.y + y0 });
  }
  const placed = [];
  for (const node of nodes) if (settle(node, placed, width, height)) placed.push(node);
  return placed;
}

const groupsOf = (nodes) => [...d3.group(nodes, (node) => node.group).values()];

/** A rectangle for each group. Groups swap places while that shortens links or evens shapes. */
function territories(nodes, links, width, height) {
  const tile = d3.treemap().size([width, height]).tile(d3.treemapBinary);
  const divide = (groups) =>
    tile(d3.hierarchy(groups, (d) => (d === groups ? groups : null))
      .sum((d) => (d === groups ? 0 : d3.sum(d, (node) => (node.w + 20) * (node.h + 10))))).leaves();
  const cost = (groups) => {
    const cells = new Map(divide(groups).map((cell) => [cell.data[0].group, cell]));
    const length = ({ source, target }) => {
      const [a, b] = [cells.get(source.group), cells.get(target.group)];
      return Math.hypot(a.x0 + a.x1 - b.x0 - b.x1, a.y0 + a.y1 - b.y0 - b.y1) / 2;
    };
    const oddness = ({ x0, x1, y0, y1 }) => Math.log((x1 - x0) / (y1 - y0) / 1.5) ** 2;
    return d3.sum(links, length) + 1200 * d3.sum([...cells.values()], oddness);
  };
  let best = groupsOf(nodes);
  let least = cost(best);
  for (let round = 0; round < 3; round++) {
    for (const [i, j] of d3.cross(d3.range(best.length), d3.range(best.length))) {
      const swapped = Object.assign([...best], { [i]: best[j], [j]: best[i] });
      const paid = i < j ? cost(swapped) : least;
      if (paid < least) [best, least] = [swapped, paid];
    }
  }
  return divide(best);
}

function simulate(nodes, links, width, height) {
  const room = Math.sqrt((width * height) / nodes.length);
  const simulation = d3.forceSimulation(nodes)
    .force("link", d3.forceLink(links).distance(room * 0.7).strength(0.6))
    .force("charge", d3.forceManyBody().strength(-room * room * 0.06))
    .force("collide", d3.forceCollide(room * 0.42))
    .force("x", d3.forceX().strength(0.14 * Math.sqrt(height / width)))
    .force("y", d3.forceY().strength(0.14 * Math.sqrt(width / height)))
    .stop();
  for (let step = 0; step < 240; step++) simulation.tick();
}

function stretch(nodes, axis, size, length) {
  const margin = Math.min(length / 2, d3.mean(nodes, (node) => node[size]) / 2 + PADDING);
  const [least, most] = d3.extent(nodes, (node) => node[axis]);
  const scale = linear([least - 1, most + 1], [margin, length - margin]);
  for (const node of nodes) node[axis] = scale(node[axis]);
}

function separate(nodes, width, height) {
  const within = (value, half, length) => Math.max(half, Math.min(length - half, value));
  nodes.forEach((a, i) => {
    for (const b of nodes.slice(i + 1)) {
      const across = (a.w + b.w) / 2 + 8 - Math.abs(a.x - b.x);
      const down = (a.h + b.h) / 2 + 4 - Math.abs(a.y - b.y);
      if (across <= 0 || down <= 0) continue;
      const [axis, overlap] = across < down ? ["x", across] : ["y", down];
      const push = (a[axis] < b[axis] ? -overlap : overlap) / 2;
      a[axis] += push;
      b[axis] -= push;
    }
    a.x = within(a.x, a.w / 2 + PADDING, width);
    a.y = within(a.y, a.h / 2 + PADDING, height);
  });
}

/** Move a node along a spiral to the nearest free place, if there is one. */
function settle(node, placed, width, height) {
  for (let step = 0; step < 900; step++) {
    const x = node.x + 7 * Math.sqrt(step) * Math.cos(2.4 * step);
    const y = node.y + 4 * Math.sqrt(step) * Math.sin(2.4 * step);
    const inside = 2 * Math.min(x, width - x) >= node.w && 2 * Math.min(y, height - y) >= node.h;
    const meets = (other) =>
      2 * Math.abs(x - other.x) < node.w + other.w && 2 * Math.abs(y - other.y) < node.h + other.h;
    if (inside && !placed.some(meets)) {
      Object.assign(node, { x, y });
      return true;
    }
  }
  return false;
}
