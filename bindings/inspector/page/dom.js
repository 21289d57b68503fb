// Builds elements. Whatever is not an element becomes a text node, so no script's text is ever markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.addEventListener("click", value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const faint = (...children) => html("span", { class: "faint" }, children);

export const heading = (title, note) => html("h3", {}, title, note && faint(note));

export const button = (content, onclick, isPressed) =>
  html("button", { type: "button", onclick, "aria-pressed": isPressed }, content);

export const pairs = (list) =>
  html(
    "div",
    { class: "pairs" },
    list.map(([name, value]) => html("span", {}, faint(name), " ", value)),
  );

// A title that starts with ">" is that of a column of numbers.
export function table(titles, rows) {
  const style = (column) => ({ class: titles[column].startsWith(">") ? "number" : undefined });
  const head = titles.map((title, column) => html("th", style(column), title.replace(/^>/, "")));
  const body = rows.map((row) =>
    html(
      "tr",
      {},
      row.map((cell, column) => html("td", style(column), cell)),
    ),
  );
  return html("table", {}, html("tr", {}, head), body);
}

const shown = new WeakMap();

// Leaves a node alone while its data is the same, so that hovering and selected text last.
export function render(node, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  node.replaceChildren();
  fill(node, {}, [build(data)]);
}

// Each section is [name, data, build].
export function renderSections(parent, sections) {
  const names = sections.map(([name]) => name);
  render(parent, names, () => names.map((name) => html("section", { id: name })));
  for (const [name, data, build] of sections) render(byId(name), data, build);
}
