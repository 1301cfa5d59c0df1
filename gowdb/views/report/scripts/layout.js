// Where the words of a graph go. A node is a box: its centre is x, y and its size w, h.

const FLATNESS = 2.2; // labels are wide, so the forces act in a space that is squeezed sideways

/** Place nodes, most important first, so that none overlap. Returns those that found room. */
function layOut(nodes, links, width, height) {
  simulate(nodes, links, width / FLATNESS, height);
  stretch(nodes, "x", "w", width);
  stretch(nodes, "y", "h", height);
  for (let round = 0; round < 80; round++) separate(nodes, width, height);
  const placed = [];
  for (const node of nodes) if (settle(node, placed, width, height)) placed.push(node);
  return placed;
}

function simulate(nodes, links, width, height) {
  const room = Math.sqrt((width * height) / nodes.length);
  const groups = d3.nest().key((node) => node.group).entries(nodes).map((entry) => entry.values);
  groups.forEach((members, g) => {
    const angle = (2 * Math.PI * g) / groups.length;
    members.forEach((node, i) => {
      node.x = (width / 3) * Math.cos(angle) + 5 * Math.sqrt(i + 1) * Math.cos(2.4 * i);
      node.y = (height / 3) * Math.sin(angle) + 5 * Math.sqrt(i + 1) * Math.sin(2.4 * i);
    });
  });
  const gather = (alpha) => {
    for (const members of groups) {
      const x = d3.mean(members, (node) => node.x);
      const y = d3.mean(members, (node) => node.y);
      for (const node of members) {
        node.vx += (x - node.x) * alpha * 0.45;
        node.vy += (y - node.y) * alpha * 0.45;
      }
    }
  };
  const themed = groups.length > 1;
  const pull = (link) => (link.source.group !== link.target.group ? 0.015 : themed ? 0.2 : 0.7);
  const simulation = d3.forceSimulation(nodes)
    .force("link", d3.forceLink(links).distance(room * 0.7).strength(pull))
    .force("charge", d3.forceManyBody().strength(-room * room * 0.055))
    .force("collide", d3.forceCollide((node) => Math.max(node.w / FLATNESS, node.h) * 0.52))
    .force("x", d3.forceX().strength(0.12 * Math.sqrt(height / width)))
    .force("y", d3.forceY().strength(0.12 * Math.sqrt(width / height)))
    .force("gather", themed ? gather : null)
    .alphaDecay(0.025)
    .stop();
  for (let step = 0; step < 220; step++) simulation.tick();
}

function stretch(nodes, axis, size, length) {
  const margin = Math.min(length / 4, d3.mean(nodes, (node) => node[size]) / 2 + 16);
  const scale = linear(d3.extent(nodes, (node) => node[axis]), [margin, length - margin]);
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
    a.x = within(a.x, a.w / 2 + 12, width);
    a.y = within(a.y, a.h / 2 + 12, height);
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
