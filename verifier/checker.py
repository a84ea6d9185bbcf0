"""The trusted checker of proof files: python -I -S checker.py FILE...

It imports nothing but the standard library, and takes nothing in a file on trust.
docs/proof-format.md specifies the files, and says why each named obligation is enough.
Exit code: 0 proved, 1 rejected, 2 not a proof, 3 stopped at a limit.
A hole is its index in `holes`. A mask is a set of holes as the bits of a number.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from math import inf, lcm
from operator import or_
from typing import Any, NamedTuple

MAX_FILE_BYTES, MAX_HOLES, MAX_MOVES, MAX_ROUNDS = 128 * 2**20, 2**20, 10**7, 10**7
MAX_MASK_HOLES, MAX_CELLS, MAX_COUNTINGS = 20_000, 8_000_000, 4
# The time allowed: so many seconds, and one more for each so many bytes of the file.
SECONDS, BYTES_PER_SECOND = 20, 5000
KINDS = ("captures", "escapes", "shortest", "at-least", "impossible")
BUNNIES = {"move": "must move", "stay": "may move or stay", "flee": "flees the checks"}
EXIT_CODES = {"proved": 0, "refuted": 1, "malformed": 2, "unknown": 3}
Successors = Callable[[int], Iterator[Iterable[int]]]


class Stop(Exception):
    """Its arguments: a key of EXIT_CODES, and the obligation that failed or another cause."""


def require(holds: object, obligation: str) -> None:
    if not holds:
        raise Stop("refuted", obligation)


def expect(holds: object, cause: str) -> None:
    if not holds:
        raise Stop("malformed", cause)


def is_number(value: Any, least: int, most: float = inf) -> bool:
    return type(value) is int and least <= value <= most


def is_list(value: Any, fits: Callable[[Any], bool]) -> bool:
    return type(value) is list and all(map(fits, value))


def is_hex(text: Any) -> bool:
    return type(text) is str and text != "" and not text.strip("0123456789abcdef")


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def mask(holes: Iterable[int]) -> int:
    return union(1 << hole for hole in holes)


def members(holes: int) -> list[int]:
    return [hole for hole, bit in enumerate(reversed(bin(holes))) if bit == "1"]


class Game:
    def __init__(self, data: Any, seconds: float) -> None:
        fields = {"holes", "moves", "checks", "bunny", "start"}
        expect(type(data) is dict and set(data) == fields, f"a game has {sorted(fields)}")
        self.holes, self.arcs, self.checks = data["holes"], data["moves"], data["checks"]
        self.bunny, self.seconds = data["bunny"], seconds
        self.deadline = time.monotonic() + seconds
        expect(is_list(self.holes, lambda name: type(name) in (int, str)), "holes lists names")
        self.size = size = len(self.holes)
        self.mask_cells = 1 + size // 256
        expect(size <= MAX_HOLES, f"it has more than {MAX_HOLES:,} holes, which is the limit")
        self.index = {name: hole for hole, name in enumerate(self.holes)}
        expect(len(self.index) == size, "two holes have one name")
        expect(is_list(self.arcs, self.are_holes), "moves has lists of indices into holes")
        expect(len(self.arcs) == size, "moves has one list for each hole")
        expect(sum(map(len, self.arcs)) <= MAX_MOVES, f"it has more than {MAX_MOVES:,} moves")
        expect(self.are_holes(data["start"]) and data["start"], "start has indices into holes")
        expect(is_number(self.checks, 1), "checks is a whole number, at least 1")
        expect(self.bunny in list(BUNNIES), "bunny is move, stay or flee")
        self.start, self.flees = set(data["start"]), self.bunny == "flee"
        self.moves = [
            tuple({*arcs, hole} if self.bunny == "stay" or not arcs else {*arcs})
            for hole, arcs in enumerate(self.arcs)
        ]
        self.sources: list[list[int]] = [[] for _ in range(size)]
        for hole, targets in enumerate(self.moves):
            for target in targets:
                self.sources[target].append(hole)
        self.moves_after = lru_cache(2 + 10**6 // size)(self.derive_moves_after)

    def are_holes(self, value: Any) -> bool:
        return is_list(value, lambda hole: is_number(hole, 0, self.size - 1))

    def is_order(self, value: Any) -> bool:
        return self.are_holes(value) and sorted(value) == list(range(self.size))

    def watch(self, cells: int = 0) -> None:
        """Stop when the time is up, or before a table of so many cells fills the memory."""
        if cells > MAX_CELLS:
            raise Stop("unknown", f"checking it needs a table of more than {MAX_CELLS:,} cells")
        if time.monotonic() > self.deadline:
            raise Stop("unknown", f"checking it takes longer than {self.seconds:.0f} s, the limit")

    def derive_moves_after(self, checks: tuple[int, ...]) -> list[tuple[int, ...]]:
        """Each hole's moves after a round with these checks."""
        if not self.flees:
            return self.moves
        away, queue = [inf] * self.size, list(checks)
        for hole in queue:
            away[hole] = 0
        for hole in queue:
            for other in (*self.moves[hole], *self.sources[hole]):
                if away[other] == inf:
                    away[other] = away[hole] + 1
                    queue.append(other)
        farthest = [max(away[to] for to in targets) for targets in self.moves]
        pairs = zip(self.moves, farthest, strict=True)
        return [tuple(to for to in targets if away[to] == far) for targets, far in pairs]

    def is_sequence(self, value: Any) -> bool:
        def is_name(name: Any) -> bool:
            return type(name) in (int, str) and name in self.index

        return is_list(value, lambda names: is_list(names, is_name)) and len(value) > 0

    def play(self, sequence: list[Any], repeat_from: int | None, rounds: int) -> Iterator[Any]:
        """The checks of each of the first so many rounds."""
        require(all(len(set(names)) <= self.checks for names in sequence), "checks-a-round")
        require(repeat_from is not None or rounds <= len(sequence), "capture")
        for at in range(rounds):
            self.watch()
            yield tuple(self.index[name] for name in looped(sequence, repeat_from, at))


