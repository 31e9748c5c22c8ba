// It sends the points and shows what comes back. All of AdaBoost is in Python.
const $ = (id) => document.getElementById(id);
const MOST = 50; // points, and rounds
let state, view, drag, isBusy, isStale;
let chosen = 0; // the point that the keyboard acts on
let player; // the timer, while the rounds play

async function show() {
  isStale = isBusy;
  if (isBusy) return; // one request at a time; the latest state follows it
  isBusy = true;
  let text, isGood;
  try {
    const answer = await fetch("/view", { method: "POST", body: JSON.stringify(state) });
    text = await answer.text();
    isGood = answer.ok;
  } catch {
    text = null;
  }
  isBusy = false;
  $("gone").hidden = text !== null;
  if (isGood) {
    view = JSON.parse(text);
    draw();
  } else if (text) $("sentence").textContent = `${text} Pick a start above.`;
  if (isStale) show();
}

const canEdit = () => view && !state.turn && $("gone").hidden;
const canDraw = () => view && state.turn && view.round === state.round && $("gone").hidden;
const isAtTheEnd = () => state.round === MOST || view.isLast;

function draw() {
  const sources = () => [...$("working").querySelectorAll("details")];
  const nameOf = (fold) => fold.querySelector("summary").textContent;
  const unfolded = sources().filter((fold) => fold.open).map(nameOf);
  for (const part of ["first", "second", "stumps", "working"]) $(part).innerHTML = view[part];
  for (const fold of sources()) fold.open = unfolded.includes(nameOf(fold));
  $("stumps").scrollTop = $("stumps").scrollHeight;
  $("sentence").textContent = view.sentence;
  $("tilted").value = view.tilted;
  drawControls();

  chosen = Math.max(Math.min(chosen, state.points.length - 1), 0);
  const [x, y] = canEdit() && state.points[chosen] ? pixelsOf(state.points[chosen]) : [-999, 0];
  const corner = $("canvas").getBoundingClientRect();
  $("cursor").style.cssText = `left: ${x - corner.x}px; top: ${y - corner.y}px`;
}

function drawControls() {
  if (state.round > $("round").max) fitTheSlider();
  $("round").value = state.round;
  $("number").value = view.round || state.round;
  $("back").disabled = view.round < 2;
  $("next").disabled = isAtTheEnd();
  $("turn").checked = Boolean(state.turn);
  $("board").className = state.turn ? "turn" : "";
  $("editing").hidden = Boolean(state.turn);
  $("drawing").hidden = !canDraw();
  $("compare").hidden = !canDraw() || state.turn === "compare";
  $("mine").hidden = $("best").hidden = !canDraw() || state.turn !== "compare";
  $("hint").textContent = canDraw() ? "Drag here to move your line."
    : state.turn ? "Untick Your turn to edit the points." : "Drag a point here, or tap.";
  for (const k of [0, 1]) {
    $("column").options[k].text = `a line on ${state.names[k]}`;
    $("tap").options[k].text = `add ${state.names[3 - k]}, or relabel`;
  }
  if (!state.points.length && $("tap").value === "0") $("tap").value = "1";
  if (!canDraw()) return;
  const [k, threshold] = state.line;
  $("column").selectedIndex = k;
  Object.assign($("threshold"), { min: valueAt(k, 0), max: valueAt(k, 1), step: stepOf(k), value: threshold });
  Object.assign($("tilt"), { min: view.tilts[0], max: view.tilts[1], value: state.tilt });
  $("alpha").value = state.tilt.toFixed(2);
}

// Ten rounds at a time, so that each has room on a phone.
const fitTheSlider = () => ($("round").max = Math.min(10 * Math.floor(state.round / 10) + 10, MOST));

