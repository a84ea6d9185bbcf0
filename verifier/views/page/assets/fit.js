// Fits the board into a room of so many pixels. It touches the document only to measure names.
//
// The size of everything follows from the `pitch`, the pixels from one small round hole to the
// next. A `box` is the width and height of a hole, in pitches. `points` are the holes' places in
// the layout, as layout.py gives them. A `drawing` has all three, and the holes' centres in
// `pixels`, and its own `width` and `height`.

const PITCH = { most: 76, mostForNames: 54, comfortable: 34, least: 3 };
// These are shares of the pitch: a round hole's width, the gap between two holes, the size and the
// line height of a name, the room above the board for the bunny, and the room on its other sides.
// The style sheet draws holes with the same `font` and `line`.
const SIZE = { hole: 0.78, gap: 0.22, font: 0.3, line: 0.33, above: 0.5, around: 0.2 };
// A point is [x, y], and most of the arithmetic is the same for both of those axes.
const AXES = [0, 1];
// Up to so many long names, each pair of holes is compared, which packs them far more tightly.
const MOST_PACKED_HOLES = 80;
// How many angles are tried for a board that may be turned.
const TURNS = 12;
const LONGEST_LABEL = 72;
// In pitches: a longer word is broken, and a longer name is wrapped.
const WIDEST = { word: 4, line: 6 };

const labels = game.names.map((name) => shortened(name, LONGEST_LABEL));
const boxes = measuredBoxes();
const hasLongNames = boxes[0].width > 1.5 * SIZE.hole;
const isPacked = hasLongNames && everyHole.length <= MOST_PACKED_HOLES;

// The boxes that hold every name: on one line, and then wrapped to narrower widths.
function measuredBoxes() {
  // Names are measured at a pitch of so many pixels.
  const pixels = 100;
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `bold ${SIZE.font * pixels}px ${getComputedStyle(document.body).fontFamily}`;
  const widest = (texts) =>
    texts.reduce((most, text) => Math.max(most, pen.measureText(text).width / pixels), 0);
  const widestName = widest(labels);
  if (widestName < 1) return [{ width: Math.max(SIZE.hole, widestName + 0.1), height: SIZE.hole }];

  const words = labels.flatMap((label) => label.split(" "));
  const narrowest = Math.min(widest(words), WIDEST.word);
  const fullWidth = Math.min(widestName, WIDEST.line);
  const widths = [1, 0.8, 0.6, 0.4].map((share) => Math.max(narrowest, share * fullWidth));
  // Only the browser knows where it will wrap a name, so the names are laid out, unseen.
  const ruler = $("ruler");
  ruler.style.font = pen.font;
  ruler.style.lineHeight = `${SIZE.line * pixels}px`;
  ruler.append(...labels.map((label) => element("div", "", label)));
  const measured = [...new Set(widths)].map((width) => {
    ruler.style.width = `${width * pixels + 2}px`;
    const tallest = Math.max(...[...ruler.children].map((name) => name.offsetHeight / pixels));
    return { width: width + 0.3, height: Math.max(SIZE.hole, tallest + 0.2) };
  });
  ruler.replaceChildren();
  return measured;
}

// The best drawing in this room. A line is folded only as far as the `wanted` pitch demands.
function fitted(room, wanted) {
  if (game.layout.points) {
    const fit = isPacked ? packed : spaced;
    const drawings = boxes.flatMap((box) => orientations().map((points) => fit(points, box, room)));
    const readable = drawings.filter((drawing) => drawing.pitch >= wanted && !drawing.hidesEdges);
    return largest(readable.length ? readable : drawings);
  }
  const fold = game.layout.shape === "ring" ? foldedRing : foldedLine;
  const drawings = rowLengths().flatMap((most) => {
    const points = fold(most);
    return boxes.map((box) => spaced(points, box, room));
  });
  const enough = Math.max(wanted, PITCH.comfortable);
  return drawings.find((drawing) => drawing.pitch >= enough) ?? largest(drawings);
}

// A drawing with the `wanted` pitch, which grows out of the room: downwards, if that helps.
function enlarged(room, wanted) {
  const grown = { ...room };
  let drawing = fitted(grown, wanted);
  while (drawing.pitch < wanted) {
    const taller = fitted({ ...grown, height: 1.2 * grown.height }, wanted);
    // A line or a ring can always be folded further, so only a fixed layout may need more width.
    const mustWiden = Boolean(game.layout.points) && taller.pitch < drawing.pitch + 1;
    if (mustWiden || grown.height > 1e5) grown.width *= 1.2;
    else grown.height *= 1.2;
    drawing = fitted(grown, wanted);
  }
  return drawing;
}

// The drawing with the largest pitch. Earlier drawings are the more natural, so a later one must
// be 8% larger to win, and one that hides edges counts as a quarter smaller.
function largest(drawings) {
  const merit = (drawing) => drawing.pitch * (drawing.hidesEdges ? 0.75 : 1);
  return drawings.reduce((best, next) => (merit(next) > 1.08 * merit(best) ? next : best));
}

// Long names may fit far better with the board on its side, or at an angle if it has no upright.
function orientations() {
  const { points, shape } = game.layout;
  if (!hasLongNames) return [points];
  if (shape !== "free" || !isPacked) {
    const onItsSide = points.map(([x, y]) => [y, x]);
    return [points, onItsSide];
  }
  const angles = Array.from({ length: TURNS }, (_, turn) => (Math.PI * turn) / TURNS);
  const angled = angles.map((angle) => turnedBy(points, angle));
  return [...angled, ...angled.map(inOwnRows)];
}

