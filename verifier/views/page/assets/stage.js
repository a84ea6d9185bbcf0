// Keeps the board, the diagram, the slider and the words on one round of one scene.
//
// A scene has:
//   hunt           the rounds, and the reachable set before each
//   frames         how many pictures it has: one for each round, and perhaps one for what is left
//   describe(at)   a title and sentences for the frame of round `at`
//   ending         a title and sentences for the frame after the last round
//   walk           the states of the bunny that is shown, if any, and its `walkLabel` for the key
// Where hunters walk, a scene also has:
//   huntersAt(at)  the hole of each hunter in round `at`
// The scene of a game in progress also has:
//   pending        the checks picked so far in this round
//   barred(hole)   whether the hole is too far for the walking hunter
// The scene of an endless escape also has:
//   canGoOn        whether `goOn()` can add more rounds

// In milliseconds: how long a frame of a run lasts, and how long the whole run should last.
const RUN = { slowest: 700, fastest: 30, whole: 20000 };
// A phone's address bar changes the window's height by less than this as the page scrolls.
const LEAST_CHANGE_OF_HEIGHT = 150;

class Stage {
  // `onChange` is told whenever what `settings` gives may have changed.
  constructor(onChange, onCheck) {
    this.onChange = onChange;
    this.board = new BoardView(onCheck);
    this.diagram = new Diagram((at) => this.go(at));
    const back = () => this.go(this.at - 1);
    const forward = () => {
      this.extendTo(this.at + 1);
      this.go(this.at + 1);
    };
    onPress("previous", back);
    onPress("next", forward);
    onPress("run", () => (this.timer ? this.pause() : this.run()));
    onKey(document, { ArrowLeft: back, ArrowRight: forward });
    $("round").addEventListener("input", () => this.go($("round").valueAsNumber - 1));
    $("show-reachable").addEventListener("change", () => this.redraw());
    // Unequal weights on the edges leave it open how a random bunny moves, unless the user said.
    $("show-chances").parentElement.hidden = !game.hasKnownChances;
    $("show-chances").addEventListener("change", () => {
      this.board.arrange();
      this.redraw();
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.drawDiagram()).observe($("diagram-frame"));
    // The status grows to hold its words but never shrinks, so the board stays under the pointer.
    new ResizeObserver(() => {
      $("status").style.minHeight = `${$("status").getBoundingClientRect().height}px`;
    }).observe($("status"));
    addEventListener("beforeprint", () => this.setPrinting(true));
    addEventListener("afterprint", () => this.setPrinting(false));
    let width = innerWidth;
    let height = innerHeight;
    addEventListener("resize", () => {
      if (innerWidth === width && Math.abs(innerHeight - height) < LEAST_CHANGE_OF_HEIGHT) return;
      width = innerWidth;
      height = innerHeight;
      $("status").style.minHeight = "";
      this.board.arrange();
    });
  }

  // The board and the diagram are drawn in pixels, so they are drawn again for the paper.
  setPrinting(isPrinting) {
    document.documentElement.classList.toggle("printing", isPrinting);
    this.board.arrange();
    this.redraw();
  }

  get last() {
    return this.scene.frames - 1;
  }

  // The stage's part of the address. A round is named only if it is not the one shown at first.
  settings(usualFrame) {
    const settings = {};
    if (!this.timer && this.at !== usualFrame) settings.round = String(this.at + 1);
    if ($("show-chances").checked) settings.probabilities = "on";
    if (!$("show-reachable").checked) settings.reachable = "off";
    return settings;
  }

  // Show a scene as the address describes it.
  restore(settings, scene, usualFrame) {
    $("show-chances").checked = game.hasKnownChances && settings.get("probabilities") === "on";
    $("show-reachable").checked = settings.get("reachable") !== "off";
    this.board.arrange();
    this.scene = scene;
    const round = Number.parseInt(settings.get("round"));
    const at = Number.isNaN(round) ? usualFrame : round - 1;
    this.extendTo(at);
    this.show(scene, clamp(0, at, this.last));
    this.follow();
  }

  show(scene, at = 0) {
    this.scene = scene;
    this.at = at;
    this.pause();
    this.redraw();
  }

  go(at) {
    this.pause();
    this.at = clamp(0, at, this.last);
    this.refresh();
    this.follow();
  }

  // An endless escape has no last frame: more rounds are played when they are wanted.
  extendTo(at) {
    if (at <= this.last || !this.scene.canGoOn) return;
    while (at > this.last && this.scene.canGoOn) this.scene.goOn();
    this.drawDiagram();
  }

  get isAtTheEnd() {
    return this.at === this.last && !this.scene.canGoOn;
  }

  run() {
    this.go(this.isAtTheEnd ? 0 : this.at);
    this.bringIntoView();
    const delay = clamp(RUN.fastest, RUN.whole / this.scene.frames, RUN.slowest);
    // A long hunt skips frames to end in time. The 0.001 keeps rounding from making a 1 into a 2.
    const stride = Math.ceil((delay * this.scene.frames) / RUN.whole - 0.001);
    this.setTimer(
      setInterval(() => {
        this.extendTo(this.at + stride);
        this.at = Math.min(this.at + stride, this.last);
        if (this.isAtTheEnd) this.pause();
        this.refresh();
        this.follow();
      }, delay),
    );
  }

  pause() {
    clearInterval(this.timer);
    this.setTimer(null);
  }

  setTimer(timer) {
    this.timer = timer;
    $("run").classList.toggle("running", Boolean(timer));
    $("run").setAttribute("aria-label", timer ? "Pause" : "Run");
    // A screen reader cannot keep up with a run.
    $("status").setAttribute("aria-live", timer ? "off" : "polite");
    this.onChange();
  }

  // On a small screen, the button that starts a replay may be far from the board.
  bringIntoView() {
    $("view").scrollIntoView({ block: "nearest" });
  }

  // Keep in sight the bunny that escapes, or else the check.
  follow() {
    const { hunt, walk } = this.scene;
    const bunny = hunt.won ? null : game.holeOf[walk[this.at]];
    const check = (hunt.rounds[this.at] ?? hunt.rounds[this.at - 1])?.[0];
    this.board.follow(bunny ?? check ?? holeOrder[0]);
  }

  // `redraw` is for a new scene or a new setting. `refresh` is enough for another round.
  redraw() {
    this.drawKey();
    this.refresh();
    this.drawDiagram();
  }

  drawDiagram() {
    this.diagram.draw(this.scene, $("show-reachable").checked);
    this.diagram.moveCursorTo(this.at);
  }

  refresh() {
    const { at, scene } = this;
    const { hunt, walk, pending } = scene;
    const isAfterTheRounds = at === hunt.rounds.length;
    const isPicking = isAfterTheRounds && Boolean(pending) && !hunt.won;
    const odds = $("show-chances").checked ? hunt.odds(at) : null;
    // This would give away a part of a reachable set that is hidden.
    const cleared = $("show-reachable").checked ? hunt.clearedByPoison(at - 1) : new Set();
    this.board.show({
      at,
      reachable: $("show-reachable").checked ? totalByHole(hunt.sets[at]) : null,
      chances: odds && totalByHole(odds.chances),
      checks: hunt.rounds[at] ?? pending ?? [],
      missed: pending ? hunt.rounds[at - 1] : [],
      // When no round follows, the poison of the last landing stays on show.
      poisoned: hunt.poisoned(isAfterTheRounds && !isPicking ? at - 1 : at),
      cleared,
      hunters: scene.huntersAt?.(at) ?? [],
      barred: (hole) => isPicking && scene.barred(hole),
      // Once it is caught, the bunny stays on show.
      bunny: game.holeOf[walk[at] ?? walk.at(-1)] ?? undefined,
    });
    this.diagram.moveCursorTo(at);

    const [title, ...sentences] = isAfterTheRounds ? scene.ending : scene.describe(at);
    const isAnyFree = hunt.sets[at].includes(1);
    if ($("show-reachable").checked && isAnyFree) {
      sentences.unshift(whereTheBunnyMayBe(hunt.sets[at]));
    }
    if (cleared.size) {
      const holes = [...cleared].sort((a, b) => a - b);
      sentences.unshift(`Poison cleared ${listed(holes)}.`);
    }
    $("status").replaceChildren(element("strong", "", title), " ", sentences.join(" "));
    $("status").classList.toggle("won", isAfterTheRounds && hunt.won);
    $("chance").hidden = !odds;
    if (odds) $("chance").textContent = chanceInWords(odds.free, isAnyFree);

    $("round").max = scene.frames;
    $("round").value = at + 1;
    $("round").setAttribute("aria-valuetext", title);
    enable("previous", at > 0);
    enable("next", !this.isAtTheEnd);
    enable("run", this.last > 0);
    this.onChange();
  }

  drawKey() {
    const swatch = (kind, text = "") => element("span", `hole ${kind}`, text);
    const { frames, pending, walk, walkLabel } = this.scene;
    const entries = [];
    if ($("show-reachable").checked) {
      for (const { colour, letter, label } of data.groups) {
        const kind = colour === 1 ? "reachable other-parity" : "reachable";
        entries.push([swatch(kind, letter), `reachable: ${label}`]);
      }
      if (!entries.length) entries.push([swatch("reachable"), "reachable"]);
      entries.push([swatch(""), "clear"]);
      if (game.poison) entries.push([swatch("cleared"), "just cleared by poison"]);
    }
    if (frames > 1 || pending) entries.push([swatch("checked"), "check"]);
    if (pending) entries.push([swatch("missed"), "checked last round"]);
    if (game.poison) entries.push([swatch("poisoned"), "poisoned: deadly to land in"]);
    if (everyHole.some(isTrap)) entries.push([swatch("trap"), "dead end: catches the bunny"]);
    if (pending && game.hunterMoves) entries.push([swatch("barred"), "too far to walk"]);
    if (game.hunterMoves && game.checks > 1) {
      entries.push([element("b", "hunters", "×2"), "hunters in one hole"]);
    }
    if (walk.length) entries.push([$("bunny").firstChild.cloneNode(true), walkLabel]);
    $("key").replaceChildren(...entries.map((parts) => element("li", "", ...parts)));
  }
}

function whereTheBunnyMayBe(set) {
  const holes = totalByHole(set).filter(Boolean).length;
  const outside = inNoHole(set) ? ", or in none" : "";
  return `The bunny may be in ${number(holes)} of ${counted(everyHole.length, "hole")}${outside}.`;
}

function chanceInWords(free, isAnyFree) {
  if (!isAnyFree) return "A bunny that moves at random is certainly caught by now.";
  const stillFree = `A bunny that moves at random is still free with chance ${percent(free)}.`;
  return `${stillFree} If so, the holes show where.`;
}
