// It sends the points and shows what comes back. All of AdaBoost is in Python.
const $ = (id) => document.getElementById(id);
let state, frame, drag, isBusy, isStale;
let chosen = 0; // the point that the keyboard acts on

async function show() {
  isStale = isBusy;
  if (isBusy) return; // one request at a time; the latest state follows it
  isBusy = true;
  try {
    const answer = await fetch("/view", { method: "POST", body: JSON.stringify(state) });
    if (answer.ok) draw(await answer.json());
    else $("sentence").textContent = `${await answer.text()} Pick a start above.`;
  } catch {
    $("sentence").textContent = "The server has stopped. Your points are still in the address.";
  }
  isBusy = false;
  if (isStale) show();
}

function draw(view) {
  frame = view.frame;
  for (const part of ["first", "second", "working"]) $(part).innerHTML = view[part];
  $("sentence").textContent = view.sentence;
  $("round").value = state.round;
  $("number").value = view.round || state.round;
  $("turn").checked = Boolean(state.turn);
  const turn = view.round === state.round ? state.turn : "";
  $("editing").hidden = Boolean(turn);
  $("drawing").hidden = !turn;
  $("choosing").hidden = turn !== "compare";
  for (const k of [0, 1]) {
    $("column").options[k].text = `a line on ${state.names[k]}`;
    $("tap").options[k].text = `add ${state.names[3 - k]}, or relabel`;
  }
  if (turn) {
    $("column").selectedIndex = state.line[0];
    $("threshold").value = 100 * shareOf(state.line[0], state.line[1]);
  }
  const [x, y] = state.points[chosen] ? pixelsOf(state.points[chosen]) : [-999, 0];
  const corner = $("canvas").getBoundingClientRect();
  $("cursor").style.cssText = `left: ${x - corner.x}px; top: ${y - corner.y}px`;
}

// Column k's values, as shares of its axis and as pixels.
const span = (k) => state.box[2 * k + 1] - state.box[2 * k];
const shareOf = (k, value) => (value - state.box[2 * k]) / span(k);
function valueAt(k, share) {
  const step = 10 ** Math.floor(Math.log10(span(k) / 50));
  const value = state.box[2 * k] + span(k) * Math.min(Math.max(share, 0), 1);
  return Number((Math.round(value / step) * step).toPrecision(14));
}
function ends(k) {
  const { x, y, width, height } = $("first").querySelector("svg").getBoundingClientRect();
  return frame.slice(2 * k, 2 * k + 2).map((share) => (k ? y + share * height : x + share * width));
}
const pixelsOf = (point) => [0, 1].map((k) => ends(k)[0] + shareOf(k, point[k]) * (ends(k)[1] - ends(k)[0]));
const placeOf = (event) =>
  [event.clientX, event.clientY].map((at, k) => valueAt(k, (at - ends(k)[0]) / (ends(k)[1] - ends(k)[0])));

function remember() {
  const address = `#${encodeURIComponent(JSON.stringify(state))}`;
  if (address !== location.hash) history.pushState(null, "", address);
}
function change(changes = {}) {
  Object.assign(state, changes);
  remember();
  show();
}
function load() {
  try {
    state = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  } catch {
    state = structuredClone(starts[0].state);
  }
  state = { round: 1, ...state };
  $("challenge").textContent = state.challenge;
  show();
}
function add(place, label) {
  if (state.points.length < 50) chosen = state.points.push([...place, label]) - 1;
  else alert("The playground holds 50 points at most.");
}