def looped(items: list[Any], start: int | None, at: int) -> Any:
    return items[at if start is None or at < start else start + (at - start) % (len(items) - start)]


def check_capture(game: Game, sequence: Any, repeat_from: int | None, rounds: int) -> None:
    """Some bunny is free after each round before the last, and none after the last."""
    older, old, last_checks = set[int](), set[int](), tuple[int, ...]()
    changed, recent = list[int](), list[tuple[int, ...]]()
    for at, checks in enumerate(game.play(sequence, repeat_from, rounds)):
        require(at == 0 or old, "worst-case")
        moves, checked = game.moves_after(last_checks), set(checks)
        # `older`, the free holes of two rounds ago, becomes this round's. A hole can differ
        # only if a source of it changed last round, or one of the two rounds checks it.
        suspects: Iterable[int] = range(game.size)
        if at > 2 and not game.flees:
            suspects = checked.union(recent[0], *(moves[hole] for hole in changed))
        changed, fled_to = [], {to for hole in old for to in moves[hole]} if game.flees else set()
        for hole in suspects:
            entered = hole in fled_to if game.flees else not old.isdisjoint(game.sources[hole])
            free = hole not in checked and (entered if at else hole in game.start)
            if free != (hole in older):
                changed.append(hole)
        older.symmetric_difference_update(changed)
        older, old, last_checks, recent = old, older, checks, [last_checks, checks]
    require(rounds > 0 and not old, "capture")


def check_escape(game: Game, sequence: Any, repeat_from: int | None, evidence: Any) -> None:
    """The walk is legal and misses every check, until it and the sequence are back in step."""
    walk, loop_start, rounds = evidence.get("walk"), evidence.get("loop_start"), len(sequence)
    require(game.are_holes(walk), "evidence")
    if repeat_from is None:
        require(len(walk) == rounds and loop_start is None, "walk-length")
    else:
        require(is_number(loop_start, 0, len(walk) - 1), "walk-length")
        period = lcm(rounds - repeat_from, len(walk) - loop_start)
        rounds = max(repeat_from, loop_start) + period + 1
    options: Iterable[int] = game.start
    for at, checks in enumerate(game.play(sequence, repeat_from, rounds)):
        hole = looped(walk, loop_start, at)
        require(hole in options, "walk-legal")
        require(hole not in checks, "walk-unchecked")
        options = game.moves_after(checks)[hole]


