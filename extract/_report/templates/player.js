"use strict";
// Text from the data reaches the document only as text nodes.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const ruleRows = [...document.querySelectorAll(".rule")];
const MILLISECONDS_A_STEP = 250;
const CANVAS_SIDE = 960;
const MISMATCHES = {
  start: "start does not give the first reading",
  reading: "step does not give the recorded reading",
  outcome: "step does not end the level where the record does",
  exception: "The model raises",
  pixels: "render does not draw the recorded screen",
};
const at = { recording: 0, step: 0 };
let timer = null;

const steps = () => data.recordings[at.recording].steps;
const rulesOf = (step) => data.lists[step.rules] ?? [];
const pixelsOf = (number) => data.screens[number]?.map((row) => data.rows[row]);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function table(headings, rows) {
  const row = (cells, isHead) =>
    element("tr", "", ...cells.map((text, n) => element(isHead || !n ? "th" : "td", "", text)));
  const body = element("tbody", "", ...rows.map((cells) => row(cells, false)));
  return element("table", "", element("thead", "", row(headings, true)), body);
}

// Drawing

function differing(one, other, ignored = []) {
  const isIgnored = (x, y) =>
    ignored.some(([left, top, w, h]) => left <= x && x < left + w && top <= y && y < top + h);
  return (x, y) => one[y]?.[x] !== undefined && one[y][x] !== other[y]?.[x] && !isIgnored(x, y);
}

// A dark line under a bright one shows on every colour.
function stroke(pen, width, bright) {
  for (const [style, extra] of [["#000", 4], [bright, 0]]) {
    Object.assign(pen, { strokeStyle: style, lineWidth: width + extra, lineCap: "round" });
    pen.stroke();
  }
}

function draw(canvas, pixels, { marked, click, faded } = {}) {
  const [width, height] = [pixels[0]?.length ?? 0, pixels.length];
  const size = Math.max(1, Math.floor(CANVAS_SIDE / Math.max(width, height, 1)));
  Object.assign(canvas, { width: width * size, height: height * size });
  const pen = canvas.getContext("2d");
  pen.beginPath();
  const edge = (x, y, toX, toY) => {
    pen.moveTo(x * size, y * size);
    pen.lineTo(toX * size, toY * size);
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const isMarked = marked?.(x, y);
      pen.globalAlpha = faded && !isMarked ? 0.25 : 1;
      pen.fillStyle = faded && isMarked ? "#f0182c" : data.palette[parseInt(pixels[y][x], 16)];
      pen.fillRect(x * size, y * size, size, size);
      if (!isMarked) continue;
      if (!marked(x, y - 1)) edge(x, y, x + 1, y);
      if (!marked(x, y + 1)) edge(x, y + 1, x + 1, y + 1);
      if (!marked(x - 1, y)) edge(x, y, x, y + 1);
      if (!marked(x + 1, y)) edge(x + 1, y, x + 1, y + 1);
    }
  }
  pen.globalAlpha = 1;
  stroke(pen, 3, faded ? "#f0182c" : "#00ffd5");
  if (!click) return;
  pen.beginPath();
  pen.arc((click[0] + 0.5) * size, (click[1] + 0.5) * size, 48, 0, 2 * Math.PI);
  stroke(pen, 7, "#ff6a2b");
}

function drawTimeline() {
  const canvas = $("timeline");
  Object.assign(canvas, { width: CANVAS_SIDE, height: 24 });
  const pen = canvas.getContext("2d");
  const x = (n) => (n / Math.max(steps().length - 1, 1)) * (CANVAS_SIDE - 4);
  pen.fillStyle = colour("--line");
  steps().forEach((step, n) => {
    if (step.level !== steps()[n - 1]?.level) pen.fillRect(x(n), 0, 4, 24);
  });
  pen.fillStyle = colour($("marked").value === "failures" ? "--bad" : "--accent");
  steps().forEach((step, n) => isMarked(step) && pen.fillRect(x(n), 10, 4, 14));
}

// Showing a step

function showStage(step, before) {
  const pixels = pixelsOf(step.screen);
  $("screen").hidden = !pixels;
  $("state").hidden = Boolean(pixels);
  if (pixels) {
    // After a level is cleared, the screen is another level's: nothing on it was clicked.
    const earlier = before?.level === step.level && pixelsOf(before.screen);
    const marks = earlier ? { marked: differing(pixels, earlier), click: step.click } : {};
    draw($("screen"), pixels, marks);
    $("screen").ariaLabel = `The screen at step ${at.step}. What changed is outlined.`;
  } else if (step.state === undefined) {
    $("state").replaceChildren(element("p", "quiet", "This line has no state."));
  } else {
    const fields = data.lists[step.state];
    const earlier = new Map(data.lists[before?.state] ?? fields);
    const shown = table(["Field", "Value"], fields);
    fields.forEach(([name, value], n) =>
      shown.tBodies[0].rows[n].classList.toggle("changed", earlier.get(name) !== value));
    $("state").replaceChildren(shown);
  }
}

