// The board that a visitor draws. It lives in three fields of the form, and so in the address:
// `holes` as 10-20_30-40, in per cent of the canvas, and `edges` and one-way `arcs` as 1-2_2-3.

import { $, element } from "./dom.js";

const MOST_HOLES = 60;
// In per cent of the canvas.
const MARGIN = 7;
const STEP = 4;
// A press that moves no further than this is a click.
const PIXELS_OF_A_CLICK = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FIELDS = ["holes", "edges", "arcs"];

const fields = $("question").elements;
const history = [];
// Holes are numbered from 1.
let picked = null;
let onChange;

// The drawing in these texts, or null if they hold none.
export function parseDrawing(texts) {
  const drawing = {};
  for (const name of FIELDS) {
    const pairs = texts[name] ? texts[name].split("_") : [];
    if (!pairs.every((pair) => /^\d{1,2}-\d{1,2}$/.test(pair))) return null;
    drawing[name] = pairs.map((pair) => pair.split("-").map(Number));
  }
  const count = drawing.holes.length;
  const ends = [...drawing.edges, ...drawing.arcs].flat();
  return count <= MOST_HOLES && ends.every((hole) => hole >= 1 && hole <= count) ? drawing : null;
}

// The drawing as a graph file in the DOT language, or null while it has no holes.
export function drawingAsDot() {
  const { holes, edges, arcs } = current();
  if (!holes.length) return null;
  const [kind, joint] = arcs.length ? ["digraph", " -> "] : ["graph", " -- "];
  const ways = arcs.length ? [...arcs, ...edges, ...edges.map(([a, b]) => [b, a])] : edges;
  const lines = [...holes.map((_, at) => at + 1), ...ways.map((way) => way.join(joint))];
  return `${kind} {\n${lines.map((line) => `  ${line};\n`).join("")}}\n`;
}

function texts() {
  return Object.fromEntries(FIELDS.map((name) => [name, fields[name].value]));
}

function current() {
  return parseDrawing(texts());
}

function store(drawing) {
  for (const name of FIELDS) fields[name].value = drawing[name].map((pair) => pair.join("-")).join("_");
  showDrawing();
}

function edit(change) {
  const drawing = current();
  history.push(current());
  change(drawing);
  store(drawing);
  onChange();
}

function within(point) {
  return point.map((value) => Math.round(Math.min(100 - MARGIN, Math.max(MARGIN, value))));
}

function pointOf(event) {
  const { left, top, width, height } = $("canvas").getBoundingClientRect();
  return within([(100 * (event.clientX - left)) / width, (100 * (event.clientY - top)) / height]);
}

// For a hole that is added by keyboard: the place with the most room around it.
function freePoint() {
  const { holes } = current();
  const range = (from, to, step) => Array.from({ length: (to - from) / step + 1 }, (_, at) => from + at * step);
  const points = range(14, 86, 12).flatMap((y) => range(10, 90, 8).map((x) => [x, y]));
  const room = ([x, y]) => Math.min(30, ...holes.map(([hx, hy]) => Math.hypot(1.5 * (x - hx), y - hy)));
  return points.reduce((best, point) => (room(point) > room(best) ? point : best));
}

// While a hole is picked, a new hole is joined to it and is picked in turn, which draws a path.
function addHole(point) {
  if (current().holes.length === MOST_HOLES) return;
  edit((drawing) => {
    const added = drawing.holes.push(point);
    if (!picked) return;
    toggleWay(drawing, picked, added);
    picked = added;
  });
}

function toggleWay(drawing, from, to) {
  const isElsewhere = (way) => !(way.includes(from) && way.includes(to));
  const wasJoined = ![...drawing.edges, ...drawing.arcs].every(isElsewhere);
  drawing.edges = drawing.edges.filter(isElsewhere);
  drawing.arcs = drawing.arcs.filter(isElsewhere);
  if (!wasJoined) drawing[$("one-way").checked ? "arcs" : "edges"].push([from, to]);
}

function pick(hole) {
  const before = picked;
  picked = before ? null : hole;
  if (before && before !== hole) edit((drawing) => toggleWay(drawing, before, hole));
  else showDrawing();
}

