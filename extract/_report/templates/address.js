// The address follows the player. A jump is an entry in the history, and so is a stretch of steps.
let isStepping = false;
const PLAYER_KEYS = ["recording", "step", "layer", "mark"];

function addressHere(layer = null) {
  const recording = data.recordings[at.recording].name.toWellFormed();
  const address = new URLSearchParams({ recording, step: at.step });
  if (layer !== null) address.set("layer", layer);
  if ($("marked").selectedIndex > 0) address.set("mark", $("marked").value);
  return `#${address}`;
}

function note(isNewEntry) {
  const address = $("link").hash;
  if (address === location.hash) return false;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Safari throws when the address changes too often. The next change makes up for it.
  }
  return true;
}

function noteStep() {
  if (note(!isStepping)) isStepping = true;
}

function noteJump() {
  note(true);
  isStepping = false;
}

const whole = (text, most) => (/^\d+$/.test(text) && text <= most ? Number(text) : null);

// Goes where an address says. Gives what it names that the page does not have, if anything.
function goToAddress(wanted) {
  const strange = [...wanted.keys()].filter((key) => !PLAYER_KEYS.includes(key));
  const faults = strange.map((key) => `This page has nothing called “${key}”.`);
  const offered = [...$("marked").options].map((option) => option.value);
  const mark = wanted.get("mark") ?? offered[0];
  if (!offered.includes(mark)) faults.push(`This page has no mark “${mark}”.`);
  $("marked").selectedIndex = Math.max(offered.indexOf(mark), 0);
  pause();
  const opening = ((wanted.has("mark") || marksFailures()) && marks()[0]) || [0, 0];
  const names = data.recordings.map((one) => one.name.toWellFormed());
  const name = wanted.get("recording") ?? (wanted.has("step") ? names[0] : null);
  if (names.includes(name)) {
    const last = data.recordings[names.indexOf(name)].steps.length - 1;
    const step = whole(wanted.get("step") ?? "0", last);
    if (step === null) faults.push(`${name} has steps 0 to ${last}, and no step “${wanted.get("step")}”.`);
    go(step ?? 0, names.indexOf(name));
  } else {
    if (name !== null) faults.push(`This page has no recording “${name}”.`);
    go(...opening);
  }
  showMarks();
  if (wanted.has("layer") && !faults.length) {
    const layer = whole(wanted.get("layer"), layersOf(current()).length);
    if (layer === null) faults.push(`This step has no layer “${wanted.get("layer")}”.`);
    else pickLayer(layer);
  }
  return faults;
}

function reveal(id) {
  const target = $(id);
  for (let part = target; part; part = part.parentElement) {
    if (part.tagName === "DETAILS") part.open = true;
  }
  target?.scrollIntoView();
}

function follow() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const [section] = wanted.keys();
  isStepping = false;
  if (!data.recordings.length) return reveal(section);
  if (location.hash && !PLAYER_KEYS.includes(section) && $(section)) {
    // The entry of a section keeps the step, for a reload and for Forward.
    if (history.state || !$("level").length) goToAddress(new URLSearchParams(history.state?.slice(1)));
    history.replaceState($("link").hash, "");
    return reveal(section);
  }
  const faults = goToAddress(wanted);
  if (faults.length) return warn(faults);
  if (!location.hash) return;
  note(false);
  $("player").scrollIntoView({ block: "nearest" });
  if (!wanted.has("recording")) $("next-mark").focus({ preventScroll: true });
}

function warn(faults) {
  const instead = `Shown instead: step ${at.step} of ${data.recordings[at.recording].name}.`;
  Object.assign($("notice"), { textContent: [...faults, instead].join(" "), hidden: false });
  $("notice").scrollIntoView({ block: "nearest" });
}

if (data.recordings.length) startPlayer();
addEventListener("hashchange", follow);
// A click on the link that is already in the address bar changes no hash.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.hash === location.hash) follow();
});
follow();
