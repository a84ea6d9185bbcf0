// The board in its natural shape: an element for each hole, above a drawing of the edges.

// The least pitch, in pixels, that each purpose needs. fit.js says what the pitch is.
const LEAST_PITCH = {
  numbers: 24,
  longNames: 33,
  chances: 35,
  finger: 36,
  fingerOnALine: 44,
  enlarged: 46,
};
// The board's frame, in pixels. `roomBelow` keeps the buttons under it on the screen.
const FRAME = { leastWidth: 100, leastHeight: 320, slack: 2, roomBelow: 70, scrollBar: 14 };
// In a lower window than this, as on a phone held sideways, the buttons stand beside the board.
const LEAST_HEIGHT_TO_STACK = 480;
// A larger board is not enlarged to make room for percentages. Seeing the shading of all its holes
// tells more than reading the numbers of a few.
const MOST_HOLES_ENLARGED_FOR_CHANCES = 400;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// With hidden states, a hole may be a dead end for only some of them, so none is marked.
const isTrap = (hole) => !game.stateNames && traps.has(hole);

class BoardView {
  // With `onCheck`, the holes are buttons.
  constructor(onCheck) {
    this.isPlayable = Boolean(onCheck);
    this.holes = labels.map((label, hole) => {
      const parts = [element("span", "", label), element("b", "hunters"), element("small", "")];
      const node = element(onCheck ? "button" : "div", "hole", ...parts);
      node.classList.toggle("trap", isTrap(hole));
      node.title = game.names[hole];
      if (onCheck) this.makePlayable(node, hole, onCheck);
      else node.setAttribute("role", "img");
      return node;
    });
    $("board").setAttribute("role", "group");
    $("board").classList.toggle("long-names", hasLongNames);
    $("board").append(...this.holes);
    $("enlarge").addEventListener("change", () => {
      this.chosenToEnlarge = $("enlarge").checked;
      this.arrange();
    });
  }

  makePlayable(button, hole, onCheck) {
    // The board is one stop for the Tab key, and the arrow keys move within it.
    button.tabIndex = hole === holeOrder[0] ? 0 : -1;
    button.addEventListener("focus", () => {
      for (const other of this.holes) other.tabIndex = other === button ? 0 : -1;
    });
    button.addEventListener("click", (event) => onCheck(hole, event));
    // The page keys go through the holes in order, so none is out of reach in an odd shape.
    const focusInOrder = (step) => this.holes[holeOrder[placeOf[hole] + step]]?.focus();
    const actions = { PageUp: () => focusInOrder(-1), PageDown: () => focusInOrder(1) };
    for (const [key, direction] of Object.entries(DIRECTIONS)) {
      actions[key] = () => this.moveFocus(hole, direction);
    }
    onKey(button, actions);
  }

  // Focus the nearest hole in this direction. Distance to the side counts double.
  moveFocus(from, [right, down]) {
    const [fromX, fromY] = this.drawing.points[from];
    const distances = this.drawing.points.map(([x, y]) => {
      const ahead = (x - fromX) * right + (y - fromY) * down;
      const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
      return ahead > 0.01 ? ahead + 2 * aside : Infinity;
    });
    const nearest = Math.min(...distances);
    if (nearest < Infinity) this.holes[distances.indexOf(nearest)].focus();
  }

  // The least pitch for what is on show. A board that does not fit at this pitch scrolls.
  neededPitch() {
    const needs = [0];
    if (isPacked || (hasLongNames && this.isPlayable)) needs.push(LEAST_PITCH.longNames);
    if (this.isPlayable && !hasLongNames) {
      const byFinger = matchMedia("(pointer: coarse), (max-width: 600px)").matches;
      // A line can be folded to any width, so large holes never make it scroll sideways.
      const finger = game.layout.shape === "line" ? LEAST_PITCH.fingerOnALine : LEAST_PITCH.finger;
      needs.push(byFinger ? finger : LEAST_PITCH.numbers);
    }
    if ($("show-chances").checked && everyHole.length <= MOST_HOLES_ENLARGED_FOR_CHANCES) {
      needs.push(LEAST_PITCH.chances);
    }
    return Math.max(...needs);
  }

