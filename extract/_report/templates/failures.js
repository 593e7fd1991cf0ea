// The cards that say why a step fails.
const MISMATCHES = {
  start: "start does not give the first reading",
  reading: "step does not give the recorded reading",
  outcome: "step does not end the level where the record does",
  exception: "The model raises",
  pixels: "The model does not draw the recorded screen",
  layers: "animate does not give the recorded layers",
};

function panel(title, ...content) {
  return element("div", "", element("h4", "", title), ...content);
}

function screenPanel(title, pixels, marks) {
  const canvas = element("canvas");
  Object.assign(canvas, { role: "img", ariaLabel: `${title}: a screen` });
  draw(canvas, pixels, marks);
  return panel(title, canvas);
}

function screenPanels(expected, recorded) {
  const marked = differing(recorded, expected, data.undrawn);
  return element("div", "panels",
    screenPanel("Expected", expected),
    screenPanel("Recorded", recorded),
    screenPanel("Difference", recorded, { marked, faded: true }));
}

function violationPanels(failure, step) {
  const about = ruleRow(failure.rule).querySelector(".about").textContent;
  const [differences, inputs] = [data.lists[failure.differences], data.lists[failure.inputs]];
  const found = [];
  if (differences.length) found.push(table(["Compared", "Left", "Right"], differences));
  if (inputs.length) found.push(table(["Where", "Is"], inputs));
  if (!found.length) found.push(element("p", "quiet", "See the line below."));
  return element("div", "panels words",
    panel("Expected", element("p", "", about || "That the rule holds.")),
    panel("Recorded", recordedChanges(step)),
    panel("Difference", ...found));
}

function nearestPanel([moves, result, differences], number) {
  const run = moves.flatMap((move, n) => [n ? ", then " : "", element("code", "", ...breakable(move))]);
  const said = element("p", "", ...(run.length ? run : ["The start"]), " gives ", element("code", "", ...breakable(result)));
  const rows = data.lists[differences];
  const tables = rows.length ? [table(["Ruled out by", "Expected", "Recorded"], rows)] : [];
  return panel(number ? "Also near" : "The nearest run", said, ...tables);
}

function numberOf(failure) {
  if (failure.repeats !== undefined) return `The same as on line ${failure.repeats}`;
  const among = (all) => `${(all.indexOf(failure) + 1).toLocaleString("en")} of ${all.length.toLocaleString("en")}`;
  const alike = failures.filter((other) => other.rule === failure.rule);
  const isPart = failure.rule !== undefined && alike.length < failures.length;
  return `Failure ${among(failures)}${isPart ? `, and ${among(alike)} of this rule` : ""}`;
}

function failureCard(failure, step) {
  const isRule = failure.rule !== undefined;
  const mismatch = failure.nearest ? "No run of the model explains this line" : MISMATCHES[failure.kind];
  const title = isRule ? ["The rule ", ruleLink(failure.rule), " does not hold"] : [mismatch];
  const heading = [element("h3", "", ...title), element("span", "number quiet", numberOf(failure))];
  const card = element("div", "failure", element("div", "title", ...heading));
  const differences = data.lists[failure.differences];
  const cause = failure.cause.split(/`([^`]+)`/).map((text, n) => (n % 2 ? element("code", "", ...breakable(text)) : text));
  // For a reading, the title and the table say it all.
  if (isRule || failure.nearest || !differences.length) card.append(element("p", "", ...cause));
  if (failure.expected !== undefined) {
    card.append(screenPanels(screens[failure.expected], screens[failure.recorded]));
  } else if (isRule) {
    card.append(violationPanels(failure, step));
  } else if (failure.nearest) {
    card.append(...failure.nearest.map(nearestPanel));
  } else if (differences.length) {
    card.append(table(["Difference", "Expected", "Recorded"], differences));
  }
  const trace = data.lists[failure.trace].map(([place, source]) => `${place}\n    ${source.trim()}`);
  if (trace.length) card.append(element("pre", "", trace.join("\n")));
  return card;
}

function showFailures(step) {
  $("failures").hidden = !step.failures;
  const where = [`${$("position").textContent} · `, element("code", "", $("action").textContent)];
  const cards = (step.failures ?? []).map((one) => failureCard(one, step));
  $("failures").replaceChildren(element("p", "", ...where), ...cards);
}