// Column k's values, as shares of its axis and as pixels.
const span = (k) => state.box[2 * k + 1] - state.box[2 * k];
const shareOf = (k, value) => (value - state.box[2 * k]) / span(k);
const stepOf = (k) => Number(`1e${Math.floor(Math.log10(span(k) / 50))}`);
function valueAt(k, share) {
  const step = stepOf(k);
  const value = state.box[2 * k] + span(k) * Math.min(Math.max(share, 0), 1);
  return Number((Math.round(value / step) * step).toPrecision(14));
}
function ends(k) {
  const { x, y, width, height } = $("first").querySelector("svg").getBoundingClientRect();
  return view.frame.slice(2 * k, 2 * k + 2).map((share) => (k ? y + share * height : x + share * width));
}
const pixelsOf = (point) => [0, 1].map((k) => ends(k)[0] + shareOf(k, point[k]) * (ends(k)[1] - ends(k)[0]));
const placeOf = (event) =>
  [event.clientX, event.clientY].map((at, k) => valueAt(k, (at - ends(k)[0]) / (ends(k)[1] - ends(k)[0])));

// A change goes into the address when it is finished. Safari allows only 100 in 30 seconds.
let isKeyHeld, isResting, isUnrecorded;
function remember() {
  const address = `#${encodeURIComponent(JSON.stringify(state))}`;
  isUnrecorded = address !== location.hash;
  if (!isUnrecorded || isKeyHeld || isResting) return;
  history.pushState(null, "", address);
  [isResting, isUnrecorded] = [true, false];
  setTimeout(() => {
    isResting = false;
    if (isUnrecorded) remember();
  }, 350);
}
addEventListener("keydown", () => (isKeyHeld = true), true);
for (const kind of ["keyup", "blur", "pointerdown"]) {
  addEventListener(kind, () => {
    isKeyHeld = false;
    if (isUnrecorded) remember();
  });
}

function change(changes = {}) {
  Object.assign(state, changes);
  remember();
  show();
}
function begin(given) {
  stopPlaying();
  state = { round: 1, tilt: 0, ...structuredClone(given) };
  $("challenge").textContent = state.challenge;
  fitTheSlider();
  show();
}
function load() {
  let given = starts[0].state;
  try {
    given = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  } catch {} // there is nothing in the address yet
  isUnrecorded = false;
  begin(given);
}
function add(place, label) {
  if (state.points.length >= MOST) return alert(`The playground holds ${MOST} points at most.`);
  const weights = state.points.flatMap((point) => point.slice(3));
  const usual = weights.length ? [weights.reduce((a, b) => a + b) / weights.length] : [];
  chosen = state.points.push([...place, label, ...usual]) - 1;
}

$("canvas").onpointerdown = (event) => {
  if (event.button !== 0 || event.ctrlKey || !(canEdit() || canDraw())) return;
  const at = [event.clientX, event.clientY];
  if (![0, 1].every((k) => Math.min(...ends(k)) - 6 < at[k] && at[k] < Math.max(...ends(k)) + 6)) return;
  const gaps = state.points.map(pixelsOf).map(([x, y]) => Math.hypot(x - at[0], y - at[1]));
  const point = Math.min(...gaps) < 20 ? gaps.indexOf(Math.min(...gaps)) : -1;
  drag = { point, x: at[0], y: at[1], hasMoved: false };
  $("canvas").setPointerCapture(event.pointerId);
  $("canvas").onpointermove(event);
};
$("canvas").onpointermove = (event) => {
  if (!drag) return;
  drag.hasMoved ||= Math.hypot(drag.x - event.clientX, drag.y - event.clientY) > 5;
  if (canDraw()) state.line[1] = placeOf(event)[state.line[0]];
  else if (canEdit() && drag.hasMoved && drag.point >= 0) state.points[drag.point].splice(0, 2, ...placeOf(event));
  else return;
  show();
};
$("canvas").onpointerup = $("canvas").onpointercancel = (event) => {
  if (!drag) return;
  const label = Number($("tap").value);
  if (event.type === "pointerup" && !drag.hasMoved && canEdit()) {
    if (drag.point >= 0 && label) state.points[drag.point][2] *= -1;
    else if (drag.point >= 0) state.points.splice(drag.point, 1);
    else if (label || state.points.length < 2) add(placeOf(event), label || 1);
  }
  drag = null;
  change();
};