  // Fit the board under the page's heading if it can be read there, and else fill the frame.
  arrange() {
    const frame = $("board-frame");
    const page = document.documentElement;
    const isPrinting = page.classList.contains("printing");
    const isLow = innerHeight < LEAST_HEIGHT_TO_STACK && innerWidth > innerHeight;
    page.classList.toggle("low", isLow && !isPrinting);
    // Paper cannot scroll, so there the whole board is shown, however small.
    const needed = isPrinting ? 0 : this.neededPitch();
    const tallest = parseFloat(getComputedStyle(frame).maxHeight) - FRAME.slack;
    const frameTop = frame.getBoundingClientRect().top + scrollY;
    const belowHeading = innerHeight - frameTop - FRAME.roomBelow;
    // In a frame that is not yet on show, the page has no width at all.
    const width = Math.max(frame.offsetWidth - FRAME.slack, FRAME.leastWidth);
    const room = { width, height: Math.min(Math.max(FRAME.leastHeight, belowHeading), tallest) };
    let drawing = fitted(room, needed);
    if (drawing.pitch < Math.max(needed, LEAST_PITCH.numbers)) {
      room.height = tallest;
      drawing = fitted(room, needed);
    }
    const isSmall = drawing.pitch < Math.max(needed, LEAST_PITCH.chances);
    $("enlarge-label").hidden = !isSmall;
    // Until the reader ticks or unticks Enlarge, it is ticked whenever the board is too small.
    const isTooSmall = drawing.pitch < needed;
    $("enlarge").checked = isSmall && !isPrinting && (this.chosenToEnlarge ?? isTooSmall);
    if ($("enlarge").checked) {
      // Except on a touch screen, the scroll bar takes some of the width.
      if (!matchMedia("(pointer: coarse)").matches) room.width -= FRAME.scrollBar;
      drawing = enlarged(room, this.chosenToEnlarge ? LEAST_PITCH.enlarged : needed);
    }
    this.draw(drawing);
  }

  draw(drawing) {
    this.drawing = drawing;
    const { pitch, box, width, height } = drawing;
    const board = $("board");
    const sizes = {
      "--pitch": pitch,
      "--hole-width": pitch * box.width,
      "--hole-height": pitch * box.height,
      width,
      height,
    };
    for (const [name, pixels] of Object.entries(sizes)) {
      board.style.setProperty(name, `${pixels}px`);
    }
    board.classList.toggle("one-line", pitch < LEAST_PITCH.chances);
    board.classList.toggle("unnamed", pitch < LEAST_PITCH.numbers);
    this.holes.forEach((node, hole) => this.put(node, hole));
    if (this.bunny !== undefined) this.put($("bunny"), this.bunny);
    drawEdges(drawing);
  }

  put(node, hole) {
    const [x, y] = this.drawing.pixels[hole];
    node.style.left = `${x}px`;
    node.style.top = `${y}px`;
  }

  // Show round `at`. `reachable` and `chances` have a value for each hole, or are null while they
  // are hidden. `missed` are the last round's checks, and `cleared` is where its poison caught a
  // bunny. `hunters` has each walking hunter's hole, and `barred(hole)` says that it is too far.
  show({ at, reachable, chances, checks, missed, poisoned, cleared, hunters, barred, bunny }) {
    const huntersIn = everyHole.map(() => 0);
    for (const hole of hunters) huntersIn[hole]++;
    const checked = new Set(checks);
    const checkedBefore = new Set(missed);
    // Holes are shaded in proportion to the likeliest one. Once the hunt is won, all chances are 0.
    const likeliest = Math.max(0, ...(chances ?? [])) || 1;
    this.holes.forEach((node, hole) => {
      const inSet = Boolean(reachable?.[hole]);
      const chance = chances?.[hole] ? percent(chances[hole]) : "";
      const letter = inSet ? letterOf(hole, at) : "";
      const isShared = huntersIn[hole] > 1;
      node.dataset.group = letter;
      node.querySelector(".hunters").textContent = isShared ? `×${huntersIn[hole]}` : "";
      node.classList.toggle("reachable", inSet);
      node.classList.toggle("other-parity", inSet && parityOf(hole, at) === 1);
      node.classList.toggle("checked", checked.has(hole));
      node.classList.toggle("missed", checkedBefore.has(hole) && !checked.has(hole));
      node.classList.toggle("poisoned", poisoned.has(hole));
      node.classList.toggle("cleared", cleared.has(hole));
      node.classList.toggle("barred", barred(hole));
      node.lastChild.textContent = chance;
      if (chances) node.style.setProperty("--weight", chances[hole] / likeliest);
      const facts = [
        `Hole ${game.names[hole]}`,
        reachable && (inSet ? "reachable" : "clear"),
        chance,
        letter && `group ${letter}`,
        isShared && `${huntersIn[hole]} hunters`,
        cleared.has(hole) && "cleared by poison",
        checked.has(hole) && "checked",
        poisoned.has(hole) && "poisoned",
        isTrap(hole) && "dead end",
        barred(hole) && "too far to walk",
        hole === bunny && "the bunny is here",
      ];
      node.setAttribute("aria-label", facts.filter(Boolean).join(", "));
    });
    $("board").classList.toggle("chances", Boolean(chances));
    this.bunny = bunny;
    $("bunny").hidden = bunny === undefined;
    if (bunny !== undefined) this.put($("bunny"), bunny);
  }

  // Scroll an enlarged board, but never the page, so that this hole is well in view.
  follow(hole) {
    const frame = $("board-frame");
    const box = frame.getBoundingClientRect();
    const spot = this.holes[hole].getBoundingClientRect();
    const roomForBunny = SIZE.above * this.drawing.pitch;
    if (spot.left < box.left || spot.right > box.right) {
      frame.scrollLeft += spot.left - box.left - (box.width - spot.width) / 2;
    }
    if (spot.top - roomForBunny < box.top || spot.bottom > box.bottom) {
      frame.scrollTop += spot.top - box.top - (box.height - spot.height) / 2;
    }
  }
}
