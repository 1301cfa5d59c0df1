// The data, and the small pieces that every section is built from. Text only ever becomes text nodes.

const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
const report = embedded("report");
const linear = (domain, range) => d3.scaleLinear().domain(domain).range(range);
const number = d3.format(",");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => d3.format(share && share < 0.01 ? ".1%" : ".0%")(share);

/** `element("p.hint", {onclick}, "text", child)`. Children that are null or false are skipped. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** The user's text, kept from changing the direction of the text around it. */
const isolated = (text) => element("bdi", {}, text);

function painted(selector, colour) {
  const node = element(selector);
  node.style.background = colour;
  return node;
}

/** Buttons of which one is pressed, the first to begin with. Each has content and choose(). */
function choices(name, options) {
  const buttons = options.map(({ content }) => element("button.chip", {}, content));
  const press = (index) => {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === index));
  };
  buttons.forEach((button, i) => {
    button.onclick = () => {
      press(i);
      options[i].choose();
    };
  });
  press(0);
  return element("div.chips", { role: "group", ariaLabel: name }, buttons);
}

/** A ranked list of terms, each with a note and a bar, that show themselves when chosen. */
function bars(terms, { value, note, show, colour, longest = d3.max(terms, value) }) {
  const items = terms.map((term) => {
    const bar = painted("span.bar", colour);
    bar.style.width = `${Math.max(1, (100 * value(term)) / longest || 0)}%`;
    const content = [isolated(term.text), element("small", {}, note(term)), bar];
    return element("li", {}, element("button", { onclick: () => show(term) }, content));
  });
  return element("ol.bars", {}, items);
}