function changesOf(step) {
  const changes = data.lists[step.changes];
  if (changes?.length) return table(["Field", "Before", "After"], changes);
  let why = changes ? "Nothing." : "Unknown: the frame before has no reading.";
  if (step.action === undefined) why = "Nothing yet.";
  if (step.unreadable !== undefined) why = `This frame has no reading: ${step.unreadable}`;
  return element("p", "quiet", why);
}

function showRules(step) {
  const violated = new Set((step.failures ?? []).map((failure) => failure.rule));
  const items = new Map();
  data.rules.forEach((name, number) => {
    const [applies, fails] = [rulesOf(step).includes(number), violated.has(name)];
    const row = ruleRows[number];
    row.classList.toggle("applies", applies);
    row.classList.toggle("violated", fails);
    row.querySelector(".now").textContent = fails ? " (violated now)" : applies ? " (applies now)" : "";
    if (!applies && !fails) return;
    const link = element("a", fails ? "bad" : "", fails ? `${name} ✗` : name);
    link.href = `#${encodeURIComponent(row.id)}`;
    const item = element("li", "", link, " ", row.querySelector(".about").textContent);
    items.set(item, fails ? -1 : data.hits[number]);
  });
  // The rule that applies least often says most about this step.
  const listed = [...items.keys()].sort((one, other) => items.get(one) - items.get(other));
  $("applying").textContent = listed.length;
  $("explaining").replaceChildren(...listed);
}

function panel(title, content) {
  return element("div", "", element("h4", "", title), content);
}

function screenPanel(title, pixels, marks) {
  const canvas = element("canvas");
  Object.assign(canvas, { role: "img", ariaLabel: `${title}: a screen` });
  draw(canvas, pixels, marks);
  return panel(title, canvas);
}

function failureCard(failure, step) {
  const isRule = failure.rule !== undefined;
  const title = isRule ? `The rule ${failure.rule} does not hold` : MISMATCHES[failure.kind];
  const card = element("div", "failure", element("h3", "", title));
  const differences = data.lists[failure.differences];
  const cause = failure.cause.split(/`([^`]+)`/).map((text, n) => (n % 2 ? element("code", "", text) : text));
  // For a reading, the title and the table say it all.
  if (isRule || !differences.length) card.append(element("p", "", ...cause));
  if (failure.expected !== undefined) {
    const [expected, recorded] = [pixelsOf(failure.expected), pixelsOf(step.screen)];
    const marked = differing(recorded, expected, data.undrawn);
    card.append(element("div", "panels",
      screenPanel("Expected", expected),
      screenPanel("Recorded", recorded),
      screenPanel("Difference", recorded, { marked, faded: true })));
  } else if (isRule) {
    const about = ruleRows[data.rules.indexOf(failure.rule)].querySelector(".about").textContent;
    const compared = differences.length
      ? table(["Compared", "Left", "Right"], differences)
      : element("p", "quiet", "See the line below.");
    card.append(element("div", "panels words",
      panel("Expected", element("p", "", about || "That the rule holds.")),
      panel("Recorded", changesOf(step)),
      panel("Difference", compared)));
  } else if (differences.length) {
    card.append(table(["Difference", "Expected", "Recorded"], differences));
  }
  const trace = data.lists[failure.trace].map(([place, source]) => `${place}\n    ${source.trim()}`);
  if (trace.length) card.append(element("pre", "", trace.join("\n")));
  return card;
}

function stepLink() {
  const recording = data.recordings[at.recording].name.toWellFormed();
  return `#${new URLSearchParams({ recording, step: at.step })}`;
}

function show() {
  const step = steps()[at.step];
  const line = step.line === undefined ? "" : ` · line ${step.line}`;
  $("position").textContent = `Step ${at.step} of ${steps().length - 1} · level ${step.level}${line}`;
  $("action").textContent = step.action ?? "start";
  $("outcome").textContent = { WON: "wins the level", LOST: "loses" }[step.outcome] ?? "";
  $("outcome").className = `badge ${step.outcome === "WON" ? "good" : "bad"}`;
  $("scrub").value = at.step;
  $("level").value = step.level;
  $("link").href = stepLink();
  $("changes").replaceChildren(changesOf(step));
  $("failures").hidden = !step.failures;
  const cards = (step.failures ?? []).map((one) => failureCard(one, step));
  const where = [`${$("position").textContent} · `, element("code", "", $("action").textContent)];
  $("failures").replaceChildren(element("p", "", ...where), ...cards);
  showStage(step, step.action === undefined ? undefined : steps()[at.step - 1]);
  showRules(step);
}