// The points are turned, and then moved so that the least x and the least y are 0 again.
function turnedBy(points, angle) {
  const sin = Math.sin(angle);
  const cos = Math.cos(angle);
  const turned = points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
  const [left, top] = AXES.map((axis) => Math.min(...turned.map((point) => point[axis])));
  return turned.map(([x, y]) => [x - left, y - top]);
}

// The same order from top to bottom, with a row for each hole. Wide boxes then never meet.
function inOwnRows(points) {
  const downwards = [...everyHole].sort((a, b) => points[a][1] - points[b][1]);
  return points.map(([x], hole) => [x, downwards.indexOf(hole)]);
}

const spanOf = (points) => AXES.map((axis) => Math.max(...points.map((point) => point[axis])));

// What a drawing needs besides the span between its holes' centres. There is room for the bunny.
const marginsOf = (box) => [box.width + 2 * SIZE.around, box.height + SIZE.above + SIZE.around];

// The drawing in which one step of the layout is one box and a gap.
function spaced(points, box, room) {
  const steps = [box.width + SIZE.gap, box.height + SIZE.gap];
  const span = spanOf(points);
  const margins = marginsOf(box);
  const [across, down] = AXES.map((axis) => span[axis] * steps[axis] + margins[axis]);
  const most = hasLongNames ? PITCH.mostForNames : PITCH.most;
  const pitch = clamp(PITCH.least, Math.min(room.width / across, room.height / down), most);
  return drawingOf(points, box, pitch, steps);
}

// The layout is stretched over the room, and the boxes are as large as they can be without meeting.
function packed(points, box, room) {
  const span = spanOf(points);
  const margins = marginsOf(box);
  const sides = [room.width, room.height];
  // Two boxes are apart if their centres are this far apart across, or this far apart down.
  const clearance = [box.width, box.height].map((size) => size + 1.5 * SIZE.gap);
  for (let pitch = PITCH.mostForNames; pitch > PITCH.least; pitch--) {
    const steps = AXES.map((axis) => {
      const stretched = (sides[axis] / pitch - margins[axis]) / Math.max(span[axis], 1e-6);
      return Math.min(stretched, 1.5 * clearance[axis]);
    });
    const apart = (a, b) =>
      AXES.some((axis) => Math.abs(a[axis] - b[axis]) * steps[axis] >= clearance[axis]);
    const allApart = () => points.every((a, at) => points.slice(0, at).every((b) => apart(a, b)));
    if (Math.min(...steps) > 0 && allApart()) {
      const drawing = drawingOf(points, box, pitch, steps);
      return { ...drawing, hidesEdges: hidesEdges(drawing) };
    }
  }
  return spaced(points, box, room);
}

// `steps` are the pitches that one step of the layout takes, across and down.
function drawingOf(points, box, pitch, steps) {
  const span = spanOf(points);
  const margins = marginsOf(box);
  const first = [box.width / 2 + SIZE.around, box.height / 2 + SIZE.above];
  const inPixels = (point) =>
    AXES.map((axis) => pitch * (first[axis] + point[axis] * steps[axis]));
  const [width, height] = AXES.map((axis) => pitch * (span[axis] * steps[axis] + margins[axis]));
  return { points, pixels: points.map(inPixels), box, pitch, width, height };
}

// Whether an edge runs behind a third hole, which it would seem to lead to.
function hidesEdges({ pixels, box, pitch }) {
  const covers = (hole, [x, y]) =>
    Math.abs(pixels[hole][0] - x) < (pitch * box.width) / 2 &&
    Math.abs(pixels[hole][1] - y) < (pitch * box.height) / 2;
  // Five spots along the edge are tested.
  const isHidden = (from, to) =>
    [0.2, 0.35, 0.5, 0.65, 0.8].some((share) => {
      const spot = pixels[from].map((start, axis) => start + share * (pixels[to][axis] - start));
      return everyHole.some((hole) => hole !== from && hole !== to && covers(hole, spot));
    });
  return game.arcs.some((targets, from) => targets.some((to) => to !== from && isHidden(from, to)));
}

// How many holes a row may have, most first. Round numbers make holes easy to find.
function rowLengths() {
  const lengths = [100, 80, 60, 50, 40, 30, 20, 15, 10, 8, 7, 6, 5, 4, 3, 2, 1];
  return [holeOrder.length, ...lengths.filter((length) => length < holeOrder.length)];
}

// A line snakes to and fro, in rows of so many holes.
function foldedLine(columns) {
  return placeOf.map((place) => {
    const row = Math.floor(place / columns);
    const column = place % columns;
    const runsBackwards = row % 2 === 1;
    return [runsBackwards ? columns - 1 - column : column, 1.15 * row];
  });
}

// A long ring runs clockwise round a rectangle with at most `most` holes on top.
function foldedRing(most) {
  // How many holes stand along the top, down each side, and along the bottom.
  const top = clamp(3, most, Math.ceil(holeOrder.length / 3));
  const side = Math.ceil(holeOrder.length / 2) - top;
  const bottom = holeOrder.length - top - 2 * side;
  const run = (count, point) => Array.from({ length: count }, (_, at) => point(at));
  const rim = [
    ...run(top, (at) => [at, 0]),
    ...run(side, (at) => [top - 1, at + 1]),
    ...run(bottom, (at) => [(top - 1) * (1 - at / (bottom - 1)), side + 1]),
    ...run(side, (at) => [0, side - at]),
  ];
  return placeOf.map((place) => rim[place]);
}