function removeHole(hole) {
  picked = null;
  const renumbered = (way) => way.map((end) => (end > hole ? end - 1 : end));
  edit((drawing) => {
    drawing.holes.splice(hole - 1, 1);
    for (const name of ["edges", "arcs"]) {
      drawing[name] = drawing[name].filter((way) => !way.includes(hole)).map(renumbered);
    }
  });
}

function moveHole(hole, point) {
  const drawing = current();
  drawing.holes[hole - 1] = point;
  store(drawing);
}

function holeButton(hole) {
  const button = element("button", String(hole));
  button.type = "button";
  let press = null;
  let wasDragged = false;
  button.addEventListener("pointerdown", (event) => {
    [press, wasDragged] = [event, false];
    button.setPointerCapture(event.pointerId);
  });
  button.addEventListener("pointermove", (event) => {
    if (!press) return;
    wasDragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > PIXELS_OF_A_CLICK;
    if (wasDragged) moveHole(hole, pointOf(event));
  });
  button.addEventListener("lostpointercapture", () => {
    press = null;
    if (wasDragged) onChange();
  });
  button.addEventListener("click", () => wasDragged || pick(hole));
  button.addEventListener("keydown", (event) => {
    wasDragged = false;
    if (event.key in ARROWS) {
      const point = current().holes[hole - 1];
      moveHole(hole, within(point.map((value, axis) => value + STEP * ARROWS[event.key][axis])));
      onChange();
    } else if (event.key === "Delete" || event.key === "Backspace") {
      removeHole(hole);
      if (!button.isConnected) $("add-hole").focus();
    } else {
      return;
    }
    event.preventDefault();
  });
  return button;
}

function line(holes, [from, to], isOneWay) {
  const made = document.createElementNS($("lines").namespaceURI, "line");
  const [[x1, y1], [x2, y2]] = [holes[from - 1], holes[to - 1]];
  for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) made.setAttribute(name, `${value}%`);
  if (isOneWay) made.setAttribute("marker-end", "url(#arrow)");
  return made;
}

function advice(count) {
  if (count === MOST_HOLES) return `A drawing has up to ${MOST_HOLES} holes. Open a file for a larger board.`;
  if (picked) return `Hole ${picked} is picked. Pick another to join or part the two, or pick it again to let go.`;
  if (count < 2) return "Click or tap an empty place to dig a hole.";
  return "Pick two holes to join or part them. Drag a hole to move it.";
}

export function showDrawing() {
  const { holes, edges, arcs } = current();
  if (picked > holes.length) picked = null;
  $("lines").replaceChildren(...edges.map((way) => line(holes, way)), ...arcs.map((way) => line(holes, way, true)));
  // Buttons are kept, so that the focus and a drag go on.
  const buttons = [...$("canvas").querySelectorAll("button")];
  for (const extra of buttons.slice(holes.length)) extra.remove();
  const ways = [...arcs, ...edges, ...edges.map(([a, b]) => [b, a])];
  holes.forEach(([x, y], at) => {
    const hole = at + 1;
    const button = buttons[at] ?? $("canvas").appendChild(holeButton(hole));
    const targets = ways.filter(([from]) => from === hole).map(([, to]) => to);
    Object.assign(button.style, { left: `${x}%`, top: `${y}%` });
    button.ariaPressed = String(hole === picked);
    button.ariaLabel = `Hole ${hole}, leads to ${targets.join(", ") || "no hole"}`;
  });
  $("remove-hole").ariaDisabled = String(!picked);
  $("undo").ariaDisabled = String(!history.length);
  $("clear").ariaDisabled = String(!holes.length);
  const words = advice(holes.length);
  if ($("drawing-status").textContent !== words) $("drawing-status").textContent = words;
}

export function startDrawing(changed) {
  onChange = changed;
  const onPress = (id, action) => $(id).addEventListener("click", () => $(id).ariaDisabled === "true" || action());
  $("canvas").addEventListener("click", (event) => event.target.closest("button") || addHole(pointOf(event)));
  onPress("add-hole", () => addHole(freePoint()));
  onPress("remove-hole", () => removeHole(picked));
  onPress("clear", () => edit((drawing) => FIELDS.forEach((name) => (drawing[name] = []))));
  onPress("undo", () => {
    store(history.pop());
    onChange();
  });
}
