// One step: its screen or state, what changed, and the rules that apply.
const RULES_DESCRIBED = 3;

const stepBefore = () => (current().action === undefined ? undefined : steps()[at.step - 1]);
// The level that the settled screen belongs to.
const shownLevel = (step) => step.opens ?? step.level;

function showScreen() {
  const [step, before, layers] = [current(), stepBefore(), layersOf(current())];
  const isSettled = at.layer === null;
  const pixels = screens[isSettled ? step.screen : layers[at.layer]];
  // The start of another level is compared with nothing, and nothing on it was clicked.
  const isSameLevel = before && shownLevel(before) === (isSettled ? shownLevel(step) : step.level);
  const earlier = isSameLevel && screens[(isSettled ? undefined : layers[at.layer - 1]) ?? before.screen];
  draw($("screen"), pixels, earlier ? { marked: differing(pixels, earlier), click: step.click } : {});
  $("screen").ariaLabel = `The screen at step ${at.step}. What changed is outlined.`;
  const shown = at.layer ?? layers.length;
  Object.assign($("layer"), { max: layers.length, value: shown, disabled: !layers.length });
  $("animate").disabled = !layers.length;
  $("layer-number").textContent = layers.length
    ? `Layer ${shown} of ${layers.length}`
    : step.layersLeftOut ?? "No animation";
}

function showState(step, before) {
  const logged = step.logged === undefined ? [] : [element("p", "logged quiet", "The line logs ", element("code", "", step.logged))];
  $("state").classList.toggle("inferred", step.inferred === "step");
  if (step.state === undefined) return $("state").replaceChildren(element("p", "quiet", "No state is known here."), ...logged);
  const fields = data.lists[step.state];
  const earlier = new Map((step.opens === undefined && data.lists[before?.state]) || fields);
  const shown = table(["Field", "Value"], fields);
  fields.forEach(([name, value], n) =>
    shown.tBodies[0].rows[n].classList.toggle("changed", earlier.get(name) !== value));
  $("state").replaceChildren(shown, ...logged);
}

function recordedChanges(step) {
  const changes = data.lists[step.changes];
  if (changes?.length) return table([data.hasReader ? "Field" : "In the model", "Before", "After"], changes);
  let why = changes ? "Nothing." : "Unknown: the frame before has no reading.";
  if (step.action === undefined) why = "Nothing yet.";
  if (step.unreadable !== undefined) why = `This frame has no reading: ${step.unreadable}`;
  if (step.opens !== undefined) {
    why = `${step.outcome ? `Level ${step.level} is won` : "The game starts again"}, and level ${step.opens} begins.`;
  }
  return element("p", "quiet", why);
}

function showChanges(step) {
  const hidden = data.lists[step.hidden] ?? [];
  const tables = hidden.length ? [table(["Only in the model", "Before", "After"], hidden)] : [];
  $("changes").replaceChildren(recordedChanges(step), ...tables);
}

function showRules(step) {
  const violated = new Set((step.failures ?? []).map((failure) => failure.rule));
  const listed = [];
  data.rules.forEach((name, number) => {
    const [applies, fails] = [rulesOf(step).includes(number), violated.has(name)];
    const row = ruleRows[number];
    row.classList.toggle("applies", applies);
    row.classList.toggle("violated", fails);
    row.querySelector(".now").textContent = fails ? " (violated now)" : applies ? " (applies now)" : "";
    if (applies || fails) listed.push({ name, fails, rank: fails ? -1 : data.hits[number] });
  });
  // The rule that applies least often says most about this step. The others are only named.
  listed.sort((one, other) => one.rank - other.rank);
  $("applying").textContent = listed.length;
  $("explaining").replaceChildren(...listed.map(({ name, fails }, n) => {
    const link = ruleLink(name, fails ? "bad" : "");
    link.title = ruleRow(name).querySelector(".about").textContent;
    if (fails) link.append(" ✗");
    return n < RULES_DESCRIBED ? element("li", "", link, " ", link.title) : element("li", "named", link);
  }));
}

function showStep() {
  const step = current();
  const parts = [`Step ${at.step} of ${steps().length - 1}`];
  if (data.hasLevels) parts.push(`level ${step.level}`);
  if (step.line !== undefined) parts.push(`${step.inferred === "step" ? "before " : ""}line ${step.line}`);
  $("position").textContent = parts.join(" · ");
  $("action").textContent = step.action ?? "start";
  $("outcome").textContent = { WON: "wins the level", LOST: "loses" }[step.outcome] ?? "";
  $("outcome").className = `badge ${step.outcome === "WON" ? "good" : "bad"}`;
  $("inferred").textContent = { step: "inferred: it has no line", action: "action inferred" }[step.inferred] ?? "";
  const choices = [["Choosing ", step.choices], ["start chooses ", step.opening]].filter(([, made]) => made);
  $("choices").replaceChildren(...choices.flatMap(([label, made]) => [label, element("code", "", made), " "]));
  $("screen").hidden = step.screen === undefined;
  $("state").hidden = step.screen !== undefined;
  if (step.screen === undefined) showState(step, stepBefore());
  else showScreen();
  showChanges(step);
  showRules(step);
  showFailures(step);
}
