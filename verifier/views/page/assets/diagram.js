// The space-time diagram: holes across, rounds down, and a cursor on the round that is shown.

// All sizes are in pixels.
const MARGIN = { left: 44, top: 22, right: 10, bottom: 6 };
// A row is as tall as two cells are wide, between `roomy` and `most`, or less if it would not fit.
// Below `single` the parities' checkerboard cannot be read, so rounds are merged in pairs.
const ROW_HEIGHT = { most: 34, roomy: 12, single: 5 };
// The smallest cell that has room for each of these.
const LEAST_CELL = { uprightName: 12, letter: 20, gridLines: 8, cross: 7 };
const LONGEST_COLUMN_NAME = { upright: 24, level: 12 };
const LEAST_GAP_BETWEEN_ROUND_NUMBERS = 20;

class Diagram {
  // `onPick` is given the round, from 0, that the reader clicks on or drags to.
  constructor(onPick) {
    this.canvas = $("diagram");
    const pick = (event) => onPick(Math.floor((event.offsetY - this.top) / this.rowHeight));
    this.canvas.addEventListener("click", pick);
    this.canvas.addEventListener("mousemove", (event) => {
      const isDragging = event.buttons === 1;
      if (isDragging) pick(event);
    });
  }

  x(hole) {
    return MARGIN.left + (placeOf[hole] + 0.5) * this.cellWidth;
  }

  y(at) {
    return this.top + (at + 0.5) * this.rowHeight;
  }

