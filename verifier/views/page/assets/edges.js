// The board's edges, as two SVG paths: one of lines, and one of the arrowheads of one-way edges.

// `drawing` comes from fit.js.
function drawEdges(drawing) {
  const lines = [];
  const arrowheads = [];
  const targetsOf = game.arcs.map((targets) => new Set(targets));
  game.arcs.forEach((targets, from) => {
    for (const to of targets) {
      const isOneWay = !targetsOf[to].has(from);
      if (from === to) lines.push(loopPath(drawing, from));
      else if (wrapsRound(drawing, from, to)) lines.push(stubPath(drawing, from, to));
      else if (isOneWay || from < to) lines.push(linePath(drawing, from, to));
      if (isOneWay) arrowheads.push(arrowheadPath(drawing, from, to));
    }
  });
  $("lines").setAttribute("d", lines.join(""));
  $("arrows").setAttribute("d", arrowheads.join(""));
}

function linePath({ pixels }, from, to) {
  const [x, y] = pixels[from];
  const [toX, toY] = pixels[to];
  return `M${x} ${y}L${toX} ${toY}`;
}

// Whether the edge runs round the back of a torus or a cylinder.
function wrapsRound({ points }, from, to) {
  if (game.layout.shape !== "wrapped") return false;
  return AXES.some((axis) => Math.abs(points[from][axis] - points[to][axis]) > 1);
}

// An edge that wraps round is drawn as a short line at each end, which points off the board.
function stubPath({ points, pixels, box, pitch }, from, to) {
  const [right, down] = [box.width, box.height].map((size, axis) => {
    const way = points[to][axis] - points[from][axis];
    const heading = Math.abs(way) > 1 ? -Math.sign(way) : Math.sign(way);
    return heading * (size / 2 + SIZE.around) * pitch;
  });
  const [x, y] = pixels[from];
  return `M${x} ${y}l${right} ${down}`;
}

// A small circle behind the lower right corner of a hole, where few edges run.
function loopPath({ pixels, box, pitch }, hole) {
  const [x, y] = pixels[hole];
  const startX = x + (box.width / 2 - 0.03) * pitch;
  const startY = y + (box.height / 2 - 0.21) * pitch;
  const radius = 0.18 * pitch;
  // SVG draws no arc that ends where it began, so this one ends a hundredth of a pixel away.
  return `M${startX} ${startY}a${radius} ${radius} 0 1 0 0.01 0`;
}

// A triangle that points along the edge, and whose tip touches the hole `to`.
function arrowheadPath({ pixels, box, pitch }, from, to) {
  const [fromX, fromY] = pixels[from];
  const [toX, toY] = pixels[to];
  const edgeLength = Math.hypot(toX - fromX, toY - fromY);
  const right = (toX - fromX) / edgeLength;
  const down = (toY - fromY) / edgeLength;
  // The hole's rim is the curve |x / width|^power + |y / height|^power = constant. A power of 2
  // gives an ellipse, and 8 gives the much squarer box of a long name.
  const power = hasLongNames ? 8 : 2;
  const outwards = Math.abs(right / box.width) ** power + Math.abs(down / box.height) ** power;
  const centreToRim = pitch / 2 / outwards ** (1 / power);
  const length = 0.2 * pitch;
  const halfWidth = 0.1 * pitch;
  const tip = `${toX - centreToRim * right} ${toY - centreToRim * down}`;
  const tipToCorner = `${-length * right - halfWidth * down} ${-length * down + halfWidth * right}`;
  const base = `${2 * halfWidth * down} ${-2 * halfWidth * right}`;
  return `M${tip}l${tipToCorner}l${base}z`;
}