const nudged = (k, value, by) => valueAt(k, shareOf(k, value) + 0.02 * by);
const ARROWS = { arrowleft: [0, -1], arrowright: [0, 1], arrowdown: [1, -1], arrowup: [1, 1] };
function actionFor(key) {
  const [k, by] = ARROWS[key] ?? [];
  if (canDraw() && by) return () => (state.line[1] = nudged(state.line[0], state.line[1], by));
  if (!canEdit()) return;
  const count = state.points.length;
  chosen = Math.max(Math.min(chosen, count - 1), 0);
  const point = state.points[chosen] ?? [0, 0, 1];
  if (by) return () => (point[k] = nudged(k, point[k], by));
  return {
    n: () => (chosen = (chosen + 1) % (count || 1)),
    p: () => (chosen = (chosen + count - 1) % (count || 1)),
    l: () => (point[2] *= -1),
    delete: () => state.points.splice(chosen, 1),
    backspace: () => state.points.splice(chosen, 1),
    a: () => add([valueAt(0, 0.5), valueAt(1, 0.5)], Number($("tap").value) || 1),
  }[key];
}
$("canvas").onkeydown = (event) => {
  const act = actionFor(event.key.toLowerCase());
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
  change();
};

const freshLine = (k = 0) => [k, valueAt(k, 0.5), 1];
const lineFor = (round) => [...(state.kept?.[round] ?? freshLine())];
function goTo(round) {
  Object.assign(state, { round, turn: state.turn ? "draw" : "", line: lineFor(round), tilt: 0 });
  show();
}
function stepTo(round) {
  stopPlaying();
  goTo(Math.min(Math.max(round, 1), MOST));
  fitTheSlider();
  remember();
}
function goOn(isMine) {
  state.kept = { ...state.kept, [state.round]: state.line };
  if (!isMine) delete state.kept[state.round];
  if (state.round === MOST) state.turn = "";
  stepTo(state.round + 1);
}
function stopPlaying() {
  player = clearInterval(player);
  $("play").textContent = "Play";
}
$("play").onclick = () => {
  if (player) return stepTo(state.round);
  state.turn = "";
  goTo(isAtTheEnd() ? 1 : state.round);
  $("play").textContent = "Pause";
  player = setInterval(() => (isAtTheEnd() || !$("gone").hidden ? stepTo(state.round) : goTo(state.round + 1)), 800);
};
$("back").onclick = () => stepTo((isAtTheEnd() ? view.round : state.round) - 1);
$("next").onclick = () => stepTo(state.round + 1);
$("stumps").onclick = (event) => {
  const stump = event.target.closest("button");
  if (stump) stepTo(Number(stump.dataset.round));
};
$("round").oninput = () => goTo(Number($("round").value));
$("round").onchange = () => stepTo(Number($("round").value));
$("threshold").oninput = () => {
  state.line[1] = Number($("threshold").value);
  show();
};
$("tilt").oninput = () => {
  state.tilt = Number($("tilt").value);
  show();
};
$("threshold").onchange = $("tilt").onchange = remember;
$("turn").onchange = () => {
  state.turn = $("turn").checked ? "draw" : "";
  stepTo(view.round || state.round);
};
$("column").onchange = () => change({ line: freshLine($("column").selectedIndex) });
$("swap").onclick = () => change({ line: [state.line[0], state.line[1], -state.line[2]] });
$("compare").onclick = () => change({ turn: "compare" });
$("mine").onclick = () => goOn(true);
$("best").onclick = () => goOn(false);
$("save").onclick = $("rescue").onclick = () => {
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = state.points.map(([x, y, label, ...weight]) => [x, y, ...weight, quoted(state.names[label > 0 ? 3 : 2])]);
  const weight = state.points[0]?.length > 3 ? ["sample weight"] : [];
  const lines = [[...state.names.slice(0, 2).map(quoted), ...weight, "label"], ...rows];
  const href = URL.createObjectURL(new Blob([`${lines.join("\n")}\n`], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "points.csv" }).click();
};
for (const start of starts) {
  const onclick = () => {
    begin(start.state);
    remember();
  };
  $("starts").append(Object.assign(document.createElement("button"), { textContent: start.name, onclick }));
}
addEventListener("popstate", load);
load();