  draw({ hunt, frames, walk, cycle, pending = [] }, showReachable) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width <= MARGIN.left + MARGIN.right) return;
    this.preparePen(width, height);
    this.measure(width, height, frames);
    // A band is the rounds that share one strip of colour: one round, or an even number of them.
    const isRoomForEachRound = this.rowHeight >= ROW_HEIGHT.single;
    const roundsPerBand = isRoomForEachRound ? 1 : 2 * Math.ceil(0.5 / this.rowHeight);
    if (showReachable) this.drawSets(hunt.sets, roundsPerBand);
    this.drawAxes(hunt.won ? hunt.rounds.length : frames);
    if (showReachable) this.drawLetters(hunt.sets);
    this.drawWalk(walk.map((state) => game.holeOf[state]));
    this.drawChecks([...hunt.rounds, pending]);
    const notes = showReachable ? notesOnBands(roundsPerBand) : [];
    const isCycleOnShow = Boolean(cycle) && cycle[1] <= frames;
    if (isCycleOnShow) {
      this.drawCycle(cycle);
      notes.push("The checks between the dashed lines repeat for ever.");
    }
    $("diagram-note").textContent = notes.join(" ");
    const holes = counted(holeOrder.length, "hole");
    const rounds = counted(hunt.rounds.length, "round");
    this.canvas.setAttribute("aria-label", `Space-time diagram of ${holes} over ${rounds}`);
  }

  // Setting the canvas's size also clears it.
  preparePen(width, height) {
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.pen = this.canvas.getContext("2d");
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(document.body);
    this.colour = (name) => style.getPropertyValue(`--${name}`).trim();
    this.pen.font = `11px ${style.fontFamily}`;
  }

  measure(width, height, frames) {
    this.frames = frames;
    this.width = width - MARGIN.left - MARGIN.right;
    this.cellWidth = this.width / holeOrder.length;
    // Long names stand upright above their columns, if each column is wide enough for one.
    this.hasUprightNames = hasLongNames && this.cellWidth >= LEAST_CELL.uprightName;
    const longest = this.hasUprightNames ? LONGEST_COLUMN_NAME.upright : LONGEST_COLUMN_NAME.level;
    this.names = game.names.map((name) => shortened(name, longest));
    this.nameWidths = this.names.map((name) => this.pen.measureText(name).width);
    this.top = this.hasUprightNames ? Math.max(...this.nameWidths) + 8 : MARGIN.top;
    const tallest = clamp(ROW_HEIGHT.roomy, 2 * this.cellWidth, ROW_HEIGHT.most);
    this.rowHeight = Math.min(tallest, (height - this.top - MARGIN.bottom) / frames);
  }

  drawSets(sets, roundsPerBand) {
    const pen = this.pen;
    // Holes that are narrower than a pixel share a column.
    const holesPerColumn = Math.ceil(1 / this.cellWidth);
    // A cell has one bit for each parity that is reachable in it, and those bits pick its fill.
    const fills = ["transparent", ...["parity-0", "parity-1", "both"].map(this.colour)];
    // Edges between the screen's own pixels would be blurred.
    const snap = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    const leftOf = (column) =>
      snap(MARGIN.left + Math.min(this.width, column * holesPerColumn * this.cellWidth));
    for (let first = 0; first < this.frames; first += roundsPerBand) {
      const end = Math.min(first + roundsPerBand, this.frames);
      const cells = new Uint8Array(Math.ceil(holeOrder.length / holesPerColumn));
      // The first two rounds of a band stand for all of it.
      for (let at = first; at < Math.min(first + 2, end); at++) {
        const reachable = totalByHole(sets[at]);
        for (let place = 0; place < holeOrder.length; place++) {
          const hole = holeOrder[place];
          if (reachable[hole]) cells[Math.floor(place / holesPerColumn)] |= 1 << parityOf(hole, at);
        }
      }
      const top = snap(this.top + first * this.rowHeight);
      const bottom = snap(this.top + end * this.rowHeight);
      // Each run of equal cells is filled as one rectangle.
      let runStart = 0;
      cells.forEach((bits, column) => {
        if (bits === cells[column + 1]) return;
        pen.fillStyle = fills[bits];
        pen.fillRect(leftOf(runStart), top, leftOf(column + 1) - leftOf(runStart), bottom - top);
        runStart = column + 1;
      });
    }
  }

  // Each group's letter stands in the corner of its cells, where the checks and the walk are not.
  drawLetters(sets) {
    if (Math.min(this.cellWidth, this.rowHeight) < LEAST_CELL.letter) return;
    const pen = this.pen;
    pen.save();
    pen.font = pen.font.replace("11px", "9px");
    pen.fillStyle = this.colour("ink");
    pen.textAlign = "left";
    pen.textBaseline = "top";
    for (let at = 0; at < this.frames; at++) {
      const top = this.top + at * this.rowHeight;
      totalByHole(sets[at]).forEach((isReachable, hole) => {
        const left = this.x(hole) - this.cellWidth / 2;
        if (isReachable) pen.fillText(letterOf(hole, at), left + 2, top + 2);
      });
    }
    pen.restore();
  }

  drawAxes(rounds) {
    const pen = this.pen;
    const height = this.frames * this.rowHeight;
    pen.strokeStyle = this.colour("rule");
    pen.strokeRect(MARGIN.left, this.top, this.width, height);
    if (Math.min(this.cellWidth, this.rowHeight) >= LEAST_CELL.gridLines) {
      pen.beginPath();
      for (let place = 0; place < holeOrder.length; place++) {
        pen.rect(MARGIN.left + place * this.cellWidth, this.top, 0, height);
      }
      for (let at = 0; at < this.frames; at++) {
        pen.rect(MARGIN.left, this.top + at * this.rowHeight, this.width, 0);
      }
      pen.stroke();
    }
    pen.fillStyle = this.colour("faint");
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    const step = labelStep(LEAST_GAP_BETWEEN_ROUND_NUMBERS / this.rowHeight);
    for (let round = step; round <= rounds; round += step) {
      pen.fillText(number(round), MARGIN.left - 6, this.y(round - 1));
    }
    if (this.hasUprightNames) this.drawUprightNames();
    else this.drawSomeNames();
  }

  drawUprightNames() {
    const pen = this.pen;
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.textAlign = "left";
    this.names.forEach((name, hole) => pen.fillText(name, 4 - this.top, this.x(hole)));
    pen.restore();
  }

  drawSomeNames() {
    const { pen, names, nameWidths: widths } = this;
    pen.textAlign = "center";
    const step = labelStep((Math.max(...widths) + 6) / this.cellWidth);
    // Holes numbered from 1 are labelled at 10, 20 and so on, not at 11, 21.
    const first = names[holeOrder[0]] === "1" ? Math.min(step, names.length) - 1 : 0;
    for (let place = first; place < names.length; place += step) {
      const hole = holeOrder[place];
      const rightmost = MARGIN.left + this.width + MARGIN.right - widths[hole] / 2;
      pen.fillText(names[hole], Math.min(this.x(hole), rightmost), this.top / 2);
    }
  }

  drawChecks(rounds) {
    const pen = this.pen;
    const side = Math.min(this.cellWidth, this.rowHeight);
    const arm = 0.28 * side;
    pen.strokeStyle = pen.fillStyle = this.colour("ink");
    pen.lineWidth = clamp(1.2, side / 10, 2.5);
    pen.beginPath();
    rounds.forEach((checks, at) => {
      for (const hole of checks) {
        const x = this.x(hole);
        const y = this.y(at);
        if (side < LEAST_CELL.cross) {
          const width = clamp(2, 0.8 * this.cellWidth, 8);
          const height = clamp(2, 0.8 * this.rowHeight, 8);
          pen.fillRect(x - width / 2, y - height / 2, width, height);
          continue;
        }
        for (const slant of [arm, -arm]) {
          pen.moveTo(x - arm, y - slant);
          pen.lineTo(x + arm, y + slant);
        }
      }
    });
    pen.stroke();
  }

  // `walk` has the bunny's hole in each round, or null while it is in no hole.
  drawWalk(walk) {
    const pen = this.pen;
    pen.strokeStyle = pen.fillStyle = this.colour("walk");
    pen.lineWidth = 1.5;
    pen.lineJoin = "round";
    pen.beginPath();
    walk.forEach((hole, at) => {
      if (hole === null) return;
      if (this.isHopDrawn(walk[at - 1], hole)) pen.lineTo(this.x(hole), this.y(at));
      else pen.moveTo(this.x(hole), this.y(at));
    });
    pen.stroke();
    const lineSaysItAll = Boolean(game.chain) && this.rowHeight < 1;
    if (lineSaysItAll) return;
    const radius = clamp(1.2, 0.22 * Math.min(this.cellWidth, this.rowHeight), 5);
    walk.forEach((hole, at) => {
      if (hole === null) return;
      pen.beginPath();
      pen.arc(this.x(hole), this.y(at), radius, 0, 2 * Math.PI);
      pen.fill();
    });
  }

  // A line for a far hop would hide all else if it went round the back of a ring, or if many such
  // lines went to and fro in low rows.
  isHopDrawn(from, to) {
    if (from === undefined || from === null) return false;
    const columns = Math.abs(placeOf[to] - placeOf[from]);
    if (columns <= 1) return true;
    const wrapsRound = Boolean(game.chain) && columns > holeOrder.length / 2;
    return !wrapsRound && this.rowHeight >= ROW_HEIGHT.single;
  }

  drawCycle(cycle) {
    const pen = this.pen;
    pen.strokeStyle = this.colour("ink");
    pen.lineWidth = 1;
    pen.setLineDash([5, 4]);
    pen.beginPath();
    for (const at of cycle) {
      pen.moveTo(MARGIN.left, this.top + at * this.rowHeight);
      pen.lineTo(MARGIN.left + this.width, this.top + at * this.rowHeight);
    }
    pen.stroke();
  }

  moveCursorTo(at) {
    const box = {
      left: MARGIN.left,
      top: this.top + at * this.rowHeight,
      width: this.width,
      height: this.rowHeight,
    };
    for (const [side, pixels] of Object.entries(box)) $("cursor").style[side] = `${pixels}px`;
  }
}

function notesOnBands(roundsPerBand) {
  if (roundsPerBand === 1) return [];
  const notes = [];
  if (roundsPerBand === 2) notes.push("Each band merges 2 rounds.");
  else notes.push(`2 of every ${roundsPerBand} rounds are drawn, merged.`);
  if (data.groups.length > 1) notes.push("Grey holds both groups.");
  return notes;
}

// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
function labelStep(least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}