// Moving

function go(step, recording = at.recording) {
  const isNew = recording !== at.recording || !$("level").length;
  at.recording = recording;
  at.step = Math.max(0, Math.min(step, steps().length - 1));
  if (isNew) {
    const levels = [...new Set(steps().map((one) => one.level))].sort((a, b) => a - b);
    $("level").replaceChildren(...levels.map((level) => new Option(level)));
    $("recording").value = recording;
    $("scrub").max = steps().length - 1;
    drawTimeline();
  }
  show();
}

function pause() {
  clearInterval(timer);
  timer = null;
  $("toggle").textContent = "Play";
  $("heading").ariaLive = "polite";
}

function visit(step, recording) {
  pause();
  go(step, recording);
}

function toggle() {
  if (timer) return pause();
  if (at.step === steps().length - 1) go(0);
  $("toggle").textContent = "Pause";
  $("heading").ariaLive = "off";
  timer = setInterval(() => {
    go(at.step + 1);
    if (at.step === steps().length - 1 || steps()[at.step].failures) pause();
  }, MILLISECONDS_A_STEP);
}

function isMarked(step) {
  const marked = $("marked").value;
  if (marked === "failures") return Boolean(step.failures);
  return marked === "ends" ? Boolean(step.outcome) : rulesOf(step).includes(Number(marked));
}

// Every marked step of every recording, as the arguments of `visit`.
function marks() {
  return data.recordings.flatMap((one, recording) =>
    one.steps.flatMap((step, n) => (isMarked(step) ? [[n, recording]] : [])));
}

function visitMark(direction) {
  const all = direction > 0 ? marks() : marks().reverse();
  const isAhead = ([step, recording]) => (recording - at.recording || step - at.step) * direction > 0;
  if (all.length) visit(...(all.find(isAhead) ?? all[0]));
}

function marksChanged() {
  $("previous-mark").disabled = $("next-mark").disabled = !marks().length;
  drawTimeline();
}

// Links

function reveal(id) {
  const target = $(id);
  for (let part = target; part; part = part.parentElement) {
    if (part.tagName === "DETAILS") part.open = true;
  }
  target?.scrollIntoView();
}

function follow(hash) {
  const wanted = new URLSearchParams(hash.slice(1));
  const recording = data.recordings.findIndex((one) => one.name.toWellFormed() === wanted.get("recording"));
  if (recording < 0) return reveal([...wanted.keys()][0]);
  visit(parseInt(wanted.get("step"), 10) || 0, recording);
  $("player").scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (key === " ") {
    // Further down the page, Space scrolls as ever.
    if (target.matches("button, summary, select") || $("player").getBoundingClientRect().bottom < 0) return;
    toggle();
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    visit(at.step + (key === "ArrowLeft" ? -1 : 1));
  } else {
    return;
  }
  event.preventDefault();
}

function startPlayer() {
  data.recordings.forEach((one, n) => $("recording").add(new Option(one.name, n)));
  $("recording").onchange = () => visit(0, Number($("recording").value));
  $("level").onchange = () => visit(steps().findIndex((step) => step.level === Number($("level").value)));
  $("marked").onchange = marksChanged;
  $("scrub").oninput = () => visit($("scrub").valueAsNumber);
  $("back").onclick = () => visit(at.step - 1);
  $("forward").onclick = () => visit(at.step + 1);
  $("toggle").onclick = toggle;
  $("previous-mark").onclick = () => visitMark(-1);
  $("next-mark").onclick = () => visitMark(1);
  for (const button of document.querySelectorAll("[data-rule]")) {
    button.onclick = () => {
      $("marked").value = button.dataset.rule;
      marksChanged();
      visit(...marks()[0]);
      $("player").scrollIntoView();
      $("next-mark").focus({ preventScroll: true });
    };
  }
  addEventListener("keydown", onKey);
  matchMedia("(prefers-color-scheme: dark)").onchange = drawTimeline;
  $("player").hidden = false;
  go(...(($("marked").value === "failures" && marks()[0]) || [0, 0]));
  marksChanged();
}

if (data.recordings.length) startPlayer();
addEventListener("hashchange", () => follow(location.hash));
// A click on the link that is already in the address bar changes no hash.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.hash === location.hash) follow(location.hash);
});
follow(location.hash);
