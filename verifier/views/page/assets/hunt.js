// The rules of the game. Rounds are counted from 0 here, and a set is a flag for each hole.

const neighbours = game.arcs.map((targets) => new Set(targets));
game.arcs.forEach((targets, hole) => targets.forEach((to) => neighbours[to].add(hole)));

// A function that gives the moves from a hole after these checks.
function movesAfter(checks) {
  if (!game.flees || !checks.length) return (hole) => game.moves[hole];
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
  return (hole) => {
    const farthest = Math.max(...game.moves[hole].map((to) => distance[to]));
    return game.moves[hole].filter((to) => distance[to] === farthest);
  };
}

// The colour of the hole in which a bunny that is in `hole` in round `at` started.
const parityOf = (hole, at) => (game.colours ? game.colours[hole] ^ (at % 2) : 0);

const ROUNDS_BETWEEN_KEPT_CHANCES = 64;

class Hunt {
  constructor(rounds = []) {
    const start = new Uint8Array(everyHole.length);
    for (const hole of game.start) start[hole] = 1;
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

  play(checks) {
    const free = this.sets.at(-1).slice();
    for (const hole of checks) free[hole] = 0;
    const next = new Uint8Array(free.length);
    const moves = movesAfter(checks);
    for (let hole = 0; hole < free.length; hole++) {
      if (free[hole]) for (const to of moves(hole)) next[to] = 1;
    }
    this.rounds.push(checks);
    this.sets.push(next);
  }

  undo() {
    this.sets.pop();
    this.rounds.pop();
    this.keptChances.splice(Math.floor(this.rounds.length / ROUNDS_BETWEEN_KEPT_CHANCES) + 1);
  }

  // A walk that no check meets; or, once the hunt is won, one that is caught in the last round.
  walk() {
    const walk = [];
    const won = this.won;
    for (let at = this.rounds.length - 1; at >= 0; at--) {
      const checks = new Set(won && !walk.length ? [] : this.rounds[at]);
      const moves = movesAfter(this.rounds[at]);
      const fits = (hole) =>
        this.sets[at][hole] &&
        !checks.has(hole) &&
        (!walk.length || moves(hole).includes(walk.at(-1)));
      // Hopping between two holes is the easiest walk to follow.
      walk.push(walk.length > 1 && fits(walk.at(-2)) ? walk.at(-2) : everyHole.find(fits));
    }
    return walk.reverse();
  }

  // For a bunny that starts and moves at random: the chance that it is `free` before round `at`,
  // and if so, its `chances` of being in each hole.
  odds(at) {
    const every = ROUNDS_BETWEEN_KEPT_CHANCES;
    const kept = Math.min(Math.floor(at / every), this.keptChances.length - 1);
    let odds = this.keptChances[kept];
    for (let done = kept * every; done < at;) {
      odds = oddsAfter(odds, this.rounds[done++]);
      if (done % every === 0) this.keptChances[done / every] = odds;
    }
    return odds;
  }
}

function oddsAfter({ chances, free }, checks) {
  const missed = chances.slice();
  for (const hole of checks) missed[hole] = 0;
  const total = missed.reduce((sum, chance) => sum + chance);
  const next = new Float64Array(missed.length);
  const moves = movesAfter(checks);
  missed.forEach((chance, hole) => {
    const options = chance ? moves(hole) : [];
    for (const to of options) next[to] += chance / total / options.length;
  });
  return { chances: next, free: free * total };
}
