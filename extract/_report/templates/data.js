"use strict";
// The scripts are joined into one. Text from the data reaches the document only as text nodes.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const ruleRows = [...document.querySelectorAll(".rule")];

// `layer` is null for the settled screen.
const at = { recording: 0, step: 0, layer: null };
const steps = () => data.recordings[at.recording].steps;
const current = () => steps()[at.step];
const rulesOf = (step) => data.lists[step.rules] ?? [];
const layersOf = (step) => data.lists[step.layers] ?? [];
const ruleRow = (name) => ruleRows[data.rules.indexOf(name)];
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A screen is stored as its height, and the rows in which it differs from the one before it.
const screens = [];
for (const [height, ...changed] of data.screens) {
  const rows = screens.at(-1)?.slice(0, height) ?? [];
  for (let n = 0; n < changed.length; n += 2) rows[changed[n]] = data.rows[changed[n + 1]];
  screens.push(rows);
}

// In the order of the record. A step that only repeats an earlier one's failure is not counted.
const ownFailures = (step) => (step.failures ?? []).filter((failure) => failure.repeats === undefined);
const failures = data.recordings.flatMap((one) => one.steps.flatMap(ownFailures));

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Text that may break after a dot or an underscore, and so need not in mid-word.
const breakable = (text) => text.split(/(?<=[._])(?=[a-zA-Z])/).flatMap((part) => [part, element("wbr")]);

function table(headings, rows) {
  const cell = (isHead) => (text, n) => element(isHead || !n ? "th" : "td", "", ...breakable(text));
  const row = (cells, isHead) => element("tr", "", ...cells.map(cell(isHead)));
  const body = element("tbody", "", ...rows.map((cells) => row(cells, false)));
  const kind = headings.length === 3 ? "sides" : "";
  return element("table", kind, element("thead", "", row(headings, true)), body);
}

function ruleLink(name, className = "") {
  const link = element("a", className, ...breakable(name));
  link.href = `#${encodeURIComponent(ruleRow(name).id)}`;
  return link;
}
