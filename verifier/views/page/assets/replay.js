// The scene of a finished hunt: the program's answer, or the bunny that beat the player.

// Each round keeps a reachable set, so even an endless escape is followed only so far.
const MOST_REPLAYED_ROUNDS = 25000;
const ROUNDS_ADDED_AT_ONCE = 12;

// The item with this index, in a list whose items repeat for ever from `loopStart` on.
function itemAt(items, loopStart, index) {
  if (index < items.length) return items[index];
  return items[loopStart + ((index - loopStart) % (items.length - loopStart))];
}

class Replay {
  // If some rounds repeat, `cycle` is [the first of them, the round after the last of them].
  // The bunny's `states` repeat from `loopStart` on, if it escapes for ever.
  // If hunters walk, `hunters` has their `placings`, which may repeat from a `loopStart` too.
  constructor({ rounds, cycle, walkLabel, hunters }, bunny = {}, title = "Round") {
    const { states = [], loopStart = null } = bunny;
    Object.assign(this, { cycle, walkLabel, hunters, states, loopStart, title });
    this.hunt = new Hunt(rounds);
    this.isEndless = loopStart !== null;
    this.walk = this.unrolledWalk();
  }

  unrolledWalk() {
    if (!this.isEndless) return this.states;
    return this.hunt.rounds.map((_, at) => itemAt(this.states, this.loopStart, at));
  }

  // Unless the bunny is caught before it moves, its walk goes on to where it lands after the last round.
  get showsLastLanding() {
    return this.walk.length > this.hunt.rounds.length;
  }

  get frames() {
    const played = this.hunt.rounds.length;
    return this.isEndless ? played : played + 1;
  }

  huntersAt(at) {
    if (!this.hunters || at === this.hunt.rounds.length) return [];
    return itemAt(this.hunters.placings, this.hunters.loopStart, at);
  }

  get ending() {
    const { won, rounds } = this.hunt;
    const ending = [`After round ${number(rounds.length)}.`];
    if (won) ending.push("The reachable set is empty: every bunny is caught.");
    if (this.showsLastLanding) {
      ending.push(`The bunny shown has ${won ? "landed in poison" : "moved, and is still free"}.`);
    }
    return ending;
  }

  get canGoOn() {
    return this.isEndless && this.hunt.rounds.length < MOST_REPLAYED_ROUNDS;
  }

  goOn() {
    const [first, end] = this.cycle;
    const sequence = this.hunt.rounds.slice(0, end);
    for (let added = 0; added < ROUNDS_ADDED_AT_ONCE; added++) {
      this.hunt.play(itemAt(sequence, first, this.hunt.rounds.length));
    }
    this.walk = this.unrolledWalk();
  }

  // The title of round `at`, and then sentences about it.
  describe(at) {
    const { rounds } = this.hunt;
    const total = this.isEndless ? null : rounds.length;
    const sentences = describeRound(this.title, at, total, rounds[at], this.walk[at]);
    if (this.isEndless && at >= this.loopStart) {
      const period = this.states.length - this.loopStart;
      const what = period === 1 ? "this" : `the same ${number(period)} hops`;
      sentences.push(`It repeats ${what} for ever, and is never caught.`);
    }
    return sentences;
  }
}

function describeRound(title, at, total, checks, state) {
  const sentences = [
    `${title} ${number(at + 1)}${total ? ` of ${number(total)}` : ""}.`,
    checks.length ? `Check ${listed(checks)}.` : "No check.",
  ];
  if (state !== undefined) sentences.push(whereTheBunnyIs(state, checks));
  return sentences;
}

function whereTheBunnyIs(state, checks) {
  const hole = game.holeOf[state];
  const place = hole === null ? "no hole" : listed([hole]);
  const hidden = game.stateNames ? `, in the state ${game.stateNames[state]}` : "";
  const caught = isCaught(state, new Set(checks)) ? "caught " : "";
  const deadEnd = traps.has(state) ? ", a dead end" : "";
  return `The bunny shown is ${caught}in ${place}${hidden}${deadEnd}.`;
}
