// Puts values into words.

export const number = (value) =>
  typeof value === "number" && !Number.isInteger(value)
    ? String(Number(value.toFixed(3)))
    : String(value);

export const point = (coordinates) => `(${coordinates.map(number).join(", ")})`;

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const isActor = (value) => Object.keys(value).length === 1 && Number.isInteger(value.actor);

// As Lua would spell it, with sorted keys.
export function data(value, indent = "") {
  if (typeof value === "string") return JSON.stringify(value);
  if (value === null || typeof value !== "object") return number(value);
  if (isActor(value)) return `#${value.actor}`;
  const inner = `${indent}  `;
  const entries = Object.keys(value)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((key, i) => (key === String(i + 1) ? "" : `${key} = `) + data(value[key], inner));
  if (entries.length === 0) return "{}";
  const line = `{ ${entries.join(", ")} }`;
  return line.length <= 56
    ? line
    : `{\n${entries.map((entry) => `${inner}${entry},\n`).join("")}${indent}}`;
}

export function record({ label, target, x, y, z, value, data: extra }) {
  const axes = [x, y, z].filter((axis) => axis !== undefined);
  const parts = [
    label,
    target && `→ #${target}`,
    axes.length > 0 && `at ${point(axes)}`,
    value !== undefined && `value ${number(value)}`,
    extra !== undefined && data(extra),
  ];
  return parts.filter(Boolean).join(" ");
}