def check_bound(game: Game, checks: int, rounds: float, evidence: Any) -> None:
    """With so many checks a round, no sequence wins in fewer rounds, which may be infinite."""
    if rounds <= 1 or checks == 0:
        return
    require(type(evidence) is dict and evidence.get("rule") in list(RULES), "evidence")
    RULES[evidence["rule"]](game, min(checks, game.size), rounds, evidence)


def check_refuge(game: Game, checks: int, rounds: float, evidence: Any) -> None:
    """The bunny always has more holes to choose from than there are checks."""
    require(not game.flees, "not-fleeing")
    require(game.are_holes(evidence.get("holes")), "evidence")
    holes = set(evidence["holes"])
    choices = (game.start, *(game.moves[hole] for hole in holes))
    require(all(len(holes.intersection(options)) > checks for options in choices), "refuge")


def check_visits(game: Game, checks: int, rounds: float, evidence: Any) -> None:
    """A hole with more two-way neighbours than checks must be checked in each parity it is in."""
    require(not game.flees, "not-fleeing")
    odd = even = 0
    for hole, sources in enumerate(game.sources):
        if len(set(sources).intersection(game.moves[hole])) > checks:
            odd += hole in game.start
            even += len(game.start.intersection(sources)) > checks
    require(max(2 * -(-odd // checks) - 1, 2 * -(-even // checks)) >= rounds, "visits")


def check_sets(game: Game, checks: int, rounds: float, evidence: Any) -> None:
    """After t rounds the reachable set is covered: it holds a set of one of the layers 0 to t,
    or counting shows that it needs the rest of the rounds."""
    game.watch(0 if game.size <= MAX_MASK_HOLES else MAX_CELLS + 1)
    require(not game.flees or set(evidence) == {"rule", "layers"}, "not-fleeing")
    side, countings = evidence.get("side", []), evidence.get("counting", [])
    require(game.are_holes(side) and is_list(countings, lambda c: type(c) is dict), "evidence")
    require(len(countings) <= MAX_COUNTINGS, "evidence")
    require(is_list(evidence.get("layers"), lambda layer: is_list(layer, is_hex)), "evidence")
    everything, plain = (1 << game.size) - 1, [mask(targets) for targets in game.moves]
    sides = everything ^ mask(side), mask(side)
    moves = compress(game, plain, evidence["compression"]) if "compression" in evidence else plain
    require(not side or not any(moves[h] & s for s in sides for h in members(s)), "sides")
    bases = [moves if counting.get("compressed") else plain for counting in countings]
    tests = [counted(game, b, sides, checks, c) for b, c in zip(bases, countings, strict=True)]
    successors = fled(game, checks) if game.flees else guarded(game, moves, sides, checks)
    # `holding` has, for each hole, a bit for each listed set that holds it.
    holding, listed, waiting = [0] * game.size, 0, {mask(game.start)}
    for played, layer in enumerate(evidence["layers"] + [[]]):
        sets, left = [int(text, 16) for text in layer], rounds - played
        require(all(0 < holes <= everything for holes in sets), "layers-nonempty")
        for hole in range(game.size if sets else 0):
            game.watch()
            holding[hole] |= int("".join("01"[s >> hole & 1] for s in sets), 2) << listed
        listed += len(sets)
        for holes in waiting.difference(sets):
            game.watch()
            if left > (holes != 0) and all(may_win(holes, left - 1) for may_win in tests):
                stick_out = union(holding[hole] for hole in members(everything ^ holes))
                covered = stick_out.bit_count() < listed
                require(covered, "layers-closed" if played else "start-covered")
        waiting = set()
        for found in (found for holes in sets for found in successors(holes)):
            waiting.update(found)
            game.watch(len(waiting) * game.mask_cells)


def fled(game: Game, checks: int) -> Successors:
    """The set that each possible round leaves."""
    rounds: list[tuple[int, ...]] = [()]
    for hole in range(game.size):
        game.watch(8 * len(rounds))
        rounds += [(*fewer, hole) for fewer in rounds if len(fewer) < checks]

    def successors(holes: int) -> Iterator[Iterable[int]]:
        inside = members(holes)
        for checked in rounds:
            moves = game.moves_after(checked)
            yield [mask({to for hole in inside if hole not in checked for to in moves[hole]})]

    return successors


def guarded(game: Game, moves: list[int], sides: tuple[int, int], checks: int) -> Successors:
    """Sets such that whatever one round leaves contains one of them.

    A hole stays clear only if its guard, all its sources in the set, is checked. So only unions
    of guards matter, and of those only the ones to which no further guard can be added.
    """
    sources = [0] * game.size
    for hole, targets in enumerate(moves):
        game.watch()
        for target in members(targets):
            sources[target] |= 1 << hole

    @lru_cache(20_000 if sides[1] else 2)
    def outcomes(part: int) -> list[set[int]]:
        entered = [(1 << hole, own & part) for hole, own in enumerate(sources) if own & part]
        guards = [(hole, guard) for hole, guard in entered if guard.bit_count() <= checks]
        choices, onward = {0}, union(hole for hole, _ in entered)
        for guard in {guard for _, guard in guards}:
            game.watch(4 * len(choices) * game.mask_cells)
            choices |= {held | guard for held in choices if (held | guard).bit_count() <= checks}
        by_checks: list[set[int]] = [set() for _ in range(checks + 1)]
        for held in choices:
            game.watch()
            left = onward ^ union(hole for hole, guard in guards if guard | held == held)
            larger = [(held | guard).bit_count() for _, guard in guards if guard & ~held]
            for count in range(held.bit_count(), min([checks + 1, *larger])):
                by_checks[count].add(left)
        return by_checks

    def successors(holes: int) -> Iterator[Iterable[int]]:
        first, second = (outcomes(holes & side) for side in sides)
        for count in range(checks + 1) if sides[1] else [checks]:
            for left in second[checks - count]:
                yield map(left.__or__, first[count])

    return successors


def compress(game: Game, moves: list[int], evidence: Any) -> list[int]:
    """Moves under which the game is as long: each hole also has those before it in its chains."""
    require(type(evidence) is dict and game.is_order(evidence.get("order")), "evidence")
    partitions, place = evidence.get("partitions"), {h: i for i, h in enumerate(evidence["order"])}
    require(is_list(partitions, lambda chains: is_list(chains, game.are_holes)), "evidence")
    before: list[set[int]] = [set() for _ in moves]
    for chains in partitions:
        taken = {hole for chain in chains for hole in chain}
        require(len(taken) == sum(map(len, chains)), "chains-ordered")
        for a, b in (pair for chain in chains for pair in pairwise(chain)):
            require(place[a] < place[b], "chains-ordered")
            before[b].add(a)
        chains = chains + [[hole] for hole in range(game.size) if hole not in taken]
        fronts = [list(accumulate((1 << hole for hole in c), or_, initial=0)) for c in chains]
        start = mask(game.start)
        require(all(start & own[-1] in own for own in fronts), "chains-start")
        for chain in chains:
            subsets = [(0, 0)]
            for hole in chain:
                game.watch(8 * len(subsets) * game.mask_cells)
                subsets += [(size + 1, spread | moves[hole]) for size, spread in subsets]
            spreads = list(accumulate((moves[hole] for hole in chain), or_, initial=0))
            for own in (own for own in fronts if own[-1] & spreads[-1]):
                game.watch()
                require(all(spread & own[-1] in own for spread in spreads), "chains-fronts")
                least = [(spread & own[-1]).bit_count() for spread in spreads]
                fewer = ((spread & own[-1]).bit_count() < least[size] for size, spread in subsets)
                require(not any(fewer), "chains-least")
    widened = list(moves)
    for hole in evidence["order"]:
        widened[hole] = moves[hole] | union(widened[earlier] for earlier in before[hole])
    return widened


def counted(
    game: Game, moves: list[int], sides: tuple[int, int], checks: int, evidence: Any
) -> Callable[[int, float], bool]:
    """A test that is true whenever a set can be cleared in so many rounds. It sees only weights."""
    weights, order = evidence.get("weights"), evidence.get("order")
    require(is_list(weights, lambda weight: is_number(weight, 0)), "evidence")
    require(len(weights) == game.size and game.is_order(order), "evidence")
    weigh = lru_cache(2**16)(lambda holes: sum(map(weights.__getitem__, members(holes))))
    game.watch((weigh(sides[0]) + 32) * (weigh(sides[1]) + 32))
    # after[side][j][w]: the least weight next round, from weight w with j checks on that side.
    after = []
    for side in sides:
        holes = [hole for hole in order if side >> hole & 1]
        least = least_spread(game, [(weights[h], moves[h]) for h in holes], weigh)
        heaviest = sorted((weights[hole] for hole in holes), reverse=True) + [0] * checks
        game.watch(len(least) * (checks + 1))
        taken = accumulate(heaviest[:checks], initial=0)
        after.append([([0] * weight + least)[: len(least)] for weight in taken])
    # needed[a][b]: the rounds needed from these two weights. Past a row's end, none suffice.
    needed, ends, played = [[0]] + [list[int]() for _ in after[0][0][1:]], [-1], 0
    while ends != (ends := [len(row) for row in needed]):
        played += 1
        for first, second in zip(after[0], reversed(after[1]), strict=True):
            game.watch()
            for weight, row in zip(first, needed, strict=True):
                while len(row) < len(second):
                    a, b = (second[len(row)], weight) if sides[1] else (weight, 0)
                    if b >= ends[a]:
                        break
                    row.append(played)

    def may_win(holes: int, rounds: float) -> bool:
        row, b = needed[weigh(holes & sides[0])], weigh(holes & sides[1])
        return b < len(row) and row[b] <= rounds

    return may_win


def least_spread(game: Game, holes: list[tuple[int, int]], weigh: Callable[[int], int]) -> Any:
    """For each w, the least weight that some of these (weight, moves) of weight >= w move to."""
    ahead = list(accumulate((moves for _, moves in reversed(holes)), or_, initial=0))
    # A table for each set of later holes' targets that the holes chosen so far cover.
    tables: dict[int, list[float]] = {0: [0]}
    for (weight, moves), later in zip(holes, ahead[-2::-1], strict=True):
        grown: dict[int, list[float]] = {}
        for covered, table in tables.items():
            game.watch(len(grown) * (len(table) + weight + 16))
            gain, padding = weigh(moves & ~covered), [inf] * weight
            taken = padding + [spread + gain for spread in table]
            for key, new in ((covered, table + padding), (covered | moves, taken)):
                old = grown.get(key & later, new)
                grown[key & later] = [a if a < b else b for a, b in zip(old, new, strict=True)]
        tables = grown
    return list(accumulate(reversed(tables[0]), min))[::-1]


RULES = {"refuge": check_refuge, "visits": check_visits, "sets": check_sets}


def read_claim(game: Game, claim: Any) -> str:
    """The claim in words. They are read off the game and the claim alone."""
    expect(type(claim) is dict and claim.get("kind") in KINDS, f"a claim's kind is one of {KINDS}")
    fields = {"kind", "rounds", "sequence", "repeat_from", "fewest_checks"}
    expect(set(claim) <= fields, f"a claim has no fields but {sorted(fields)}")
    expect(type(claim.get("fewest_checks", False)) is bool, "fewest_checks is true or false")
    kind, rounds, repeat_from = claim["kind"], claim.get("rounds"), claim.get("repeat_from")
    subject = ""
    if kind in ("captures", "escapes"):
        expect(game.is_sequence(sequence := claim.get("sequence")), "sequence has lists of holes")
        repeats_well = repeat_from is None or is_number(repeat_from, 0, len(sequence) - 1)
        expect(repeats_well, "repeat_from is null or an index into sequence")
        subject = f"the sequence {json.dumps(sequence)}"
        subject += "" if repeat_from is None else f", repeated from its round {repeat_from + 1},"
    if kind not in ("escapes", "impossible"):
        expect(is_number(rounds, 0, MAX_ROUNDS), f"rounds is a whole number up to {MAX_ROUNDS:,}")
    words = {
        "captures": f"{subject} catches every bunny within {rounds} rounds, and no sooner",
        "escapes": f"{subject} does not guarantee capture",
        "shortest": f"the shortest sequence that guarantees capture has {rounds} rounds",
        "at-least": f"no sequence guarantees capture in fewer than {rounds} rounds",
        "impossible": "no sequence guarantees capture",
    }[kind] + "; fewer checks a round never suffice" * claim.get("fewest_checks", False)
    names = [json.dumps(name) for name in game.holes]
    game.watch(sum(len(names[to]) for targets in game.arcs for to in targets) // 16)
    if all({*to} == {h - 1, h + 1} - {-1, game.size} for h, to in enumerate(game.arcs)):
        board = f"a line of {game.size} holes ({', '.join(names)})"
    else:
        arcs = (f"{names[h]} -> {' '.join(names[t] for t in to)}" for h, to in enumerate(game.arcs))
        board = f"the board of {game.size} holes with the moves ({'; '.join(arcs)})"
    start = ", ".join(names[hole] for hole in sorted(game.start))
    return (
        f"On {board}, with up to {game.checks} check{'s' * (game.checks > 1)} a round, against a "
        f"bunny that {BUNNIES[game.bunny]} and starts "
        f"{'anywhere' if len(game.start) == game.size else f'in one of ({start})'}: {words}."
    )


def check_claim(game: Game, claim: Any, evidence: Any) -> None:
    require(type(evidence) is dict, "evidence")
    kind, rounds = claim["kind"], claim.get("rounds")
    if kind == "captures":
        check_capture(game, claim["sequence"], claim.get("repeat_from"), rounds)
    elif kind == "escapes":
        check_escape(game, claim["sequence"], claim.get("repeat_from"), evidence)
    else:
        if kind == "shortest":
            require(game.is_sequence(evidence.get("sequence")), "evidence")
            check_capture(game, evidence["sequence"], None, rounds)
        least = inf if kind == "impossible" else rounds
        check_bound(game, game.checks, least, evidence.get("bound"))
    if claim.get("fewest_checks"):
        check_bound(game, game.checks - 1, inf, evidence.get("fewer_checks"))


class Outcome(NamedTuple):
    verdict: str
    # What the file claims, if it can be read. It is proved only if the verdict says so.
    statement: str | None
    cause: str | None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    expect(len(dict(pairs)) == len(pairs), "an object has one key twice")
    return dict(pairs)


def check_bytes(data: bytes, seconds: float | None = None) -> Outcome:
    statement = None
    try:
        expect(len(data) <= MAX_FILE_BYTES, f"it is larger than {MAX_FILE_BYTES:,} bytes")
        try:
            proof = json.loads(data, object_pairs_hook=without_repeats)
        except (ValueError, RecursionError) as error:
            raise Stop("malformed", f"it is not JSON: {error}") from None
        expect(type(proof) is dict and proof.get("format") == "bunny-proof/1", "not bunny-proof/1")
        game = Game(proof.get("game"), seconds or SECONDS + len(data) / BYTES_PER_SECOND)
        statement = read_claim(game, proof.get("claim"))
        expect("evidence" in proof, "it has no evidence")
        check_claim(game, proof["claim"], proof["evidence"])
    except Stop as stop:
        return Outcome(stop.args[0], statement, stop.args[1])
    except (MemoryError, KeyboardInterrupt) as stop:
        return Outcome("unknown", statement, f"checking was stopped by {type(stop).__name__}")
    return Outcome("proved", statement, None)


def check_file(path: str, seconds: float | None = None) -> Outcome:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return check_bytes(file.read(MAX_FILE_BYTES + 1), seconds)
    except OSError as error:
        return Outcome("malformed", None, f"it cannot be read: {error.strerror}")


def overall(outcomes: list[Outcome]) -> str:
    """The verdict on several files: the first of these that any has. No file proves nothing."""
    verdicts = {outcome.verdict for outcome in outcomes} or {"malformed"}
    return next(v for v in ("malformed", "refuted", "unknown", "proved") if v in verdicts)


if __name__ == "__main__":
    results = [check_file(path) for path in sys.argv[1:]]
    for path, result in zip(sys.argv[1:], results, strict=True):
        print(f"{path!a}: {result.verdict}: {result.cause or result.statement}")
    if not results:
        print(__doc__, file=sys.stderr)
    sys.exit(EXIT_CODES[overall(results)])
