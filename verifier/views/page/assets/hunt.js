// The rules of the game, as the program compiled them. Rounds are counted from 0 here.
//
// The bunny is in a state, and `game.holeOf` gives each state's hole, or null. Without hidden
// states, state i is hole i. A set is a flag for each state.

const everyState = [...game.moves.keys()];
const neighbours = game.arcs.map((targets) => new Set(targets));
game.arcs.forEach((targets, hole) => targets.forEach((to) => neighbours[to].add(hole)));

// The dead ends in which every round catches the bunny, whatever is checked.
const traps = new Set(game.traps);

// Whether a round with this set of checks catches a bunny in this state before it moves.
const isCaught = (state, checked) => checked.has(game.holeOf[state]) || traps.has(state);

// For each hole, the steps to the nearest of these checks, with edges taken in either direction.
function distancesFrom(checks) {
  const distance = everyHole.map(() => Infinity);
  const queue = [...checks];
  for (const hole of queue) distance[hole] = 0;
  for (const hole of queue) {
    for (const other of neighbours[hole]) {
      if (distance[other] === Infinity) {
        distance[other] = distance[hole] + 1;
        queue.push(other);
      }
    }
  }
  return distance;
}

// A function that gives the moves from a state after these checks.
function movesAfter(checks) {
  if (!game.flees || !checks.length) return (state) => game.moves[state];
  const distance = distancesFrom(checks);
  // A bunny that flees has no hidden states, so its states are holes.
  return (hole) => {
    const farthest = Math.max(...game.moves[hole].map((to) => distance[to]));
    return game.moves[hole].filter((to) => distance[to] === farthest);
  };
}

// A bunny is in `hole` in round `at`. This is the colour, 0 or 1, of the hole that it started in.
// The board has colours only if every move changes the colour.
const parityOf = (hole, at) => (game.colours ? game.colours[hole] ^ (at % 2) : 0);

// The letter of the group that may be in `hole` in round `at`. A lone group has none.
const letterOf = (hole, at) =>
  data.groups.find((group) => group.colour === parityOf(hole, at))?.letter ?? "";

// For each hole, the sum of the values of its states.
function totalByHole(values) {
  if (!game.stateNames) return values;
  const totals = new Float64Array(everyHole.length);
  game.holeOf.forEach((hole, state) => {
    if (hole !== null) totals[hole] += values[state];
  });
  return totals;
}

const inNoHole = (set) => game.holeOf.some((hole, state) => hole === null && set[state]);

// Keeping the chances of every round would take eight times the memory of the reachable sets. So
// only some are kept, and the rounds between those are worked out again when they are shown.
const ROUNDS_BETWEEN_KEPT_CHANCES = 64;

class Hunt {
  constructor(rounds = []) {
    const start = new Uint8Array(everyState.length);
    for (const state of game.start) start[state] = 1;
    this.rounds = [];
    // sets[at] is the reachable set before the checks of round `at`.
    this.sets = [start];
    const chances = Float64Array.from(start, (flag) => flag / game.start.length);
    this.keptChances = [{ chances, free: 1 }];
    for (const checks of rounds) this.play(checks);
  }

  get won() {
    return !this.sets.at(-1).includes(1);
  }

  // The holes that catch a bunny which lands in them at the end of round `at`.
  poisoned(at) {
    if (!game.poison) return new Set();
    return new Set(this.rounds.slice(Math.max(0, at + 1 - game.poison), at + 1).flat());
  }

  // A function that gives the states in which a bunny can be, still free, after round `at`.
  survivorsOf(at) {
    const checked = new Set(this.rounds[at]);
    const poisoned = this.poisoned(at);
    const moves = movesAfter(this.rounds[at]);
    return (state) => {
      if (isCaught(state, checked)) return [];
      if (!poisoned.size) return moves(state);
      return moves(state).filter((to) => !poisoned.has(game.holeOf[to]));
    };
  }

  // The holes in which poison caught a bunny that landed there at the end of round `at`.
  clearedByPoison(at) {
    const cleared = new Set();
    if (!game.poison || at < 0) return cleared;
    const checked = new Set(this.rounds[at]);
    const poisoned = this.poisoned(at);
    const moves = movesAfter(this.rounds[at]);
    for (const state of everyState) {
      if (!this.sets[at][state] || isCaught(state, checked)) continue;
      for (const to of moves(state)) {
        if (poisoned.has(game.holeOf[to])) cleared.add(game.holeOf[to]);
      }
    }
    return cleared;
  }

  play(checks) {
    const at = this.rounds.length;
    this.rounds.push(checks);
    const survivors = this.survivorsOf(at);
    const before = this.sets[at];
    const after = new Uint8Array(before.length);
    for (let state = 0; state < before.length; state++) {
      if (before[state]) for (const to of survivors(state)) after[to] = 1;
    }
    this.sets.push(after);
  }

  undo() {
    this.sets.pop();
    this.rounds.pop();
    const stillValid = Math.floor(this.rounds.length / ROUNDS_BETWEEN_KEPT_CHANCES) + 1;
    this.keptChances.splice(stillValid);
  }

  // A walk that is never caught; or, once the hunt is won, one that is caught in the last round.
  // It has a state for each round, and one more for its last landing, if it gets that far.
  walk() {
    const played = this.rounds.length;
    if (!this.won) return this.walkTo(played);
    const walk = this.walkTo(played - 1);
    const lastChecks = this.rounds.at(-1);
    if (isCaught(walk.at(-1), new Set(lastChecks))) return walk;
    // It got to move, and yet the hunt is won, so each of its moves lands in poison.
    const [landing] = movesAfter(lastChecks)(walk.at(-1));
    return [...walk, landing];
  }

  // The states of a bunny that is still free before the checks of round `last`, found backwards.
  walkTo(last) {
    const walk = [this.sets[last].indexOf(1)];
    for (let at = last - 1; at >= 0; at--) {
      const survivors = this.survivorsOf(at);
      const fits = (state) => this.sets[at][state] && survivors(state).includes(walk.at(-1));
      // Hopping between two holes is the easiest walk to follow.
      const canHopBack = walk.length > 1 && fits(walk.at(-2));
      walk.push(canHopBack ? walk.at(-2) : everyState.find(fits));
    }
    return walk.reverse();
  }

  // For a bunny that starts and moves at random: the chance that it is `free` before round `at`,
  // and if so, its `chances` of being in each state.
  odds(at) {
    const every = ROUNDS_BETWEEN_KEPT_CHANCES;
    const kept = Math.min(Math.floor(at / every), this.keptChances.length - 1);
    let odds = this.keptChances[kept];
    for (let round = kept * every; round < at; round++) {
      odds = this.oddsAfter(odds, round);
      const done = round + 1;
      if (done % every === 0) this.keptChances[done / every] = odds;
    }
    return odds;
  }

  oddsAfter({ chances, free }, at) {
    const moves = movesAfter(this.rounds[at]);
    const survivors = this.survivorsOf(at);
    const landed = new Float64Array(chances.length);
    chances.forEach((chance, state) => {
      if (!chance) return;
      const safe = new Set(survivors(state));
      moves(state).forEach((to, move, all) => {
        const share = game.moveChances?.[state][move] ?? 1 / all.length;
        if (safe.has(to)) landed[to] += chance * share;
      });
    });
    const surviving = landed.reduce((sum, chance) => sum + chance);
    if (surviving === 0) return { chances: landed, free: 0 };
    return { chances: landed.map((chance) => chance / surviving), free: free * surviving };
  }
}
