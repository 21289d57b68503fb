// The panel's sections for the tabs that report on the whole world.
import { faint, heading, html, table } from "./dom.js";

const microseconds = (nanoseconds) => (nanoseconds / 1000).toFixed(1);

const callbackName = ({ role, name, where }) =>
  html("span", { title: where }, faint(role), " ", name);

function profile({ phases, callbacks }) {
  const phaseRows = phases.map((phase) => [
    phase.name,
    microseconds(phase.nanoseconds / Math.max(1, phase.ticks)),
    microseconds(phase.most_nanoseconds),
  ]);
  const callbackRows = callbacks.map(({ nanoseconds = 0, most_budget_used = 0, ...callback }) => [
    callbackName(callback),
    (nanoseconds / 1e6).toFixed(1),
    microseconds(nanoseconds / callback.calls),
    callback.calls,
    callback.faults,
    most_budget_used,
  ]);
  return [
    heading("Phases of the tick"),
    table(["phase", ">µs a tick", ">worst"], phaseRows),
    heading("Callbacks", "the budget is that of the worst call"),
    table(["callback", ">ms", ">µs a call", ">calls", ">faults", ">budget"], callbackRows),
  ];
}

function starvation(pairs) {
  const rows = pairs.map((pair) => [
    pair.behavior,
    pair.winner,
    pair.waits,
    pair.longest_wait,
    pair.expired,
  ]);
  return [
    heading("Starvation", "intents that waited while another behaviour won"),
    rows.length > 0
      ? table(["waited", "while", ">decisions", ">most ticks", ">expired"], rows)
      : faint("None has."),
  ];
}

const entries = (lines) =>
  [...lines]
    .reverse()
    .map(({ tick, text }) =>
      html("div", { class: "entry" }, faint(`tick ${tick}`), html("pre", {}, text)),
    );

function faults({ faulted, lines }) {
  const rows = faulted.map((callback) => [callbackName(callback), callback.where, callback.faults]);
  return [
    heading("Faults", "each is logged once, and counted from then on"),
    rows.length > 0
      ? table(["callback", "where", ">faults"], rows)
      : faint("No script has faulted."),
    entries(lines),
  ];
}

function lastReload(reload) {
  if (!reload) return heading("Last reload", "there has been none");
  const lines = [
    reload.error,
    ...reload.changed_files.map((file) => `changed: ${file}`),
    ...reload.notes,
  ];
  return [
    heading(
      "Last reload",
      `${reload.status} at tick ${reload.tick}; generation ${reload.generation} runs`,
    ),
    html("pre", {}, lines.filter(Boolean).join("\n")),
  ];
}

const log = (lines) => [
  heading("Log", lines.length > 0 ? "the newest first" : "empty"),
  entries(lines),
];

export function reportSections(tab, reports, status) {
  const sections = {
    profile: [["profile", reports.profile, profile]],
    starvation: [["starvation", reports.starvation, starvation]],
    faults: [["faults", { faulted: reports.faulted, lines: reports.faults ?? [] }, faults]],
    log: [
      ["reload", status.reload ?? null, lastReload],
      ["log", reports.messages ?? [], log],
    ],
  };
  return sections[tab];
}
