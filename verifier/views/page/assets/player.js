// The player's game: what was picked, what may be picked next, and both as text for the address.

class Player {
  constructor() {
    this.hunt = new Hunt();
    // The holes picked in each round, and in the round in progress. Where hunters walk, these are
    // the holes of the first hunter, of the second and so on, and a hole may come twice.
    this.picks = [];
    this.pending = [];
  }

  get hasBegun() {
    return this.picks.length > 0 || this.pending.length > 0;
  }

  // The hole of the walking hunter whose turn it is. Before round 1 it has none.
  get hunterToMove() {
    return game.hunterMoves ? this.picks.at(-1)?.[this.pending.length] : undefined;
  }

  get canEndRound() {
    const huntersAreUnplaced = Boolean(game.hunterMoves) && !this.picks.length;
    return !this.hunt.won && !huntersAreUnplaced;
  }

  // The hole of each walking hunter in round `at`. In the round in progress, some have yet to move.
  huntersAt(at) {
    if (!game.hunterMoves) return [];
    if (at < this.picks.length) return this.picks[at];
    const yetToMove = this.picks.at(-1)?.slice(this.pending.length) ?? [];
    return [...this.pending, ...yetToMove];
  }

  isTooFar(hole) {
    const from = this.hunterToMove;
    return from !== undefined && !game.hunterMoves[from].includes(hole);
  }

  // A round ends with its last check. Picking a hole again takes that check back, except where
  // hunters walk, since two of them may stand in one hole.
  pick(hole) {
    if (this.hunt.won || this.isTooFar(hole)) return;
    const takesBack = !game.hunterMoves && this.pending.includes(hole);
    if (takesBack) this.pending.splice(this.pending.indexOf(hole), 1);
    else this.pending.push(hole);
    if (this.pending.length === game.checks) this.endRound();
  }

  endRound() {
    // A walking hunter never rests from checking: one that was not moved checks where it is.
    while (this.hunterToMove !== undefined) this.pending.push(this.hunterToMove);
    this.picks.push(this.pending);
    this.hunt.play([...new Set(this.pending)]);
    this.pending = [];
  }

  undo() {
    if (this.pending.length) {
      this.pending.pop();
    } else {
      this.picks.pop();
      this.hunt.undo();
    }
  }

  // Holes are written by their place on the board, from 1: `2,3.5,-` is 2, {3, 5} and a wait.
  get texts() {
    const written = (holes) => holes.map((hole) => hole + 1).join(".");
    const played = this.picks.map((holes) => written(holes) || "-").join(",");
    return { played, picked: written(this.pending) };
  }

  // The game that these texts describe, or null if it cannot be played on this page.
  static from(played, picked) {
    const player = new Player();
    const pickAll = (text) => {
      for (const place of text.split(".")) {
        const hole = Number(place) - 1;
        if (everyHole.includes(hole)) player.pick(hole);
      }
    };
    const rounds = played ? played.split(",") : [];
    rounds.forEach((round, at) => {
      pickAll(round);
      // A round that uses all its checks has ended by itself.
      const isStillOpen = player.picks.length === at;
      if (isStillOpen && player.canEndRound) player.endRound();
    });
    pickAll(picked);
    // Whatever the rules forbid was skipped above, and then the game does not read back the same.
    const { texts } = player;
    return texts.played === played && texts.picked === picked ? player : null;
  }
}
