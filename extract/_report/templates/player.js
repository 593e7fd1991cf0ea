// Moving through the record: by step, by layer, by mark, and playing.
const MILLISECONDS_A_STEP = 250;
const MILLISECONDS_A_LAYER = 110;
// A long animation runs faster.
const LONGEST_ANIMATION = 2500;
let timer = null;
let isPlaying = false;

const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);
const marksFailures = () => /^(failures|violations|mismatches)/.test($("marked").value);

function isMarked(step) {
  const [kind, name] = $("marked").value.split(":");
  if (kind === "failures") return ownFailures(step).length > 0;
  if (kind === "violations" || kind === "mismatches") return ownFailures(step).some((failure) => failure.rule === name);
  if (kind === "rule") return rulesOf(step).includes(data.rules.indexOf(name));
  if (kind === "inferred") return step.inferred !== undefined;
  if (kind === "choices") return (step.choices ?? step.opening) !== undefined;
  if (kind === "layers") return layersOf(step).length > 0;
  return kind === "ends" ? Boolean(step.outcome) : step.action === undefined;
}

// Every marked step of every recording, as the arguments of `go`.
function marks() {
  return data.recordings.flatMap((one, recording) =>
    one.steps.flatMap((step, n) => (isMarked(step) ? [[n, recording]] : [])));
}

function showMarks() {
  $("previous-mark").disabled = $("next-mark").disabled = !marks().length;
  const canvas = $("timeline");
  Object.assign(canvas, { width: CANVAS_SIDE, height: 24 });
  const pen = canvas.getContext("2d");
  const x = (n) => (n / Math.max(steps().length - 1, 1)) * (CANVAS_SIDE - 4);
  pen.fillStyle = colour("--line");
  steps().forEach((step, n) => {
    if (step.level !== steps()[n - 1]?.level) pen.fillRect(x(n), 0, 4, 24);
  });
  pen.fillStyle = colour(marksFailures() ? "--bad" : "--accent");
  steps().forEach((step, n) => isMarked(step) && pen.fillRect(x(n), 10, 4, 14));
}

function go(step, recording = at.recording) {
  const isNew = recording !== at.recording || !$("level").length;
  at.recording = recording;
  Object.assign(at, { step: Math.max(0, Math.min(step, steps().length - 1)), layer: null });
  if (isNew) {
    const levels = [...new Set(steps().map((one) => one.level))].sort((a, b) => a - b);
    $("level").replaceChildren(...levels.map((level) => new Option(level)));
    $("recording").value = recording;
    $("scrub").max = steps().length - 1;
    showMarks();
  }
  $("scrub").value = at.step;
  $("level").value = current().level;
  $("link").href = addressHere();
  $("notice").hidden = true;
  // While it plays, the notes only grow, so that the page below stays still.
  $("notes").style.minHeight = isPlaying ? `${$("notes").offsetHeight}px` : "";
  showStep();
}

function goToLayer(layer) {
  at.layer = layer < layersOf(current()).length ? Math.max(layer, 0) : null;
  showScreen();
}

// Shows the layers from this one on, and then the settled screen.
function animate(then = () => {}, layer = 0) {
  const count = layersOf(current()).length;
  if (count) goToLayer(layer);
  if (layer >= count) return then();
  timer = setTimeout(animate, Math.min(MILLISECONDS_A_LAYER, LONGEST_ANIMATION / count), then, layer + 1);
}

function pause() {
  clearTimeout(timer);
  isPlaying = false;
  $("toggle").textContent = "Play";
  $("heading").ariaLive = "polite";
}

function playOn() {
  timer = setTimeout(() => {
    go(at.step + 1);
    noteStep();
    animate(at.step === steps().length - 1 || current().failures ? pause : playOn);
  }, MILLISECONDS_A_STEP);
}

function toggle() {
  const wasPlaying = isPlaying;
  pause();
  go(!wasPlaying && at.step === steps().length - 1 ? 0 : at.step);
  if (wasPlaying) return;
  isPlaying = true;
  $("toggle").textContent = "Pause";
  $("heading").ariaLive = "off";
  playOn();
}

function stepBy(count) {
  const from = at.step;
  pause();
  go(from + count);
  if (at.step > from && !matchMedia("(prefers-reduced-motion: reduce)").matches) animate();
}

function pickLayer(layer) {
  if (!layersOf(current()).length) return;
  pause();
  goToLayer(layer);
  $("link").href = addressHere(at.layer);
}

function jump(step, recording) {
  pause();
  go(step, recording);
  noteJump();
}

function jumpToMark(direction) {
  const all = direction > 0 ? marks() : marks().reverse();
  const isAhead = ([step, recording]) => (recording - at.recording || step - at.step) * direction > 0;
  if (all.length) jump(...(all.find(isAhead) ?? all[0]));
}

function onKey(event) {
  const { key, target } = event;
  const isLayer = event.shiftKey || target === $("layer");
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === " " && !event.shiftKey) {
    // Further down the page, Space scrolls as ever.
    if (target.matches("button, summary, select") || $("player").getBoundingClientRect().bottom < 0) return;
    toggle();
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    const count = key === "ArrowLeft" ? -1 : 1;
    if (!isLayer) stepBy(count);
    else if (layersOf(current()).length) pickLayer($("layer").valueAsNumber + count);
    else return;
    // Browsers ration changes of the address, so a key that is held makes one when it is let go.
    if (!event.repeat) noteStep();
  } else {
    return;
  }
  event.preventDefault();
}

function startPlayer() {
  data.recordings.forEach((one, n) => $("recording").add(new Option(one.name, n)));
  $("recording").onchange = () => jump(0, Number($("recording").value));
  $("level").onchange = () => jump(steps().findIndex((step) => step.level === Number($("level").value)));
  $("scrub").oninput = () => { pause(); go($("scrub").valueAsNumber); };
  $("layer").oninput = () => pickLayer($("layer").valueAsNumber);
  $("scrub").onchange = $("layer").onchange = noteStep;
  $("marked").onchange = () => { showMarks(); $("link").href = addressHere(); noteStep(); };
  $("back").onclick = () => { stepBy(-1); noteStep(); };
  $("forward").onclick = () => { stepBy(1); noteStep(); };
  $("animate").onclick = () => { pause(); go(at.step); noteStep(); animate(); };
  $("toggle").onclick = toggle;
  $("previous-mark").onclick = () => jumpToMark(-1);
  $("next-mark").onclick = () => jumpToMark(1);
  addEventListener("keydown", onKey);
  addEventListener("keyup", ({ key }) => /^Arrow(Left|Right)/.test(key) && isStepping && noteStep());
  matchMedia("(prefers-color-scheme: dark)").onchange = showMarks;
  $("player").hidden = false;
}