$("canvas").onpointerdown = (event) => {
  if (!event.target.closest("figure > svg")) return;
  const gaps = state.points.map(pixelsOf).map(([x, y]) => Math.hypot(x - event.clientX, y - event.clientY));
  const point = Math.min(...gaps) < 20 ? gaps.indexOf(Math.min(...gaps)) : -1;
  drag = { point, x: event.clientX, y: event.clientY, hasMoved: false };
  $("canvas").setPointerCapture(event.pointerId);
  $("canvas").onpointermove(event);
};
$("canvas").onpointermove = (event) => {
  if (!drag) return;
  drag.hasMoved ||= Math.hypot(drag.x - event.clientX, drag.y - event.clientY) > 5;
  if (!$("drawing").hidden) state.line[1] = placeOf(event)[state.line[0]];
  else if (drag.hasMoved && drag.point >= 0) state.points[drag.point].splice(0, 2, ...placeOf(event));
  else return;
  show();
};
$("canvas").onpointerup = $("canvas").onpointercancel = (event) => {
  if (!drag) return;
  const label = Number($("tap").value);
  if (event.type === "pointerup" && !drag.hasMoved && $("drawing").hidden) {
    if (drag.point < 0) label && add(placeOf(event), label);
    else if (label) state.points[drag.point][2] *= -1;
    else state.points.splice(drag.point, 1);
  }
  drag = null;
  change();
};
$("canvas").onkeydown = (event) => {
  const count = state.points.length;
  chosen = Math.max(Math.min(chosen, count - 1), 0);
  const point = state.points[chosen] ?? [0, 0, 1];
  const move = (k, by) => () => (point[k] = valueAt(k, shareOf(k, point[k]) + by));
  const act = {
    n: () => (chosen = (chosen + 1) % (count || 1)),
    p: () => (chosen = (chosen + count - 1) % (count || 1)),
    arrowleft: move(0, -0.02),
    arrowright: move(0, 0.02),
    arrowdown: move(1, -0.02),
    arrowup: move(1, 0.02),
    l: () => (point[2] *= -1),
    delete: () => state.points.splice(chosen, 1),
    backspace: () => state.points.splice(chosen, 1),
    a: () => add([valueAt(0, 0.5), valueAt(1, 0.5)], Number($("tap").value) || 1),
  }[event.key.toLowerCase()];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
  change();
};

const freshLine = (k = 0) => [k, valueAt(k, 0.5), 1];
const lineFor = (round) => [...(state.kept?.[round] ?? freshLine())];
function goOn(isMine) {
  const kept = Object.fromEntries(Object.entries(state.kept ?? {}).filter(([t]) => t < state.round));
  if (isMine) kept[state.round] = state.line;
  const turn = state.round < 50 ? "draw" : "";
  change({ kept, turn, round: Math.min(state.round + 1, 50), line: freshLine() });
}
$("round").oninput = () => {
  const round = Number($("round").value);
  Object.assign(state, { round, turn: state.turn ? "draw" : "", line: lineFor(round) });
  show();
};
$("threshold").oninput = () => {
  state.line[1] = valueAt(state.line[0], $("threshold").value / 100);
  show();
};
$("round").onchange = $("threshold").onchange = remember;
$("turn").onchange = () => change({ turn: $("turn").checked ? "draw" : "", line: lineFor(state.round) });
$("column").onchange = () => change({ line: freshLine($("column").selectedIndex) });
$("swap").onclick = () => change({ line: [state.line[0], state.line[1], -state.line[2]] });
$("compare").onclick = () => change({ turn: "compare" });
$("mine").onclick = () => goOn(true);
$("best").onclick = () => goOn(false);
$("save").onclick = () => {
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = state.points.map(([x, y, label]) => [x, y, quoted(state.names[label > 0 ? 3 : 2])]);
  const lines = [[...state.names.slice(0, 2).map(quoted), "label"], ...rows];
  const href = URL.createObjectURL(new Blob([`${lines.join("\n")}\n`], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "points.csv" }).click();
};
for (const start of starts) {
  const onclick = () => {
    state = structuredClone(start.state);
    remember();
    load();
  };
  $("starts").append(Object.assign(document.createElement("button"), { textContent: start.name, onclick }));
}
addEventListener("popstate", load);
load();
