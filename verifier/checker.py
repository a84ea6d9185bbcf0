"""The trusted checker of proof files: python -I -S checker.py [--moves] FILE...

It imports nothing but the standard library, and takes nothing in a file on trust.
docs/internals/proof-format.md specifies the files, and says why each named obligation is enough.
Exit code: 0 proved, 1 rejected, 2 not a proof, 3 stopped at a limit.
--moves adds the board's moves to each statement, and shortens nothing in it.
"""

# The parts of this file, in order:
#
#   1. Stopping            how an obligation fails; the clock, the limit on memory, and caches
#   2. The game            the rules, and the moves that they give the bunny
#   3. Reading a file      what a well-formed game and claim are
#   4. Claims              which obligations each kind of claim has
#   5. Sequences           captures, escapes, and hunters that walk
#   6. Bounds              refuge, visits, hideouts, confined, positions and sets
#   7. Aids to `sets`      counting, costs and compression
#   8. Masks               data structures that know nothing of the game
#   9. The duel            mixes of sequences and of walks, and the best replies to them
#  10. The statement       the claim and the game in words
#  11. Checking files      the entry points
#
# A hole is its index in `holes`. The bunny is in a *state*; unless the game has hidden states,
# state i is hole i. A *mask* is a set of holes or states as the bits of a number.
# In the statements of the rules, k is the number of checks a round and R the number of rounds.

import hashlib
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial, reduce
from itertools import accumulate, combinations, combinations_with_replacement, filterfalse, pairwise
from math import ceil, comb, inf, isqrt, lcm
from operator import getitem, or_
from typing import Any, NamedTuple, TypeVar

FORMATS = ("bunny-proof/1", "bunny-proof/2", "bunny-proof/3")
KINDS = ("captures", "escapes", "shortest", "at-least", "impossible")
BUNNIES = ("move", "stay", "flee")
HUNTERS = ("free", "walk")
DEAD_ENDS = ("stay", "caught")
EXIT_CODES = {"proved": 0, "refuted": 1, "malformed": 2, "unknown": 3}

# A file past one of these is malformed.
MAX_FILE_BYTES = 128 * 2**20
MAX_HOLES = 2**20
MAX_MOVES = 10**7
MAX_ROUNDS = 10**7
# The most entries of `counting`.
MAX_COUNTINGS = 4
# The largest `by` of a duel, and the largest of its other numbers.
MAX_DUEL_DEADLINE = 10_000
MAX_WEIGHT = 10**18
# Past one of these the verdict is unknown. A cell is about as much memory as one small number.
MAX_MASK_HOLES = 20_000
MAX_CELLS = 8_000_000
# How many cells a cache may fill. This affects the speed alone.
CACHE_CELLS = 2_000_000

# The default time limit is so many seconds, and one more for each so many bytes of the file.
SECONDS = 20
BYTES_PER_SECOND = 5000
# Work that has been finished does not count towards it: up to so long for each set, position
# or round that the file lists. A repeating sequence gets as much for so many rounds for each
# round or hole that is listed, and then only a moment for each further round.
SECONDS_PER_ENTRY = 10
ROUNDS_PER_ENTRY = 4
SECONDS_PER_REPEAT = 1e-5

Name = int | str
Holes = tuple[int, ...]
Item = TypeVar("Item")
Result = TypeVar("Result")


# ==================================================================================================
# 1. Stopping
# ==================================================================================================


class Stop(Exception):
    """Checking ends without a proof. `cause` is the obligation that failed, or a sentence."""

    def __init__(self, verdict: str, cause: str) -> None:
        super().__init__(verdict, cause)
        self.verdict = verdict
        self.cause = cause


def require(holds: bool, obligation: str) -> None:
    """Reject the proof unless the obligation holds."""
    if not holds:
        raise Stop("refuted", obligation)


def expect(holds: bool, cause: str) -> None:
    """Refuse the file as no proof at all unless this holds."""
    if not holds:
        raise Stop("malformed", cause)


class Limits:
    """Time and memory for one file. A limit can only turn a verdict into unknown."""

    def __init__(self, seconds: float | None, file_bytes: int) -> None:
        self.is_default = not seconds
        self.seconds = seconds or SECONDS + file_bytes / BYTES_PER_SECOND
        self.last_finished = time.monotonic()
        self.deadline = self.last_finished + self.seconds
        self.cells_for_unions = MAX_CELLS

    def watch(self, cells: int = 0) -> None:
        """Stop when the time is up, or before a table of so many cells fills the memory."""
        if cells > MAX_CELLS:
            raise Stop("unknown", f"checking it needs a table of more than {MAX_CELLS:,} cells")
        if time.monotonic() > self.deadline:
            raise Stop("unknown", f"checking it takes longer than {self.seconds:.0f} s, the limit")

    def finished(self, most_seconds: float) -> None:
        """One more piece of work is done. The default limit gives back the time that it took.

        So a long proof has as long as it needs, while time saved on easy pieces cannot be spent
        on a piece that asks for absurd work.
        """
        now = time.monotonic()
        if self.is_default:
            spent = now - self.last_finished
            self.deadline += spent if spent < most_seconds else most_seconds
            self.last_finished = now
        if now > self.deadline:
            self.watch()

    # The rules never read the clock. They loop over these three, which leave out no item.

    def watched(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a look at the clock before each."""
        for item in items:
            self.watch()
            yield item

    def entries(self, items: Iterable[Item]) -> Iterator[Item]:
        """Items that the file lists. The time that each takes is given back."""
        for item in items:
            yield item
            self.finished(SECONDS_PER_ENTRY)

    def rounds(self, count: int, listed: int, states: int) -> Iterator[int]:
        """The numbers below `count`, as the rounds of a sequence of which so many are listed."""
        # A short loop may well need a few rounds for each hole, so those count like listed rounds.
        expected = ROUNDS_PER_ENTRY * (listed + states)
        for played in range(count):
            yield played
            if played < expected:
                self.finished(SECONDS_PER_ENTRY)
            elif played < MAX_ROUNDS:
                self.finished(SECONDS_PER_REPEAT)
            else:
                self.watch()


def remembered(function: Callable[..., Result], cells_each: int) -> Callable[..., Result]:
    """The same function, with a cache of as many results of this size as there is room for."""
    return lru_cache(2 + CACHE_CELLS // cells_each)(function)


class Passed:
    """The items that have passed a test, as far as there is room to remember them."""

    def __init__(self, limits: Limits, cells_each: int) -> None:
        self.limits = limits
        self.room = CACHE_CELLS // cells_each
        self.items: set[object] = set()

    def others_of(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items that still need the test. The caller raises Stop at one that fails it."""
        self.limits.watch()
        for item in filterfalse(self.items.__contains__, items):
            self.limits.watch()
            yield item
            if len(self.items) > self.room:
                self.items.clear()
            self.items.add(item)


# ==================================================================================================
# 2. The game
# ==================================================================================================


@dataclass
class Game:
    """A game as its file states it. All that follows from the rules is derived here."""

    limits: Limits
    holes: Sequence[Name]
    # For each state, the states that the file's `moves` lead to.
    arcs: Sequence[Sequence[int]]
    start: frozenset[int]
    checks: int
    bunny: str = "move"
    jump: frozenset[int] | None = None
    stay_at: frozenset[int] = frozenset()
    poison: int = 0
    hunter: str = "free"
    dead_end: str = "stay"
    # The names of the hidden states, and the hole of each. Both are None without hidden states.
    states: Sequence[Name] | None = None
    hidden_in: Sequence[int | None] | None = None

    @property
    def hole_count(self) -> int:
        return len(self.holes)

    @property
    def state_count(self) -> int:
        return len(self.arcs)

    @property
    def flees(self) -> bool:
        return self.bunny == "flee"

    @cached_property
    def hole_named(self) -> dict[Name, int]:
        return {name: hole for hole, name in enumerate(self.holes)}

    @cached_property
    def hole_of(self) -> Sequence[int | None]:
        """For each state, the hole in which a check catches it, or None if no check does."""
        if self.hidden_in is None:
            return range(self.state_count)
        return self.hidden_in

    @cached_property
    def states_by_hole(self) -> list[list[int]]:
        states_by_hole: list[list[int]] = [[] for _ in self.holes]
        for state, hole in enumerate(self.hole_of):
            if hole is not None:
                states_by_hole[hole].append(state)
        return states_by_hole

    def states_in(self, holes: Sequence[int]) -> Sequence[int]:
        """The states that checks of these holes catch."""
        if self.hidden_in is None:
            return holes
        return [state for hole in holes for state in self.states_by_hole[hole]]

    @cached_property
    def moves(self) -> list[Holes]:
        """For each state, where the bunny may go, fleeing aside. With no move, it is caught."""
        moves = []
        move_count = 0
        for state, arcs in enumerate(self.arcs):
            if self.jump is None:
                targets = set(arcs)
            else:
                targets = self.states_at_distances(state, self.jump)
                move_count += len(targets)
                if move_count > MAX_MOVES:
                    raise Stop("unknown", f"its jumps make more than {MAX_MOVES:,} moves")
            may_stay = self.bunny == "stay" or self.hole_of[state] in self.stay_at
            must_stay = not targets and self.dead_end == "stay"
            if may_stay or must_stay:
                targets.add(state)
            moves.append(tuple(targets))
        return moves

    def states_at_distances(self, origin: int, distances: frozenset[int]) -> set[int]:
        """The states whose distance from the origin, along the arcs, is one of these."""
        found: set[int] = set()
        seen = {origin}
        ring = {origin}
        distance = 0
        distances_left = len(distances)
        while ring:
            self.limits.watch()
            if distance in distances:
                found |= ring
                distances_left -= 1
                if distances_left == 0:
                    break
            ring = {target for state in ring for target in self.arcs[state]} - seen
            seen |= ring
            distance += 1
        return found

    @cached_property
    def sources(self) -> list[list[int]]:
        """For each state, the states that have a move to it."""
        sources: list[list[int]] = [[] for _ in self.arcs]
        for state, targets in enumerate(self.moves):
            for target in targets:
                sources[target].append(state)
        return sources

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """For each hole, the holes one arc away in either direction. Jumps play no part."""
        neighbours = [set(arcs) for arcs in self.arcs]
        for hole, arcs in enumerate(self.arcs):
            for target in arcs:
                neighbours[target].add(hole)
        return [list(own) for own in neighbours]

    @cached_property
    def moves_after(self) -> Callable[[Holes], "list[Holes] | FleeingMoves"]:
        """`moves_after(checks)[state]` is where the bunny may go after a round of these checks."""
        if not self.flees:
            return lambda checks: self.moves
        return remembered(partial(FleeingMoves, self), cells_each=2 * self.state_count)


class FleeingMoves(dict[int, Holes]):
    """For each hole, those of its moves that end farthest from the nearest check.

    A hole's entry is worked out when it is first asked for.
    """

    def __init__(self, game: Game, checks: Holes) -> None:
        self.all_moves = game.moves
        neighbours = game.neighbours
        # A breadth-first search from the checks. The queue grows while it is read.
        distance = [inf] * game.hole_count
        queue = list(checks)
        for hole in queue:
            distance[hole] = 0
        for hole in queue:
            for neighbour in neighbours[hole]:
                if distance[neighbour] == inf:
                    distance[neighbour] = distance[hole] + 1
                    queue.append(neighbour)
        self.distance = distance

    def __missing__(self, hole: int) -> Holes:
        targets = self.all_moves[hole]
        if len(targets) > 1:
            distance = self.distance
            farthest = max([distance[target] for target in targets])
            targets = tuple([target for target in targets if distance[target] == farthest])
        self[hole] = targets
        return targets


@dataclass(frozen=True)
class Repeating:
    """One item for each round. Unless `loop_start` is None, those from there on repeat for ever."""

    items: Sequence[Any]
    loop_start: int | None

    def at(self, played: int) -> Any:
        """The item of the round that follows so many rounds."""
        if self.loop_start is None or played < self.loop_start:
            return self.items[played]
        loop_length = len(self.items) - self.loop_start
        return self.items[self.loop_start + (played - self.loop_start) % loop_length]


# ==================================================================================================
# 3. Reading a file
# ==================================================================================================


@dataclass(frozen=True)
class Claim:
    kind: str
    # 0 for `escapes` and `impossible`, which name no number of rounds.
    rounds: int
    # The checks of each round, for `captures` and `escapes`.
    sequence: Repeating | None
    # The claim adds that fewer checks a round than this never suffice. `fewest_checks` says
    # so of the game's own number of checks.
    checks_needed: int | None
    # If this is a number, those fewer checks are only said not to win within so many rounds.
    within: int | None


@dataclass(frozen=True)
class Duel:
    """A claim about the mean round of capture, or about the chance of capture by round `by`."""

    by: int | None
    at_least: Fraction
    at_most: Fraction


@dataclass(frozen=True)
class Proof:
    """A well-formed game and claim. Nothing is known of the evidence yet."""

    version: int
    game: Game
    claim: Claim | Duel
    evidence: Any


def is_number(value: Any, least: int, most: float = inf) -> bool:
    """Whether this is a whole number in the range. JSON's `true` and `1.0` are not."""
    return type(value) is int and least <= value <= most


def is_list(value: Any, fits: Callable[[Any], bool]) -> bool:
    return type(value) is list and all(map(fits, value))


def are_indices(value: Any, count: int) -> bool:
    """Whether this is a list of indices into a list of so many items."""
    if type(value) is not list:
        return False
    for index in value:  # noqa: SIM110 (this is the hot loop of reading, and `all` is slower)
        if type(index) is not int or not 0 <= index < count:
            return False
    return True


def is_order(value: Any, count: int) -> bool:
    """Whether this list has each of so many indices exactly once."""
    return are_indices(value, count) and sorted(value) == list(range(count))


def is_name(value: Any) -> bool:
    return type(value) in (int, str)


def is_hex(value: Any) -> bool:
    return type(value) is str and value != "" and value.strip("0123456789abcdef") == ""


def has_fields(value: Any, required: Collection[str], optional: Collection[str] = ()) -> bool:
    """Whether this is an object with every required field, and none that is not named."""
    return type(value) is dict and set(required) <= set(value) <= {*required, *optional}


def expect_fields(
    subject: str, value: Any, required: Collection[str], optional: Collection[str] = ()
) -> None:
    expect(type(value) is dict, f"{subject} is not an object")
    for field in required:
        expect(field in value, f"{subject} has no {field}")
    for field in value:
        is_known = field in required or field in optional
        expect(is_known, f"{subject} has the field {shown_name(field)}, which is not checked")


def object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers of JSON disagree on which of two values for one key counts, so neither does."""
    fields = dict(pairs)
    expect(len(fields) == len(pairs), "an object has one key twice")
    return fields


def refuse(word: str) -> None:
    """Python would read NaN and Infinity, which JSON does not have."""
    raise ValueError(f"{word} is no number")


def read_proof(data: bytes, seconds: float | None = None) -> Proof:
    """Read the envelope, or raise Stop. The time limit starts here."""
    expect(len(data) <= MAX_FILE_BYTES, f"it is larger than {MAX_FILE_BYTES:,} bytes")
    try:
        text = data.decode(json.detect_encoding(data))
        envelope = json.loads(text, object_pairs_hook=object_without_repeats, parse_constant=refuse)
    except (ValueError, RecursionError) as error:
        raise Stop("malformed", f"it is not JSON: {error}") from None
    is_known_format = type(envelope) is dict and envelope.get("format") in FORMATS
    expect(is_known_format, "not bunny-proof/1, bunny-proof/2 or bunny-proof/3")
    expect_fields("it", envelope, ["format", "game", "claim", "evidence"])

    version = 1 + FORMATS.index(envelope["format"])
    game = read_game(envelope["game"], version, Limits(seconds, len(data)))
    claim = read_claim(envelope["claim"], version, game)
    return Proof(version, game, claim, envelope["evidence"])


def read_names(value: Any, noun: str) -> list[Name]:
    expect(is_list(value, is_name), f"{noun} lists names")
    expect(len(value) <= MAX_HOLES, f"it has more than {MAX_HOLES:,} {noun}, which is the limit")
    expect(len(set(value)) == len(value), f"two {noun} have one name")
    return list(value)


def read_game(data: Any, version: int, limits: Limits) -> Game:
    further_rules = ["jump", "stay_at", "poison", "hunter", "states", "hole_of"]
    optional = further_rules if version >= 2 else []
    if version >= 3:
        optional.append("dead_end")
    expect_fields("the game", data, ["holes", "moves", "checks", "bunny", "start"], optional)
    holes = read_names(data["holes"], "holes")
    expect(len(holes) > 0, "it has no holes")

    states = None
    hidden_in = None
    expect(("states" in data) == ("hole_of" in data), "states and hole_of come together")
    if "states" in data:
        states = read_names(data["states"], "states")
        hidden_in = data["hole_of"]
        are_holes = is_list(
            hidden_in, lambda hole: hole is None or is_number(hole, 0, len(holes) - 1)
        )
        expect(are_holes, "hole_of has indices into holes, or null")
        expect(len(hidden_in) == len(states), "hole_of has one entry for each state")

    # The bunny's moves and start speak of the hidden states if there are any.
    noun = "hole" if states is None else "state"
    count = len(holes if states is None else states)
    arcs = data["moves"]
    are_arcs = is_list(arcs, lambda targets: are_indices(targets, count))
    expect(are_arcs, f"moves has lists of indices into {noun}s")
    expect(len(arcs) == count, f"moves has one list for each {noun}")
    expect(sum(map(len, arcs)) <= MAX_MOVES, f"it has more than {MAX_MOVES:,} moves")
    start = data["start"]
    expect(are_indices(start, count) and len(start) > 0, f"start has indices into {noun}s")

    expect(is_number(data["checks"], 1), "checks is a whole number, at least 1")
    expect(data["bunny"] in BUNNIES, "bunny is move, stay or flee")
    jump = None
    if "jump" in data:
        are_distances = is_list(data["jump"], lambda distance: is_number(distance, 0))
        expect(are_distances and len(data["jump"]) > 0, "jump has one or more whole numbers")
        jump = frozenset(data["jump"])
    stay_at = data.get("stay_at", [])
    expect(are_indices(stay_at, len(holes)), "stay_at has indices into holes")
    poison = data.get("poison", 0)
    expect(is_number(poison, 0), "poison is a whole number")
    hunter = data.get("hunter", "free")
    expect(hunter in HUNTERS, "hunter is free or walk")
    dead_end = data.get("dead_end", "stay")
    expect(dead_end in DEAD_ENDS, "dead_end is stay or caught")

    # With hidden states the holes have no arcs, so there is no distance and nothing to walk on.
    if states is not None:
        expect(data["bunny"] != "flee", "a bunny with hidden states cannot flee")
        expect(hunter == "free", "hunters cannot walk in a game with hidden states")

    return Game(
        limits=limits,
        holes=holes,
        arcs=arcs,
        start=frozenset(start),
        checks=data["checks"],
        bunny=data["bunny"],
        jump=jump,
        stay_at=frozenset(stay_at),
        poison=poison,
        hunter=hunter,
        dead_end=dead_end,
        states=states,
        hidden_in=hidden_in,
    )


def read_rounds(value: Any, game: Game) -> list[Holes] | None:
    """Rounds of names as rounds of distinct holes, or None if this is no sequence."""
    if type(value) is not list or len(value) == 0:
        return None
    hole_named = game.hole_named
    rounds = []
    for names in value:
        if type(names) is not list:
            return None
        holes = set()
        for name in names:
            if type(name) not in (int, str) or name not in hole_named:
                return None
            holes.add(hole_named[name])
        rounds.append(tuple(sorted(holes)))
    return rounds


def read_duel(data: Any, game: Game) -> Duel:
    expect_fields("the duel claim", data, ["kind", "at_least", "at_most"], ["by"])
    expect(not game.flees, "a duel has no bunny that flees")
    expect(game.poison == 0, "a duel has no poison")
    expect(game.hunter == "free", "a duel has no walking hunters")
    expect(game.dead_end == "stay", "a duel has no dead ends that catch")
    expect(None not in game.hole_of, "a duel has no state without a hole")
    if "by" in data:
        expect(
            is_number(data["by"], 1, MAX_DUEL_DEADLINE), f"by is from 1 to {MAX_DUEL_DEADLINE:,}"
        )
    for bound in data["at_least"], data["at_most"]:
        is_fraction = is_pair(bound) and all(map(is_weight, bound)) and bound[1] > 0
        expect(is_fraction, "a bound is a numerator and a denominator, each up to 10^18")
    return Duel(data.get("by"), Fraction(*data["at_least"]), Fraction(*data["at_most"]))


def read_claim(data: Any, version: int, game: Game) -> Claim | Duel:
    if version >= 3 and type(data) is dict and data.get("kind") == "duel":
        return read_duel(data, game)
    is_known_kind = type(data) is dict and data.get("kind") in KINDS
    expect(is_known_kind, f"a claim's kind is one of {KINDS}, or in format 3 duel")
    kind = data["kind"]
    has_sequence = kind in ("captures", "escapes")
    has_rounds = kind in ("captures", "shortest", "at-least")

    required = ["kind"]
    optional = ["fewest_checks"]
    if has_sequence:
        required.append("sequence")
        optional.append("repeat_from")
    if has_rounds:
        required.append("rounds")
    if version >= 2:
        optional.append("checks_needed")
    if version >= 3:
        optional.append("within")
    expect_fields(f"the {kind} claim", data, required, optional)

    rounds = data.get("rounds", 0)
    expect(is_number(rounds, 0, MAX_ROUNDS), f"rounds is a whole number up to {MAX_ROUNDS:,}")

    sequence = None
    if has_sequence:
        checks = read_rounds(data["sequence"], game)
        if checks is None:
            raise Stop("malformed", "sequence has lists of holes")
        repeat_from = data.get("repeat_from")
        repeats_well = repeat_from is None or is_number(repeat_from, 0, len(checks) - 1)
        expect(repeats_well, "repeat_from is null or an index into sequence")
        sequence = Repeating(checks, repeat_from)

    fewest_checks = data.get("fewest_checks", False)
    expect(type(fewest_checks) is bool, "fewest_checks is true or false")
    checks_needed = game.checks if fewest_checks else None
    if "checks_needed" in data:
        expect("fewest_checks" not in data, "a claim has fewest_checks or checks_needed, not both")
        checks_needed = data["checks_needed"]
        expect(is_number(checks_needed, 1, game.checks), "checks_needed is from 1 to checks")
    if game.dead_end == "caught":
        expect(checks_needed != 1, "with dead ends that catch, nothing is claimed of no checks")
    within = data.get("within")
    if "within" in data:
        expect(checks_needed is not None, "within goes with fewest_checks or checks_needed")
        expect(is_number(within, 1, MAX_ROUNDS), f"within is from 1 to {MAX_ROUNDS:,}")

    return Claim(kind, rounds, sequence, checks_needed, within)


# ==================================================================================================
# 4. Claims
# ==================================================================================================


def check_claim(proof: Proof) -> None:
    """Return only if the evidence proves the claim."""
    game, claim, evidence = proof.game, proof.claim, proof.evidence
    if isinstance(claim, Duel):
        check_duel(game, claim, evidence)
        return
    require(has_fields(evidence, [], evidence_fields(game, claim)), "evidence")

    sequence = claim.sequence
    if claim.kind == "shortest":
        checks = read_rounds(evidence.get("sequence"), game)
        require(checks is not None, "evidence")
        sequence = Repeating(checks or [], None)

    if sequence is not None:
        require(max(map(len, sequence.items)) <= game.checks, "checks-a-round")
        if game.hunter == "walk":
            check_hunters(game, sequence, evidence.get("hunters"))
        if claim.kind == "escapes":
            check_escape(game, sequence, evidence.get("walk"), evidence.get("loop_start"))
        else:
            check_capture(game, sequence, claim.rounds)

    if claim.kind in ("shortest", "at-least"):
        check_bound(game, game.checks, claim.rounds, evidence.get("bound", {}), proof.version)
    if claim.kind == "impossible":
        check_bound(game, game.checks, inf, evidence.get("bound", {}), proof.version)
    if claim.checks_needed is not None:
        too_few = claim.checks_needed - 1
        too_late = inf if claim.within is None else claim.within + 1
        check_bound(game, too_few, too_late, evidence.get("fewer_checks", {}), proof.version)


def evidence_fields(game: Game, claim: Claim) -> list[str]:
    """The fields of the evidence that `check_claim` reads. Any other would go unchecked."""
    fields = []
    if claim.kind == "escapes":
        fields += ["walk", "loop_start"]
    if claim.kind == "shortest":
        fields.append("sequence")
    if claim.kind in ("shortest", "at-least", "impossible"):
        fields.append("bound")
    if claim.kind in ("captures", "escapes", "shortest") and game.hunter == "walk":
        fields.append("hunters")
    if claim.checks_needed is not None:
        fields.append("fewer_checks")
    return fields


# ==================================================================================================
# 5. Sequences
# ==================================================================================================


def play(game: Game, sequence: Repeating, rounds: int) -> Iterator[Holes]:
    """The checks of each of the first so many rounds."""
    return map(sequence.at, game.limits.rounds(rounds, len(sequence.items), game.state_count))


def check_capture(game: Game, sequence: Repeating, rounds: int) -> None:
    """The sequence's worst case is exactly R: some bunny is left after R - 1 rounds, none after R.

    A state is *free* in a round if a bunny can be in it, alive, once that round's checks are
    made. So it is a start, or a move from a state that was free a round earlier; and it is not
    checked in this round, nor in the rounds before whose poison it has landed in.
    """
    require(rounds > 0, "capture")
    if sequence.loop_start is None:
        require(rounds <= len(sequence.items), "capture")

    # For each state, the index of the latest round that checked its hole.
    last_checked = [-inf] * game.state_count
    poison, flees, moves, sources = game.poison, game.flees, game.moves, game.sources

    def some_bunny_is_left(free: set[int], checks: Holes, played: int) -> bool:
        """Whether a free bunny survives its move at the end of the round with this index."""
        if poison == 0:
            return any(moves[state] for state in free)
        moves_now = game.moves_after(checks)
        landings = {target for state in free for target in moves_now[state]}
        return any(last_checked[state] <= played - poison for state in landings)

    free: set[int] = set()
    free_before: set[int] = set()
    # The states that are free in just one of the latest round and the round two before it.
    changed: list[int] = []
    previous_checks: Holes = ()
    for played, checks in enumerate(play(game, sequence, rounds)):
        checked = game.states_in(checks)
        for state in checked:
            last_checked[state] = played
        # A state is deadly now if the round with this index, or a later one, checked it.
        deadly_from = played - poison

        if played == 0:
            free_now = set(game.start).difference(checked)
        elif played <= 2 or flees:
            moves_now = game.moves_after(previous_checks)
            landings = {target for state in free for target in moves_now[state]}
            free_now = {state for state in landings if last_checked[state] < deadly_from}
            if not flees:
                changed = list(free_now ^ free_before)
        else:
            # A round should cost what changes, not the size of the board. So start from the
            # free states of two rounds ago, and work out afresh each state that may differ: one
            # of its sources changed, or it is deadly in just one of the two rounds.
            suspects = set(checked)
            for state in changed:
                suspects.update(moves[state])
            if poison == 0:
                other_deadly_rounds = [played - 2]
            else:
                # The last round's poison is new, and that of two older rounds has worn off.
                other_deadly_rounds = [played - 1, deadly_from - 1, deadly_from - 2]
            for earlier in other_deadly_rounds:
                if earlier >= 0:
                    suspects.update(game.states_in(sequence.at(earlier)))
            changed = []
            for state in suspects:
                is_spared = last_checked[state] < deadly_from
                is_free = is_spared and not free.isdisjoint(sources[state])
                if is_free != (state in free_before):
                    changed.append(state)
            free_now = free_before
            free_now.symmetric_difference_update(changed)

        free_before, free, previous_checks = free, free_now, checks
        # Once no bunny is left none returns, so only the last two rounds need the full test.
        # The test before them merely saves playing on.
        if played < rounds - 2:
            require(len(free) > 0, "worst-case")
        elif played == rounds - 2:
            require(some_bunny_is_left(free, checks, played), "worst-case")
        else:
            require(not some_bunny_is_left(free, checks, played), "capture")


def rounds_until_in_step(first: Repeating, second: Repeating) -> int:
    """So many rounds show every pair of items that two loops ever make, and each pair's next."""
    assert first.loop_start is not None and second.loop_start is not None
    both_begun = max(first.loop_start, second.loop_start)
    period = lcm(len(first.items) - first.loop_start, len(second.items) - second.loop_start)
    return both_begun + period + 1


def check_escape(game: Game, sequence: Repeating, states: Any, loop_start: Any) -> None:
    """The sequence does not guarantee capture: a bunny that takes this walk is never caught."""
    require(are_indices(states, game.state_count), "evidence")
    walk = Repeating(states, loop_start)
    if sequence.loop_start is None:
        rounds = len(sequence.items)
        # With poison, the bunny must also survive its landing after the last round.
        states_needed = rounds + 1 if game.poison > 0 else rounds
        require(len(states) == states_needed and loop_start is None, "walk-length")
    else:
        require(is_number(loop_start, 0, len(states) - 1), "walk-length")
        # Poison looks back, so the rounds repeat only once it looks back at the loop alone. Any
        # hole that the loop poisons was checked within the last pass, so no more is needed.
        look_back = min(game.poison, len(sequence.items))
        rounds = rounds_until_in_step(sequence, walk) + look_back

    last_checked = [-inf] * game.state_count
    state = walk.at(0)
    require(state in game.start, "walk-legal")
    for played, checks in enumerate(play(game, sequence, rounds)):
        for checked in game.states_in(checks):
            last_checked[checked] = played
        require(last_checked[state] < played, "walk-unchecked")
        require(len(game.moves[state]) > 0, "walk-unchecked")

        walk_has_ended = loop_start is None and played + 1 == len(states)
        if not walk_has_ended:
            landing = walk.at(played + 1)
            require(landing in game.moves_after(checks)[state], "walk-legal")
            require(last_checked[landing] <= played - game.poison, "walk-unchecked")
            state = landing


def check_hunters(game: Game, sequence: Repeating, evidence: Any) -> None:
    """k hunters can walk the sequence: their holes are each round's checks, to the very end."""
    require(has_fields(evidence, ["rounds"], ["loop_start"]), "evidence")
    placings, loop_start = evidence["rounds"], evidence.get("loop_start")
    require(is_list(placings, lambda holes: are_indices(holes, game.hole_count)), "evidence")
    require(all(len(holes) == game.checks for holes in placings), "hunters-length")

    route = Repeating(placings, loop_start)
    if sequence.loop_start is None:
        rounds = len(sequence.items)
        require(len(placings) == rounds and loop_start is None, "hunters-length")
    else:
        require(is_number(loop_start, 0, len(placings) - 1), "hunters-length")
        rounds = rounds_until_in_step(sequence, route)

    for played, checks in enumerate(play(game, sequence, rounds)):
        holes = route.at(played)
        if played > 0:
            for before, now in zip(route.at(played - 1), holes, strict=True):
                require(now == before or now in game.arcs[before], "hunters-step")
        require(set(holes) == set(checks), "hunters-checks")


# ==================================================================================================
# 6. Bounds
# ==================================================================================================


def check_bound(game: Game, checks: int, rounds: float, bound: Any, version: int) -> None:
    """With k checks a round, no sequence wins in fewer than R rounds. R may be infinite."""
    # There is always a bunny, and `read_claim` lets no checks be asked about only if it always has
    # a move. So these two cases need no evidence.
    is_obvious = rounds <= 1 or checks == 0
    if is_obvious and bound == {}:
        return
    require(checks > 0, "evidence")

    require(type(bound) is dict and type(bound.get("rule")) is str, "evidence")
    require(bound["rule"] in RULES, "evidence")
    if version == 1:
        require(bound["rule"] in FORMAT_1_RULES and "costs" not in bound, "evidence")

    # Further checks would have no hole to go to.
    useful_checks = min(checks, game.hole_count)
    check_rule = RULES[bound["rule"]]
    check_rule(game, useful_checks, rounds, bound)


def require_plain(game: Game) -> None:
    """A round of this game is: remove the checked holes, then make every move."""
    require(not game.flees, "not-fleeing")
    require(game.poison == 0, "no-poison")
    require(game.states is None, "no-hidden-states")
    require(game.dead_end == "stay", "no-dead-ends")


def divide_rounding_up(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor


def check_refuge(game: Game, checks: int, rounds: float, bound: Any) -> None:
    """If more than k holes of a refuge are starts, and each hole of it has more than k moves
    within it, no sequence wins: the bunny always has an unchecked hole of the refuge to take.
    """
    require_plain(game)
    require(has_fields(bound, ["rule", "holes"]), "evidence")
    require(are_indices(bound["holes"], game.hole_count), "evidence")
    refuge = set(bound["holes"])

    starts_inside = refuge & game.start
    require(len(starts_inside) > checks, "refuge")
    for hole in refuge:
        moves_inside = refuge.intersection(game.moves[hole])
        require(len(moves_inside) > checks, "refuge")


def check_visits(game: Game, checks: int, rounds: float, bound: Any) -> None:
    """A hole is *busy* if it has more than k two-way neighbours. A bunny there can leave and come
    back for ever, so a busy hole must be checked in an odd round if the bunny can be there in
    round 1, and in an even round if it can be there in round 2. Those checks take R rounds.
    """
    require_plain(game)
    require(has_fields(bound, ["rule"]), "evidence")

    checks_in_odd_rounds = 0
    checks_in_even_rounds = 0
    for hole, sources in enumerate(game.sources):
        two_way_neighbours = set(sources).intersection(game.moves[hole])
        if len(two_way_neighbours) > checks:
            if hole in game.start:
                checks_in_odd_rounds += 1
            # Round 1 cannot check all of more than k starts that lead here.
            if len(game.start.intersection(sources)) > checks:
                checks_in_even_rounds += 1

    last_odd_round = 2 * divide_rounding_up(checks_in_odd_rounds, checks) - 1
    last_even_round = 2 * divide_rounding_up(checks_in_even_rounds, checks)
    require(max(last_odd_round, last_even_round) >= rounds, "visits")


def check_hideouts(game: Game, checks: int, rounds: float, bound: Any) -> None:
    """A bunny can start in a hideout, and keep to it until one of its holes is checked. If no two
    hideouts share a hole, each needs a check of its own, and m of them need m / k rounds.
    """
    require(not game.flees, "not-fleeing")
    require(has_fields(bound, ["rule", "hideouts"]), "evidence")
    are_states = partial(are_indices, count=game.state_count)
    require(is_list(bound["hideouts"], are_states), "evidence")
    hideouts = [set(states) for states in bound["hideouts"]]

    holes_taken: set[int | None] = set()
    some_hideout_has_no_hole = False
    for hideout in hideouts:
        require(not hideout.isdisjoint(game.start), "hideouts-closed")
        for state in hideout:
            require(not hideout.isdisjoint(game.moves[state]), "hideouts-closed")

        holes = {game.hole_of[state] for state in hideout} - {None}
        require(holes.isdisjoint(holes_taken), "hideouts-apart")
        holes_taken |= holes
        if not holes:
            some_hideout_has_no_hole = True

    rounds_needed = inf if some_hideout_has_no_hole else divide_rounding_up(len(hideouts), checks)
    require(rounds_needed >= rounds, "hideouts")


def check_confined(game: Game, checks: int, rounds: float, bound: Any) -> None:
    """A bunny that keeps to some of the holes is a bunny of the whole game. So a bound for the
    smaller game on those holes is a bound for the whole one.
    """
    require_plain(game)
    require(has_fields(bound, ["rule", "holes", "bound"]), "evidence")
    holes, inner_bound = bound["holes"], bound["bound"]
    require(are_indices(holes, game.hole_count) and len(set(holes)) == len(holes), "evidence")
    require(type(inner_bound) is dict and inner_bound.get("rule") != "confined", "evidence")

    place = {hole: index for index, hole in enumerate(holes)}
    start = frozenset(place[hole] for hole in holes if hole in game.start)
    require(len(start) > 0, "confined-closed")
    arcs = []
    for hole in holes:
        targets = [place[target] for target in game.moves[hole] if target in place]
        # Otherwise the smaller game would let the bunny stay put where the whole game does not.
        require(len(targets) > 0, "confined-closed")
        arcs.append(targets)

    smaller_game = Game(game.limits, holes=holes, arcs=arcs, start=start, checks=checks)
    check_bound(smaller_game, checks, rounds, inner_bound, version=2)


# -------------------------------------------------------------------------------------- positions


class Position(NamedTuple):
    """All that the rest of the hunt depends on."""

    # The mask of the states that a bunny may be in.
    states: int
    # poisoned[j] is the mask of the holes where earlier checks kill a bunny that lands j rounds
    # after the coming one.
    poisoned: tuple[int, ...]
    # Where the walking hunters are, in ascending order. None if they may go anywhere.
    hunters: Holes | None


def check_positions(game: Game, checks: int, rounds: float, bound: Any) -> None:
    """The rule for any game: see `check_layers_of_positions`."""
    require(has_fields(bound, ["rule", "layers"]), "evidence")
    require_small_enough_for_masks(game)
    is_position = partial(is_position_entry, game, checks)
    require(is_list(bound["layers"], lambda layer: is_list(layer, is_position)), "evidence")

    layers = [[read_position(game, entry) for entry in layer] for layer in bound["layers"]]
    check_layers_of_positions(game, checks, rounds, layers, game.hunter == "walk")


def require_small_enough_for_masks(game: Game) -> None:
    if max(game.hole_count, game.state_count) > MAX_MASK_HOLES:
        raise Stop("unknown", f"its rule takes at most {MAX_MASK_HOLES:,} holes, the limit")


def is_position_entry(game: Game, checks: int, entry: Any) -> bool:
    if type(entry) is not list or len(entry) != 3:
        return False
    states, poisoned, hunters = entry
    if not is_hex(states) or not is_list(poisoned, is_hex):
        return False
    if len(poisoned) != max(game.poison - 1, 0):
        return False
    if hunters is None:
        return True
    if game.hunter != "walk" or not are_indices(hunters, game.hole_count):
        return False
    return len(hunters) == checks and hunters == sorted(hunters)


def read_position(game: Game, entry: list[Any]) -> Position:
    states = read_listed_set(game, entry[0])
    poisoned = tuple(int(text, 16) for text in entry[1])
    require(all(holes.bit_length() <= game.hole_count for holes in poisoned), "layers-nonempty")
    hunters = None if entry[2] is None else tuple(entry[2])
    return Position(states, poisoned, hunters)


def read_listed_set(game: Game, text: str) -> int:
    states = int(text, 16)
    require(states != 0 and states.bit_length() <= game.state_count, "layers-nonempty")
    return states


def check_layers_of_positions(
    game: Game, checks: int, rounds: float, layers: list[list[Position]], hunters_walk: bool
) -> None:
    """A listed position *covers* another if it is at least as good for the hunter: it has no
    other states, no less poison, and the same hunters or ones that may go anywhere.

    A position is *covered at t* if a position of the layers 0 to t covers it, or if it plainly
    needs R - t more rounds. If the start is covered at 0, and every round from a position of
    layer t leads to one that is covered at t + 1, then the hunt is covered at t after t rounds.
    So some bunny is left while t < R.
    """
    hunt = PositionHunt(game, checks, hunters_walk)
    first_layer_by_hunters: dict[Holes | None, dict[int, int]] = defaultdict(dict)
    for played, layer in enumerate(layers):
        for position in layer:
            first_layer_by_hunters[position.hunters].setdefault(hunt.pack(position), played)
    listed = {
        hunters: Layers(first_layer, hunt.width, game.limits)
        for hunters, first_layer in first_layer_by_hunters.items()
    }

    def is_covered(packed: int, hunters: Holes | None, played: int) -> bool:
        has_a_bunny = packed & hunt.all_states != 0
        rounds_surely_needed = 1 if has_a_bunny else 0
        if rounds_surely_needed >= rounds - played:
            return True
        if hunters in listed and listed[hunters].have_subset_of(packed, played):
            return True
        if hunters is None or None not in listed:
            return False
        return listed[None].have_subset_of(packed, played)

    start = Position(mask(game.start), (0,) * hunt.poison_masks, None)
    require(is_covered(hunt.pack(start), None, 0), "start-covered")

    # What is covered at t is covered at any later time, and need not be looked up again.
    covered = Passed(game.limits, cells_of_mask(hunt.width))
    for played, layer in enumerate(layers):
        for position in game.limits.entries(layer):
            for packed, hunters in covered.others_of(hunt.successors(position)):
                require(is_covered(packed, hunters, played + 1), "layers-closed")


class PositionHunt:
    """The rounds of any game, played on positions.

    A position's states and poison are *packed* into one mask. Its lowest bits are the states.
    Then comes a field for each entry of `poisoned`, with the holes that are NOT poisoned. So a
    subset of a packed position is one with no other states and no less poison.
    """

    def __init__(self, game: Game, checks: int, hunters_walk: bool) -> None:
        self.game = game
        self.checks = checks
        self.hunters_walk = hunters_walk
        self.poison_masks = max(game.poison - 1, 0)
        self.width = game.state_count + self.poison_masks * game.hole_count
        game.limits.watch(self.width)
        self.all_states = (1 << game.state_count) - 1
        self.all_holes = (1 << game.hole_count) - 1
        self.usual_moves = Unions([mask(targets) for targets in game.moves], game.limits)

        # The same rounds come up again and again.
        cells_of_round = cells_of_mask(self.width) * (2 * game.state_count if game.flees else 8)
        self.effect_of = remembered(self.derive_effect_of, cells_of_round)
        most_rounds_from_a_placing = (1 + max(map(len, game.arcs))) ** checks
        self.rounds_from = remembered(self.derive_rounds_from, most_rounds_from_a_placing)

    def pack(self, position: Position) -> int:
        packed = position.states
        for index, poisoned in enumerate(position.poisoned):
            field_start = self.game.state_count + index * self.game.hole_count
            packed |= (self.all_holes & ~poisoned) << field_start
        return packed

    def derive_rounds_from(self, hunters: Holes | None) -> Collection[Holes]:
        """The rounds to try. Each lists its checks, or its hunters' holes, in ascending order."""
        game, checks = self.game, self.checks
        holes = range(game.hole_count)
        if hunters is not None:
            placings: set[Holes] = {()}
            for hunter in hunters:
                steps = {hunter, *game.arcs[hunter]}
                game.limits.watch(len(placings) * len(steps) * checks)
                placings = {tuple(sorted((*rest, step))) for rest in placings for step in steps}
            return placings
        if self.hunters_walk:
            game.limits.watch(comb(len(holes) + checks - 1, checks) * checks)
            return list(combinations_with_replacement(holes, checks))

        # A further check can only help the hunter, unless it changes where the bunny flees to.
        sizes = range(checks + 1) if game.flees else [checks]
        rounds: list[Holes] = []
        for size in sizes:
            game.limits.watch((len(rounds) + comb(len(holes), size)) * checks)
            rounds += combinations(holes, size)
        return rounds

    def derive_effect_of(self, checks: Holes) -> tuple[int, "Unions", int]:
        """The states that these checks miss, the moves that follow, and the packed position that
        has all that their poison spares.
        """
        game = self.game
        game.limits.watch()
        missed = self.all_states & ~mask(game.states_in(checks))

        moves = self.usual_moves
        if game.flees:
            fleeing = game.moves_after(checks)
            moves = Unions([mask(fleeing[hole]) for hole in range(game.hole_count)], game.limits)

        safe_landings = missed if game.poison > 0 else self.all_states
        spared = Position(safe_landings, (mask(checks),) * self.poison_masks, None)
        return missed, moves, self.pack(spared)

    def successors(self, position: Position) -> Iterator[tuple[int, Holes | None]]:
        """The packed position that each round leads to, and its hunters."""
        # What the poison of earlier rounds spares: its first mask acts on this round's landing,
        # and the others move up by one.
        spared_by_earlier = self.all_states
        if position.poisoned:
            deadly = mask(self.game.states_in(members(position.poisoned[0])))
            later = (*position.poisoned[1:], 0)
            spared_by_earlier = self.pack(Position(self.all_states & ~deadly, later, None))
        poison_fields = spared_by_earlier & ~self.all_states

        for checks in self.rounds_from(position.hunters):
            missed, moves, spared_by_checks = self.effect_of(checks)
            landings = moves.union_for(position.states & missed)
            packed = (landings | poison_fields) & spared_by_earlier & spared_by_checks
            yield packed, checks if self.hunters_walk else None


# ------------------------------------------------------------------------------------------- sets


class Estimate(NamedTuple):
    """A lower bound on the rounds that a set needs, from one number for its part on each side."""

    measure: Callable[[int], int]
    rounds_needed: Callable[[int, int], float]


# The first side and the second, as masks. Without sides, the first has every hole.
Sides = tuple[int, int]
# A part's measure under each estimate.
Measures = tuple[int, ...]


def check_sets(game: Game, checks: int, rounds: float, bound: Any) -> None:
    """A set is *covered at t* if it contains a set of the layers 0 to t, or surely needs R - t
    more rounds. If the start is covered at 0, and every set that one round can leave from a set
    of layer t is covered at t + 1, then the reachable set is covered at t after t rounds, since a
    larger set leaves a larger set. So it is not empty while t < R.
    """
    aids = ["side", "counting", "compression", "costs"]
    require(has_fields(bound, ["rule", "layers"], aids), "evidence")
    is_bare = has_fields(bound, ["rule", "layers"])
    require(is_bare or not game.flees, "not-fleeing")
    require(game.poison == 0, "no-poison")
    require(game.states is None, "no-hidden-states")
    require(game.dead_end == "stay", "no-dead-ends")
    require_small_enough_for_masks(game)
    require(is_list(bound["layers"], lambda layer: is_list(layer, is_hex)), "evidence")
    layers = [[read_listed_set(game, text) for text in layer] for layer in bound["layers"]]

    if game.flees:
        # Any check may herd this bunny, so every round must be tried.
        positions = [[Position(holes, (), None) for holes in layer] for layer in layers]
        check_layers_of_positions(game, checks, rounds, positions, hunters_walk=False)
        return

    own_moves = [mask(targets) for targets in game.moves]
    moves = own_moves
    if "compression" in bound:
        moves = check_compression(game, own_moves, bound["compression"])
    sides = check_sides(game, moves, bound.get("side", []))

    estimates = []
    countings = bound.get("counting", [])
    require(type(countings) is list and len(countings) <= MAX_COUNTINGS, "evidence")
    for counting in countings:
        require(has_fields(counting, ["weights", "order"], ["compressed"]), "evidence")
        is_compressed = counting.get("compressed", False)
        require(type(is_compressed) is bool, "evidence")
        counted_moves = moves if is_compressed else own_moves
        estimates.append(check_counting(game, checks, counted_moves, sides, counting))
    if "costs" in bound:
        estimates.append(check_costs(game, checks, own_moves, bound["costs"]))

    check_layers_of_sets(
        game, checks, rounds, layers, SetHunt(game, checks, moves, sides, estimates)
    )


def check_sides(game: Game, moves: list[int], side: Any) -> Sides:
    """If `side` is not empty, every move crosses between it and the other holes. Bunnies that
    start on different sides then never meet.
    """
    require(are_indices(side, game.hole_count), "evidence")
    second = mask(side)
    first = mask(range(game.hole_count)) & ~second
    if second != 0:
        for own_side in (first, second):
            for hole in members(own_side):
                require(moves[hole] & own_side == 0, "sides")
    return first, second


def check_layers_of_sets(
    game: Game, checks: int, rounds: float, layers: list[list[int]], hunt: "SetHunt"
) -> None:
    """The obligations `start-covered` and `layers-closed` of `check_sets`."""
    first_layer: dict[int, int] = {}
    for played, layer in enumerate(layers):
        for holes in layer:
            first_layer.setdefault(holes, played)
    listed = Layers(first_layer, game.hole_count, game.limits)

    def is_covered(holes: int, played: int) -> bool:
        if hunt.rounds_surely_needed(holes) >= rounds - played:
            return True
        return listed.have_subset_of(holes, played)

    require(is_covered(mask(game.start), 0), "start-covered")

    # What is covered at t is covered at any later time, and need not be looked up again.
    covered = Passed(game.limits, cells_of_mask(game.hole_count))
    for played, layer in enumerate(layers):
        rounds_left = rounds - (played + 1)
        if rounds_left <= 0:
            break
        if rounds_left == 1:
            # Any set but the empty one is covered. Every hole has a move, so a round leaves the
            # empty set only if it checks every hole of the set before it.
            require(all(holes.bit_count() > checks for holes in layer), "layers-closed")
            continue
        for holes in game.limits.entries(layer):
            for successors in hunt.successors_in_doubt(holes, rounds_left):
                for successor in covered.others_of(successors):
                    require(is_covered(successor, played + 1), "layers-closed")


# For each number of checks that are spent on a part, the sets that they leave, by their measures.
Outcomes = list[dict[Measures, list[int]]]


class SetHunt:
    """The rounds of a plain game, played on sets, and what the estimates say of those sets."""

    def __init__(
        self, game: Game, checks: int, moves: list[int], sides: Sides, estimates: list[Estimate]
    ) -> None:
        self.limits = game.limits
        self.checks = checks
        self.guards = Guards(game, checks, moves)
        self.first_side, self.second_side = sides
        self.estimates = estimates

        # The same parts come up again and again.
        cells_of_set = cells_of_mask(game.hole_count)
        self.measures_of = remembered(self.derive_measures_of, 8 * cells_of_set)
        self.estimated_rounds = remembered(self.derive_estimated_rounds, cells_each=32)
        self.outcomes_of = OutcomesByPart(self.derive_outcomes_of, cells_of_set)

    def derive_measures_of(self, part: int) -> Measures:
        return tuple([estimate.measure(part) for estimate in self.estimates])

    def derive_estimated_rounds(self, on_first: Measures, on_second: Measures) -> float:
        most: float = 0
        for estimate, first, second in zip(self.estimates, on_first, on_second, strict=True):
            most = max(most, estimate.rounds_needed(first, second))
        return most

    def derive_outcomes_of(self, part: int) -> Outcomes:
        outcomes: Outcomes = []
        for sets in self.guards.outcomes_by_checks(part):
            groups: dict[Measures, list[int]] = defaultdict(list)
            for left in self.limits.watched(sets):
                groups[self.measures_of(left)].append(left)
            outcomes.append(groups)
        return outcomes

    def rounds_surely_needed(self, holes: int) -> float:
        plainly_needed = 0 if holes == 0 else 1
        if not self.estimates:
            return plainly_needed
        on_first = self.measures_of(holes & self.first_side)
        on_second = self.measures_of(holes & self.second_side)
        return max(plainly_needed, self.estimated_rounds(on_first, on_second))

    def successors_in_doubt(self, holes: int, rounds_left: float) -> Iterator[set[int]]:
        """Whatever one round leaves from these holes contains one of the sets yielded, or one
        that needs `rounds_left` more rounds by an estimate.
        """
        if self.second_side == 0:
            yield self.guards.outcomes(holes)
            return
        # The bunnies change sides, and the checks may be shared between them in any way.
        onto_second = self.outcomes_of[holes & self.first_side]
        onto_first = self.outcomes_of[holes & self.second_side]
        for spent in range(self.checks + 1):
            for first_measures in self.limits.watched(onto_first[spent]):
                second_parts = []
                for second_measures, parts in onto_second[self.checks - spent].items():
                    if self.estimated_rounds(first_measures, second_measures) < rounds_left:
                        second_parts += parts
                if second_parts:
                    for first_part in onto_first[spent][first_measures]:
                        yield {first_part | second_part for second_part in second_parts}


class OutcomesByPart(dict[int, Outcomes]):
    """A cache of `derive`. Its results differ much in size, so it counts the sets in them."""

    def __init__(self, derive: Callable[[int], Outcomes], cells_of_set: int) -> None:
        self.derive = derive
        self.room = CACHE_CELLS // cells_of_set
        self.sets_held = 0

    def __missing__(self, part: int) -> Outcomes:
        if self.sets_held > self.room:
            self.clear()
            self.sets_held = 0
        self[part] = outcomes = self.derive(part)
        for groups in outcomes:
            self.sets_held += 2 + sum(2 + len(sets) for sets in groups.values())
        return outcomes


class Guards:
    """The rounds worth trying in a plain game.

    A hole's *guard* is all its sources in the set. The hole is clear after the round exactly if
    its whole guard is checked. So a round leaves the same as the union of the guards inside its
    checks does, and adding a further guard to that union only leaves less.
    """

    def __init__(self, game: Game, checks: int, moves: list[int]) -> None:
        self.limits = game.limits
        self.checks = checks
        self.cells_of_set = cells_of_mask(game.hole_count)
        self.moves = Unions(moves, game.limits)
        self.sources = [0] * game.hole_count
        for hole, targets in enumerate(moves):
            self.limits.watch()
            for target in members(targets):
                self.sources[target] |= 1 << hole

    def guards_in(self, holes: int) -> list[int]:
        """The distinct guards that one round can check."""
        guards = {sources & holes for sources in self.sources}
        return [guard for guard in guards if 0 < guard.bit_count() <= self.checks]

    def unions_of(self, guards: list[int]) -> list[int]:
        """Every union of these guards that has at most k holes."""
        checks = self.checks
        # A union of exactly k holes cannot grow, so it is set aside.
        full: set[int] = set()
        with_room = {0}
        # Large guards make few unions, so taking them first keeps the inner loop short.
        for guard in sorted(guards, key=int.bit_count, reverse=True):
            self.limits.watch((2 * len(with_room) + len(full)) * self.cells_of_set)
            for smaller in list(with_room):
                union = smaller | guard
                size = union.bit_count()
                if size > checks:
                    continue
                if size == checks:
                    full.add(union)
                else:
                    with_room.add(union)
        return [*with_room, *full]

    def outcomes(self, holes: int) -> set[int]:
        """Every set that a round of at most k checks can leave from these holes."""
        unions = self.unions_of(self.guards_in(holes))
        return set(self.moves.unions_for([holes ^ checked for checked in unions]))

    def outcomes_by_checks(self, holes: int) -> list[set[int]]:
        """For each j from 0 to k, sets that a round of at most j checks can leave from these
        holes. Whatever such a round leaves contains one of them.
        """
        checks = self.checks
        guards = self.guards_in(holes)
        unions = self.unions_of(guards)
        leftovers = self.moves.unions_for([holes ^ checked for checked in unions])

        outcomes: list[set[int]] = [set() for _ in range(checks + 1)]
        for checked, left in zip(unions, leftovers, strict=True):
            size = checked.bit_count()
            # With `next_size` checks or more, a larger union leaves less than this one.
            next_size = checks + 1
            if size < checks:
                self.limits.watch()
                for guard in guards:
                    larger_size = (checked | guard).bit_count()
                    if size < larger_size < next_size:
                        next_size = larger_size
                        if next_size == size + 1:
                            break
            for count in range(size, next_size):
                outcomes[count].add(left)
        return outcomes


FORMAT_1_RULES = ("refuge", "visits", "sets")
RULES = {
    "refuge": check_refuge,
    "visits": check_visits,
    "sets": check_sets,
    "positions": check_positions,
    "hideouts": check_hideouts,
    "confined": check_confined,
}


# ==================================================================================================
# 7. Aids to `sets`
# ==================================================================================================


def check_counting(
    game: Game, checks: int, moves: list[int], sides: Sides, counting: Any
) -> Estimate:
    """Give each hole a weight. j checks remove at most the weight of the j heaviest holes, and a
    part of weight w moves to one that weighs at least the least spread of w. So the game that is
    played on the two sides' weights alone is no longer than the real one.

    The file gives only the weights, which may be any, and an order that affects only the speed.
    """
    weights, order = counting["weights"], counting["order"]
    require(is_list(weights, lambda weight: is_number(weight, 0)), "evidence")
    require(len(weights) == game.hole_count, "evidence")
    require(is_order(order, game.hole_count), "evidence")

    holes_of_weight: dict[int, int] = defaultdict(int)
    for hole, weight in enumerate(weights):
        holes_of_weight[weight] |= 1 << hole

    def weigh(holes: int) -> int:
        total = 0
        for weight, alike in holes_of_weight.items():
            total += weight * (holes & alike).bit_count()
        return total

    # The table of the game on weights has a cell for each pair of weights, and a margin.
    game.limits.watch((weigh(sides[0]) + 32) * (weigh(sides[1]) + 32))

    # next_weight[side][j][w] is the least weight that is left after j checks and a move, of a
    # part of weight w on that side.
    next_weight = []
    for side in sides:
        holes = [hole for hole in order if side >> hole & 1]
        spread = least_spread(game.limits, holes, weights, moves, weigh)
        own_weights = [weights[hole] for hole in holes]
        next_weight.append(weights_after_checks(game.limits, spread, own_weights, checks))

    if sides[1] == 0:
        table = rounds_by_one_weight(next_weight[0][checks])
    else:
        table = rounds_by_weights(game.limits, next_weight[0], next_weight[1])

    def rounds_needed(first_weight: int, second_weight: int) -> float:
        row = table[first_weight]
        return row[second_weight] if second_weight < len(row) else inf

    return Estimate(weigh, rounds_needed)


def weights_after_checks(
    limits: Limits, spread: list[int], weights: list[int], checks: int
) -> list[list[int]]:
    """Entry [j][w] is the least spread of what j checks leave of a part of weight w."""
    limits.watch(len(spread) * (checks + 1))
    heaviest_first = sorted(weights, reverse=True)
    by_checks = []
    for count in range(checks + 1):
        removed = sum(heaviest_first[:count])
        # A weight up to `removed` may vanish. Any other weight w spreads like w - removed.
        by_checks.append([0] * removed + spread[: len(spread) - removed])
    return by_checks


def least_spread(
    limits: Limits,
    holes: list[int],
    weights: list[int],
    moves: list[int],
    weigh: Callable[[int], int],
) -> list[int]:
    """For each w, the least weight that a subset of these holes of weight at least w moves to.

    The holes are taken or left one by one. Two choices so far have the same future if they reach
    the same of the later holes' targets. So there is one table for each such set of targets. A
    choice's *surplus* is the weight that it reaches less its own weight. A table gives, for each
    surplus, a mask with bit w set if some choice of weight exactly w has that surplus.
    """
    later_targets = [0] * len(holes)
    for index in reversed(range(len(holes) - 1)):
        later_targets[index] = later_targets[index + 1] | moves[holes[index + 1]]

    total_weight = sum(weights[hole] for hole in holes)
    weight_so_far = 0
    tables: dict[int, dict[int, int]] = {0: {0: 1}}
    for hole, still_matter in zip(holes, later_targets, strict=True):
        next_tables: dict[int, dict[int, int]] = defaultdict(dict)
        weight = weights[hole]
        weight_so_far += weight
        for reached, table in tables.items():
            # A table counts as a cell for each weight, unless its masks take more room than that.
            cells = max(weight_so_far + 17, len(table) * (weight_so_far // 256))
            limits.watch(len(next_tables) * cells)
            # A hole that reaches nothing new adds weight for free, so leaving it is never better.
            is_worth_leaving = moves[hole] & ~reached != 0
            if_left = next_tables[reached & still_matter] if is_worth_leaving else {}
            if_taken = next_tables[(reached | moves[hole]) & still_matter]
            more_surplus = weigh(moves[hole] & ~reached) - weight
            # Of two choices with one weight, only that with the lesser surplus matters.
            weights_seen = 0
            for surplus in sorted(table):
                new_weights = table[surplus] & ~weights_seen
                if new_weights != 0:
                    weights_seen |= new_weights
                    if_left[surplus] = if_left.get(surplus, 0) | new_weights
                    surplus += more_surplus
                    if_taken[surplus] = if_taken.get(surplus, 0) | new_weights << weight
        tables = next_tables

    least = [inf] * (total_weight + 1)
    for surplus, own_weights in tables[0].items():
        for weight in members(own_weights):
            limits.watch()
            least[weight] = min(least[weight], weight + surplus)
    # From "exactly w" to "at least w". Taking every hole is a choice, so no entry stays infinite.
    for weight in reversed(range(total_weight)):
        least[weight] = min(least[weight], least[weight + 1])
    return [int(spread) for spread in least]


def rounds_by_one_weight(next_weight: list[int]) -> list[list[int]]:
    """As `rounds_by_weights`, where every hole is on the first side and gets every check.

    More weight never leaves less. So a weight that does not fall in one round never falls.
    """
    table = [[0]]
    for weight in range(1, len(next_weight)):
        becomes = next_weight[weight]
        is_won = becomes < weight and table[becomes] != []
        table.append([table[becomes][0] + 1] if is_won else [])
    return table


def rounds_by_weights(
    limits: Limits, from_first: list[list[int]], from_second: list[list[int]]
) -> list[list[int]]:
    """Solve the game on weights. Entry [a][b] is the rounds needed from weight a on the first
    side and b on the second. Past the end of a row, no number of rounds suffices.

    More weight never needs fewer rounds, so each row is filled from the left.
    """
    table: list[list[int]] = [[] for _ in from_first[0]]
    table[0].append(0)
    checks = len(from_first) - 1
    rounds = 0
    while True:
        rounds += 1
        # The pair (a, b) is won in fewer rounds than `rounds` exactly if b < won_sooner[a].
        won_sooner = [len(row) for row in table]
        for spent in range(checks + 1):
            limits.watch()
            second_becomes = from_second[checks - spent]
            # The bunnies change sides. So (a, b) is won now if what a becomes is below limit[b].
            # A last entry, which nothing is below, ends each row.
            limit = [won_sooner[becomes] for becomes in second_becomes] + [0]
            for row, first_becomes in zip(table, from_first[spent], strict=True):
                if first_becomes >= limit[0]:
                    break
                while first_becomes < limit[len(row)]:
                    row.append(rounds)
        nothing_new_is_won = won_sooner == [len(row) for row in table]
        if nothing_new_is_won:
            return table


def check_costs(game: Game, checks: int, moves: list[int], costs: Any) -> Estimate:
    """A round pays prices[j] for j checks. The *need* of a set is the largest n of a listed set
    inside it, or 0. If no round lowers a listed set's need by more than it pays, then clearing
    any set costs at least its need. The two sides share no check, so a round pays at most
    `top_price` for both together, and the sum of their needs gives a number of rounds.
    """
    require(has_fields(costs, ["sets"], ["prices"]), "evidence")
    require(is_list(costs["sets"], is_cost_entry), "evidence")
    prices = costs.get("prices", list(range(checks + 1)))
    require(is_list(prices, lambda price: is_number(price, 0)), "evidence")
    require(len(prices) == checks + 1 and prices == sorted(prices), "evidence")

    listed_need: dict[int, int] = {}
    for text, need in costs["sets"]:
        holes = int(text, 16)
        require(holes != 0 and holes.bit_length() <= game.hole_count, "costs-nonempty")
        listed_need[holes] = max(need, listed_need.get(holes, 0))
    needs = Needs(listed_need, game.hole_count, game.limits)

    guards = Guards(game, checks, moves)
    for holes, need in game.limits.entries(listed_need.items()):
        for price, sets in zip(prices, guards.outcomes_by_checks(holes), strict=True):
            require(needs.all_reach(sets, need - price), "costs-closed")

    top_price = max(prices[spent] + prices[checks - spent] for spent in range(checks + 1))

    def rounds_needed(first_need: int, second_need: int) -> float:
        total = first_need + second_need
        if total == 0:
            return 0
        if top_price == 0:
            return inf
        return divide_rounding_up(total, top_price)

    return Estimate(needs.of, rounds_needed)


def is_cost_entry(entry: Any) -> bool:
    return type(entry) is list and len(entry) == 2 and is_hex(entry[0]) and is_number(entry[1], 0)


def check_compression(game: Game, moves: list[int], compression: Any) -> list[int]:
    """If every partition meets its obligations, the game is exactly as long under the *widened*
    moves that are returned: each hole also has the moves of those before it in its chains.
    """
    require(has_fields(compression, ["order", "partitions"]), "evidence")
    order, partitions = compression["order"], compression["partitions"]
    require(is_order(order, game.hole_count), "evidence")
    is_chain = partial(are_indices, count=game.hole_count)
    require(is_list(partitions, lambda chains: is_list(chains, is_chain)), "evidence")

    place = {hole: index for index, hole in enumerate(order)}
    just_before: list[set[int]] = [set() for _ in order]
    for chains in partitions:
        chained = {hole for chain in chains for hole in chain}
        are_disjoint = len(chained) == sum(len(chain) for chain in chains)
        require(are_disjoint, "chains-ordered")
        for chain in chains:
            for earlier, later in pairwise(chain):
                require(place[earlier] < place[later], "chains-ordered")
                just_before[later].add(earlier)
        alone = [[hole] for hole in range(game.hole_count) if hole not in chained]
        check_partition(game, moves, chains + alone)

    # Chains ascend in `order`, so the holes before this one have been widened already.
    widened = list(moves)
    for hole in order:
        for earlier in just_before[hole]:
            widened[hole] |= widened[earlier]
    return widened


def check_partition(game: Game, moves: list[int], chains: list[list[int]]) -> None:
    """A *front* is the first so many holes of a chain. Replacing a set's part of each chain by
    the front of the same size never makes the hunt longer, if the start is made of fronts, fronts
    move to fronts, and no subset of a chain moves to less of any chain than its front does.
    """
    # For each chain, its fronts by their size. The last of them is the whole chain.
    fronts_by_chain = [running_unions(1 << hole for hole in chain) for chain in chains]

    start = mask(game.start)
    for fronts in fronts_by_chain:
        require((start & fronts[-1]) in fronts, "chains-start")

    for chain in chains:
        front_spreads = running_unions(moves[hole] for hole in chain)
        reached = [fronts for fronts in fronts_by_chain if front_spreads[-1] & fronts[-1] != 0]

        for target_fronts in game.limits.watched(reached):
            target_chain = target_fronts[-1]
            for spread in front_spreads:
                require((spread & target_chain) in target_fronts, "chains-fronts")
            if len(chain) == 1:
                # Its only subsets are its fronts.
                continue
            front_reaches = [(spread & target_chain).bit_count() for spread in front_spreads]
            # No subset needs listing: counting finds the least that those of each size reach.
            reaches = [moves[hole] & target_chain for hole in chain]
            places = list(range(len(chain)))
            least = least_spread(game.limits, places, [1] * len(chain), reaches, int.bit_count)
            require(least == front_reaches, "chains-least")


# ==================================================================================================
# 8. Masks
# ==================================================================================================


def mask(indices: Iterable[int]) -> int:
    bits = 0
    for index in indices:
        bits |= 1 << index
    return bits


def members(bits: int) -> list[int]:
    """The indices in a mask, from the highest down."""
    indices = []
    while bits:
        highest = bits.bit_length() - 1
        indices.append(highest)
        bits ^= 1 << highest
    return indices


def running_unions(masks: Iterable[int]) -> list[int]:
    """The union of none of the masks, of the first, of the first two, and so on."""
    return list(accumulate(masks, or_, initial=0))


def cells_of_mask(width: int) -> int:
    return 1 + width // 256


class Unions:
    """The union of any selection from a list of masks, found eight masks at a time."""

    def __init__(self, masks: list[int], limits: Limits) -> None:
        self.limits = limits
        firsts = range(0, len(masks), 8)
        self.tables = [UnionsOfEight(masks[first : first + 8], limits) for first in firsts]

    def union_for(self, selection: int) -> int:
        """The union of masks[i] for each i in the mask `selection`."""
        selection_bytes = selection.to_bytes(len(self.tables), "little")
        union: int = reduce(or_, map(getitem, self.tables, selection_bytes))
        return union

    def unions_for(self, selections: list[int]) -> list[int]:
        """`union_for` of each selection. It is quicker to do the same byte of all at once."""
        byte_count = len(self.tables)
        all_bytes = b"".join([selection.to_bytes(byte_count, "little") for selection in selections])
        unions = [0] * len(selections)
        for place, table in enumerate(self.tables):
            self.limits.watch()
            additions = map(table.__getitem__, all_bytes[place::byte_count])
            unions = list(map(or_, unions, additions))
        return unions


class UnionsOfEight(dict[int, int]):
    """For each byte, the union of the masks that it selects, worked out when first asked for."""

    def __init__(self, masks: list[int], limits: Limits) -> None:
        self.masks = masks
        self.limits = limits
        self[0] = 0

    def __missing__(self, byte: int) -> int:
        union = 0
        for index in members(byte):
            union |= self.masks[index]
        if self.limits.cells_for_unions > 0:
            self.limits.cells_for_unions -= 1 + cells_of_mask(union.bit_length())
            self[byte] = union
        return union


class SubsetIndex:
    """Listed masks, each with a score. It finds the best score of one that lies inside a mask.

    Many masks are split in two by a bit that about half of them have. The half with that bit is
    searched only for masks that have it too. What is not split is searched all at once.
    """

    MOST_TO_SCAN = 32
    MOST_UNSPLIT = 4096

    def __init__(self, scores: dict[int, int], width: int, limits: Limits) -> None:
        limits.watch()
        self.top_score = max(scores.values(), default=-inf)
        self.halves: tuple[SubsetIndex, SubsetIndex] | None = None
        self.holders: Unions | None = None

        self.bit = splitting_bit(list(scores), width) if len(scores) > self.MOST_UNSPLIT else 0
        if self.bit != 0:
            having = {bits: score for bits, score in scores.items() if bits & self.bit}
            lacking = {bits: score for bits, score in scores.items() if not bits & self.bit}
            self.halves = SubsetIndex(having, width, limits), SubsetIndex(lacking, width, limits)
            return

        self.best_first = sorted(scores.items(), key=lambda entry: entry[1], reverse=True)
        if len(scores) > self.MOST_TO_SCAN:
            self.holders = Unions(transposed([bits for bits, _ in self.best_first], width), limits)
            self.all_entries = (1 << len(scores)) - 1
            self.all_bits = (1 << width) - 1

    def best_score(self, outer: int, above: int, enough: float) -> int:
        """The best score of a listed subset of `outer`, or `above` if none is better than that.

        The search may end early, with the first score that is at least `enough`.
        """
        if self.top_score <= above:
            return above
        if self.halves is not None:
            having, lacking = self.halves
            if outer & self.bit:
                above = having.best_score(outer, above, enough)
                if above >= enough:
                    return above
            return lacking.best_score(outer, above, enough)

        if self.holders is None:
            for bits, score in self.best_first:
                if bits & outer == bits:
                    return max(score, above)
            return above

        # A mask of the entries, in which the first entry is the highest bit.
        sticking_out = self.holders.union_for(self.all_bits ^ outer)
        if sticking_out == self.all_entries:
            return above
        inside = self.all_entries ^ sticking_out
        _, score = self.best_first[len(self.best_first) - inside.bit_length()]
        return max(score, above)


def transposed(masks: list[int], width: int) -> list[int]:
    """For each bit, which of the masks have it. The first mask is the answer's highest bit."""
    digits = "".join([format(bits, f"0{width}b") for bits in masks])
    return [int(digits[width - 1 - bit :: width], 2) for bit in range(width)]


def splitting_bit(masks: list[int], width: int) -> int:
    """A bit that about half of the masks have, or 0 if none comes close. It affects only speed."""
    sample = masks[:: 1 + len(masks) // 256]
    counts = [holders.bit_count() for holders in transposed(sample, width)]
    smaller_half = [min(count, len(sample) - count) for count in counts]
    if 8 * max(smaller_half) < len(sample):
        return 0
    return 1 << smaller_half.index(max(smaller_half))


class Needs:
    """Masks, each with a need. Any mask has the largest need of a listed subset, or 0."""

    def __init__(self, listed: dict[int, int], width: int, limits: Limits) -> None:
        self.limits = limits
        self.index = SubsetIndex(listed, width, limits)
        # Needs that some masks have been shown to reach, which saves looking them up again.
        self.reached = dict(listed)
        self.room = CACHE_CELLS // cells_of_mask(width)

    def of(self, bits: int) -> int:
        return self.index.best_score(bits, above=self.reached.get(bits, 0), enough=inf)

    def all_reach(self, masks: Iterable[int], need: int) -> bool:
        """Whether each of the masks has at least this need."""
        for bits in masks:
            if self.reached.get(bits, 0) < need:
                self.limits.watch()
                found = self.index.best_score(bits, above=need - 1, enough=need)
                if found < need:
                    return False
                if len(self.reached) < self.room:
                    self.reached[bits] = found
        return True


class Layers:
    """Masks, each with the first layer that lists it."""

    def __init__(self, first_layer: dict[int, int], width: int, limits: Limits) -> None:
        self.first_layer = first_layer
        # An earlier layer is a better score.
        scores = {bits: -layer for bits, layer in first_layer.items()}
        self.index = SubsetIndex(scores, width, limits)

    def have_subset_of(self, outer: int, last_layer: int) -> bool:
        """Whether one of the layers 0 to `last_layer` lists a subset of `outer`."""
        if self.first_layer.get(outer, inf) <= last_layer:
            return True
        wanted = -last_layer
        return self.index.best_score(outer, wanted - 1, wanted) >= wanted


# ==================================================================================================
# 9. The duel
# ==================================================================================================

# Both sides may toss coins. A *mix* lists sequences, or walks, each with a whole weight, and W is
# the sum of the weights. N is the number of holes, and k is at most N.

Mix = list[tuple[int, Any]]


def check_duel(game: Game, claim: Duel, evidence: Any) -> None:
    """The hunter's mix does as well as one bound says against every walk, and the bunny's mix
    does as well as the other says against every sequence.
    """
    require(has_fields(evidence, ["hunter", "bunny"]), "evidence")
    # The hunter wants a low mean, or a high chance.
    hunter_bound, bunny_bound = claim.at_most, claim.at_least
    if claim.by is not None:
        hunter_bound, bunny_bound = claim.at_least, claim.at_most

    check_hunter_mix(game, claim.by, hunter_bound, evidence["hunter"])

    bunny = evidence["bunny"]
    require(type(bunny) is dict and bunny.get("rule") in ("walks", "patches"), "evidence")
    check_rule = check_walks if bunny["rule"] == "walks" else check_patches
    check_rule(game, claim.by, bunny_bound, bunny)


def is_weight(value: Any) -> bool:
    return is_number(value, 0, MAX_WEIGHT)


def is_pair(value: Any) -> bool:
    return type(value) is list and len(value) == 2


def read_mix(value: Any, read_item: Callable[[Any], Any]) -> Mix:
    """Weighted items of one length. `read_item` gives None for what is no item."""
    require(is_list(value, is_pair) and len(value) > 0, "evidence")
    mix = [(weight, read_item(item)) for weight, item in value]
    require(all(is_number(weight, 1, MAX_WEIGHT) and item for weight, item in mix), "evidence")
    require(len({len(item) for _, item in mix}) == 1, "evidence")
    return mix


def weight_of(mix: Mix) -> int:
    return sum([weight for weight, _ in mix])


def check_hunter_mix(game: Game, by: int | None, bound: Fraction, evidence: Any) -> None:
    """Against every walk, the mean is at most the bound, or the chance by round T at least it.

    The hunter draws a sequence of L rounds, and then draws `again` or goes on to `guess`. With
    the chance free / W a walk outlasts the sequence. Guessing then takes N / k more rounds. A
    fresh draw takes no more than the bound, if that holds wherever the bunny has got to.
    """
    require(has_fields(evidence, ["sequences", "then"]), "evidence")
    require(evidence["then"] in ("again", "guess"), "evidence")
    mix = read_mix(evidence["sequences"], lambda rounds: read_rounds(rounds, game))
    length = len(mix[0][1])
    require(by is None or length <= by, "evidence")
    widest = max(len(checks) for _, sequence in mix for checks in sequence)
    require(widest <= game.checks, "checks-a-round")

    draws_again = evidence["then"] == "again"
    first_states = range(game.state_count) if draws_again else game.start
    total = weight_of(mix)
    guess_finds = Fraction(min(game.checks, game.hole_count), game.hole_count)
    if by is None:
        afterwards = bound if draws_again else 1 / guess_finds
        per_round, if_free = afterwards.denominator, afterwards.numerator
        worst = dearest_walk(game, mix, first_states, per_round, if_free)
        require(Fraction(worst, per_round * total) <= bound, "bunny-reply")
    else:
        free = Fraction(dearest_walk(game, mix, first_states, per_round=0, if_free=1), total)
        if draws_again:
            free **= by // length
        else:
            free *= (1 - guess_finds) ** (by - length)
        require(1 - free >= bound, "bunny-reply")


def dearest_walk(
    game: Game, mix: Mix, first_states: Iterable[int], per_round: int, if_free: int
) -> int:
    """The most that a walk costs the hunter, summed over the mix by weight.

    A sequence pays `per_round` for each round up to the one in which it first meets the walk. If
    it never does, it pays for all of its rounds, and `if_free` too. Sets of sequences are masks.
    """
    limits, length = game.limits, len(mix[0][1])
    cells_of_set = cells_of_mask(len(mix))
    limits.watch(2 * length * game.state_count * cells_of_set)

    # For each round and state: the sequences that check it, and those that can meet a walk later.
    hits = [[0] * game.state_count for _ in range(length)]
    for index, (_, sequence) in enumerate(limits.watched(mix)):
        for played, checks in enumerate(sequence):
            for state in game.states_in(checks):
                hits[played][state] |= 1 << index
    ahead = [[0] * game.state_count for _ in range(length)]
    for played in limits.watched(reversed(range(length - 1))):
        from_then_on = list(map(or_, hits[played + 1], ahead[played + 1]))
        for state, targets in enumerate(game.moves):
            ahead[played][state] = reduce(or_, [from_then_on[target] for target in targets])

    def weigh(sequences: int) -> int:
        return sum([mix[index][0] for index in members(sequences)])

    weight_of_set = remembered(weigh, cells_each=8 + cells_of_set)

    # The least that the hunter has saved, by the bunny's coming state and the sequences that have
    # met it. Those that cannot meet it again make no difference any more, and are forgotten.
    least_saved = {(state, 0): 0 for state in first_states}
    for played in limits.entries(range(length)):
        saving = per_round * (length - 1 - played) + if_free
        following: dict[tuple[int, int], int] = {}
        for (state, met), saved_before in least_saved.items():
            limits.watch(len(following) * cells_of_set)
            saved = saved_before + saving * weight_of_set(hits[played][state] & ~met)
            still_matter = (met | hits[played][state]) & ahead[played][state]
            for target in game.moves[state]:
                if saved < following.get((target, still_matter), inf):
                    following[target, still_matter] = saved
        least_saved = following
    return weight_of(mix) * (per_round * length + if_free) - min(least_saved.values())


def check_walks(game: Game, by: int | None, bound: Fraction, evidence: Any) -> None:
    """Against every sequence, the mean is at least the bound, or the chance by round T at most it.

    The bunny draws a walk of L states. For the mean, a sequence *scores* the weight that is free
    before each of the rounds 1 to L + 1. For the chance, it scores what is free after round L = T.
    """
    require(has_fields(evidence, ["rule", "walks"]), "evidence")
    mix = read_mix(evidence["walks"], lambda walk: are_indices(walk, game.state_count) and walk)
    require(by is None or len(mix[0][1]) == by, "evidence")
    for _, walk in game.limits.watched(mix):
        require(walk[0] in game.start, "walk-legal")
        require(all(to in game.moves[state] for state, to in pairwise(walk)), "walk-legal")

    need = ceil(weight_of(mix) * (bound if by is None else 1 - bound))
    hunt = WalkHunt(game, per_round=1 if by is None else 0, need=need)
    in_holes = [(weight, [game.hole_of[state] for state in walk]) for weight, walk in mix]
    for after_first_round in game.limits.entries(hunt.in_doubt_after(0, in_holes, 0)):
        # A depth-first search. Each round so far has an iterator over its other choices.
        choices = [iter([after_first_round])]
        while choices:
            position = next(choices[-1], None)
            if position is None:
                choices.pop()
            else:
                choices.append(hunt.in_doubt_after(*position))


class WalkHunt:
    """The rounds that a hunter can play against a mix of walks, which are given by their holes."""

    def __init__(self, game: Game, per_round: int, need: int) -> None:
        self.game = game
        self.per_round = per_round
        self.need = need

    def in_doubt_after(self, played: int, free: Mix, score: int) -> Iterator[tuple[int, Mix, int]]:
        """Where the next round can lead, unless the score is sure to reach what is needed.

        It is enough to check as many holes as are allowed, among those that hold a free walk.
        """
        if self.surely_reaches_need(played, free, score):
            return
        require(len(free) > 0 and played < len(free[0][1]), "hunter-reply")
        score += self.per_round * weight_of(free)
        occupied = {holes[played] for _, holes in free}
        rounds = combinations(occupied, min(self.game.checks, len(occupied)))
        for checks in self.game.limits.watched(rounds):
            yield played + 1, [walk for walk in free if walk[1][played] not in checks], score

    def surely_reaches_need(self, played: int, free: Mix, score: int) -> bool:
        """No later round catches more than the walks now free have in its fullest holes."""
        left = weight_of(free)
        length = len(free[0][1]) if free else 0
        for later in self.game.limits.watched(range(played, length)):
            score += self.per_round * left
            if score >= self.need or left == 0:
                break
            in_hole: dict[int, int] = defaultdict(int)
            for weight, holes in free:
                in_hole[holes[later]] += weight
            fullest = sorted(in_hole.values(), reverse=True)[: self.game.checks]
            left = max(0, left - sum(fullest))
        return score + left >= self.need


def check_patches(game: Game, by: int | None, bound: Fraction, evidence: Any) -> None:
    """As `check_walks`, for a bunny that picks a patch of the board and hops at random within it.

    A check touches one patch at most. Each check of a patch lowers `left`, the weight that is
    surely still free in it, by one *drop*. So t rounds catch at most the t largest drops.
    """
    require(has_fields(evidence, ["rule", "patterns"]), "evidence")
    patterns = evidence["patterns"]
    require(is_list(patterns, lambda pattern: is_pattern(game, pattern)), "evidence")
    total = sum(len(pattern["copies"]) * sum(start_of(pattern)) for pattern in patterns)
    require(total > 0, "evidence")
    require(min(game.checks, game.hole_count) == 1, "one-check")

    for pattern in patterns:
        check_copies(game, pattern)
    copies = [copy for pattern in patterns for copy in pattern["copies"]]
    for parity in (0, 1):
        holes = [game.hole_of[state] for copy in copies for state in copy[parity]]
        require(len(set(holes)) == len(holes), "patches-apart")

    drops: list[int] = []
    for pattern in patterns:
        check_layers_of_pattern(game.limits, pattern)
        game.limits.watch(len(drops) + len(pattern["copies"]) * len(pattern["left"]))
        own_drops = [more - less for more, less in pairwise([*pattern["left"], 0])]
        drops += own_drops * len(pattern["copies"])
    drops.sort(reverse=True)
    if by is None:
        score = sum(rounds * drop for rounds, drop in enumerate(drops, start=1))
        require(Fraction(score, total) >= bound, "patches")
    else:
        require(1 - Fraction(sum(drops[by:]), total) <= bound, "patches")


def start_of(pattern: Any) -> list[int]:
    """The weight with which the bunny starts at each node of each copy."""
    vector, _ = pattern["layers"][0][0]
    return list(vector)


def is_pattern(game: Game, pattern: Any) -> bool:
    """Whether this has the shape that docs/internals/proof-format.md gives to a pattern."""
    if not has_fields(pattern, ["hops", "copies", "layers", "left"]):
        return False
    if not all(type(part) is list and len(part) > 0 for part in pattern.values()):
        return False
    hops, layers, left = pattern["hops"], pattern["layers"], pattern["left"]
    nodes = len(hops)

    def is_vector(value: Any) -> bool:
        return is_list(value, is_weight) and len(value) == nodes

    def is_copy(value: Any) -> bool:
        are_states = is_pair(value) and all(are_indices(row, game.state_count) for row in value)
        return are_states and len(value[0]) == len(value[1]) == nodes

    def is_blend(value: Any, layer: list[Any]) -> bool:
        if not is_list(value, is_pair) or len(value) == 0:
            return False
        indices_fit = are_indices([index for index, _ in value], len(layer))
        return indices_fit and all(is_number(weight, 1, MAX_WEIGHT) for _, weight in value)

    def is_entry(value: Any, checks: int) -> bool:
        blended = layers_after_round(layers, checks, nodes)
        if not (is_pair(value) and is_vector(value[0]) and type(value[1]) is list):
            return False
        return len(value[1]) == len(blended) and all(map(is_blend, value[1], blended))

    return (
        all(is_vector(row) and sum(row) == sum(hops[0]) > 0 for row in hops)
        and all(map(is_copy, pattern["copies"]))
        and all(type(layer) is list and len(layer) > 0 for layer in layers)
        and all(is_entry(entry, checks) for checks, layer in enumerate(layers) for entry in layer)
        and all(map(is_weight, left))
        and len(left) == len(layers)
        and left == sorted(left, reverse=True)
    )


def layers_after_round(layers: list[Any], checks: int, nodes: int) -> list[Any]:
    """Where a wait leads from this layer, and a check of each node. Nothing follows the last."""
    return [layers[checks], *layers[checks + 1 : checks + 2] * nodes]


def check_copies(game: Game, pattern: Any) -> None:
    """In each copy, the bunny starts and hops only as the game allows."""
    start = start_of(pattern)
    for even, odd in pattern["copies"]:
        for node, row in enumerate(game.limits.watched(pattern["hops"])):
            require(start[node] == 0 or even[node] in game.start, "patches-legal")
            for target, weight in enumerate(row):
                if weight > 0:
                    require(odd[target] in game.moves[even[node]], "patches-legal")
                    require(even[target] in game.moves[odd[node]], "patches-legal")


def check_layers_of_pattern(limits: Limits, pattern: Any) -> None:
    """After j checks, whenever they come, the free weight is at least `left[j]`.

    For the weights on the nodes are then at least an average of the vectors of layer j. That holds
    at the start, and each vector's blends show that it still holds after any round.
    """
    hops, layers = pattern["hops"], pattern["layers"]
    nodes = range(len(hops))
    for checks, layer in enumerate(layers):
        blended = layers_after_round(layers, checks, len(nodes))
        for vector, blends in limits.entries(layer):
            require(sum(vector) >= pattern["left"][checks], "patches-left")
            # The first blend is for a round that checks no node.
            for checked, blend, targets in zip([None, *nodes], blends, blended, strict=False):
                blend_weight = sum(weight for _, weight in blend)
                for to in limits.watched(nodes):
                    moved = sum(vector[node] * hops[node][to] for node in nodes if node != checked)
                    listed = sum(weight * targets[index][0][to] for index, weight in blend)
                    require(listed * sum(hops[0]) <= moved * blend_weight, "patches-closed")


# ==================================================================================================
# 10. The statement
# ==================================================================================================

# A longer list is shortened to its two ends, and a longer name to its beginning.
MOST_ITEMS_SHOWN = 16
MOST_CHARACTERS_SHOWN = 24


def statement_of(proof: Proof, with_moves: bool = False) -> str:
    """What the file claims, in lines of words. The evidence plays no part in them.

    `with_moves` adds the board's moves, and shortens nothing.
    """
    game, claim = proof.game, proof.claim
    wording = Wording(game, with_moves)
    lines = [
        duel_in_words(claim) if isinstance(claim, Duel) else claim_in_words(game, claim),
        f"Board: {wording.board()}",
        f"Hunter: {hunter_in_words(game)}",
        f"Bunny: {wording.bunny()}",
    ]
    if isinstance(claim, Claim) and claim.sequence is not None:
        lines.append(f"Sequence: {wording.sequence(claim.sequence)}")
    if with_moves:
        lines += wording.moves()
    return "\n".join(lines)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def digest(value: Any) -> str:
    """The first half of the SHA-256 of the value as compact JSON."""
    text = json.dumps(value, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def shown_name(name: Name, in_full: bool = False) -> str:
    """A name that cannot pass for words of the statement: quoted, in ASCII, and in one piece.

    A space is kept only after a comma, as in the name of a pair.
    """
    text = str(name)
    is_cut = len(text) > MOST_CHARACTERS_SHOWN and not in_full
    if is_cut:
        text = text[:MOST_CHARACTERS_SHOWN]
    if type(name) is str:
        pieces = json.dumps(text).split(", ")
        text = ", ".join(piece.replace(" ", "\\u0020") for piece in pieces)
    return f"{text}..." if is_cut else text


def claim_in_words(game: Game, claim: Claim) -> str:
    rounds = counted(claim.rounds, "round")
    words = {
        "captures": f"The sequence guarantees capture, and its worst case is {rounds}.",
        "escapes": "The sequence does not guarantee capture.",
        "shortest": f"The shortest sequence that guarantees capture has {rounds}.",
        "at-least": f"No sequence guarantees capture in fewer than {rounds}.",
        "impossible": "No sequence guarantees capture.",
    }[claim.kind]
    if claim.checks_needed is None:
        return words
    if claim.checks_needed == 1:
        too_few = "no checks at all"
    elif game.hunter == "walk":
        too_few = f"fewer than {claim.checks_needed:,} hunters"
    else:
        too_few = f"fewer than {claim.checks_needed:,} checks a round"
    if claim.within is not None:
        deadline = counted(claim.within, "round")
        return f"{words} With {too_few}, no sequence guarantees capture within {deadline}."
    return f"{words} With {too_few}, no sequence of any length guarantees capture."


def duel_in_words(claim: Duel) -> str:
    subject = "the mean round of capture"
    if claim.by is not None:
        subject = f"the chance of capture by round {claim.by:,}"
    value = f"at least {claim.at_least} and at most {claim.at_most}"
    if claim.at_least == claim.at_most:
        value = f"exactly {claim.at_least}"
    return f"With best play on both sides, {subject} is {value}."


def hunter_in_words(game: Game) -> str:
    if game.hunter == "walk":
        words = (
            f"{counted(game.checks, 'walking hunter')}. Each starts anywhere, checks its hole in"
            " every round, and between rounds stays or takes one step along the board."
        )
        if game.checks > 1:
            words += " They may share a hole."
    else:
        words = f"up to {counted(game.checks, 'check')} a round, in any holes."
    if game.poison == 1:
        words += " Poison: a bunny is also caught if it lands in a hole that was just checked."
    if game.poison > 1:
        words += (
            " Poison: a bunny is also caught if it lands in a hole that was checked in the last"
            f" {game.poison:,} rounds, the current one included."
        )
    return words


class Wording:
    """The parts of the statement that show names."""

    def __init__(self, game: Game, in_full: bool) -> None:
        self.game = game
        self.in_full = in_full
        # What the bunny moves between.
        self.noun = "hole" if game.states is None else "state"
        self.state_names = game.holes if game.states is None else game.states

    def listed(self, items: Sequence[Any], show: Callable[[Any], str]) -> str:
        if self.in_full or len(items) <= MOST_ITEMS_SHOWN:
            return ", ".join(map(show, items))
        end = MOST_ITEMS_SHOWN // 4
        left_out = f"... {len(items) - 2 * end:,} more ..."
        return ", ".join([*map(show, items[:end]), left_out, *map(show, items[-end:])])

    def names(self, names: Sequence[Name]) -> str:
        return self.listed(names, lambda name: shown_name(name, self.in_full))

    def chosen(self, indices: Iterable[int], names: Sequence[Name]) -> str:
        """Some of the holes or states, with a digest if they are not all shown."""
        chosen = [names[index] for index in sorted(indices)]
        if self.in_full or (len(chosen) <= MOST_ITEMS_SHOWN and not has_long_name(chosen)):
            return f"({self.names(chosen)})"
        return f"({self.names(chosen)}; digest {digest(chosen)})"

    def board(self) -> str:
        game = self.game
        built_in = built_in_board(game)
        if built_in is not None:
            return built_in

        arcs = [set(targets) for targets in game.arcs]
        two_way = one_way = 0
        for state, targets in enumerate(arcs):
            for target in targets:
                if state not in arcs[target]:
                    one_way += 1
                elif state < target:
                    two_way += 1
        links = counted(two_way, "two-way edge")
        if one_way > 0:
            links += f" and {counted(one_way, 'one-way arc')}"

        identity: list[Any] = [game.holes, [sorted(targets) for targets in arcs]]
        words = f"{counted(game.hole_count, 'hole')} ({self.names(game.holes)})"
        if game.states is not None:
            identity += [game.states, game.hidden_in]
            words += f" and {counted(game.state_count, 'hidden state')}"
        words += f", with {links} between the {self.noun}s."
        loops = sum(1 for state, targets in enumerate(arcs) if state in targets)
        if loops > 0:
            words += f" It also has {counted(loops, 'loop')}, from a {self.noun} to itself."
        words += f" Its digest is {digest(identity)}."
        return words if self.in_full else f"{words} --moves lists its moves."

    def bunny(self) -> str:
        game, noun = self.game, self.noun
        if len(game.start) == game.state_count:
            sentences = [f"it starts in any {noun}."]
        else:
            start = self.chosen(game.start, self.state_names)
            sentences = [f"it starts in one of the {noun}s {start}."]

        move = "take one step along the board"
        if game.jump is not None:
            distances = sorted(game.jump)
            move = f"jump to a {noun} whose distance along the board is one of "
            move += self.chosen(range(len(distances)), distances)
        if game.bunny == "stay":
            sentences.append(f"After each miss it may stay put, or {move}.")
        else:
            sentences.append(f"After each miss it must {move}.")
        if game.stay_at:
            holes = self.chosen(game.stay_at, game.holes)
            sentences.append(f"It may also stay put in the holes {holes}.")

        if game.dead_end == "caught":
            sentences.append("If it has no move, it is caught in the round that it has played.")
        elif game.jump is not None:
            sentences.append(f"With no such {noun} to jump to, it stays put.")
        if game.jump is None:
            if any(state in targets for state, targets in enumerate(game.arcs)):
                sentences.append("A loop is a step, so it may stay put where there is one.")
            dead_ends = sum(1 for targets in game.arcs if not targets)
            if dead_ends > 0 and game.dead_end == "stay":
                sentences.append(f"The board has {counted(dead_ends, 'dead end')}, where it stays.")

        if game.flees:
            sentences.append(
                "It flees: of those moves, it takes one that ends farthest from the nearest"
                " check of that round."
            )
        if game.hidden_in is not None:
            sentences.append("A check catches it in any state that is in the checked hole.")
            out_of_reach = game.hidden_in.count(None)
            if out_of_reach > 0:
                states = counted(out_of_reach, "state")
                how = "" if game.dead_end == "stay" else " by a check"
                sentences.append(f"It cannot be caught{how} in the {states} with no hole.")
        return " ".join(sentences)

    def sequence(self, sequence: Repeating) -> str:
        holes, rounds = self.game.holes, sequence.items

        def shown_round(checks: Holes) -> str:
            names = self.names([holes[hole] for hole in checks])
            return names if len(checks) == 1 else f"{{{names}}}"

        words = f"{counted(len(rounds), 'round')} ({self.listed(rounds, shown_round)})"
        if sequence.loop_start is not None:
            words += f", repeated for ever from round {sequence.loop_start + 1:,}"
        is_shortened = not self.in_full and (
            len(rounds) > MOST_ITEMS_SHOWN
            or any(len(checks) > MOST_ITEMS_SHOWN for checks in rounds)
            or has_long_name(holes[hole] for checks in rounds for hole in checks)
        )
        if is_shortened:
            named = [[holes[hole] for hole in checks] for checks in rounds]
            words += f". Its digest is {digest(named)}. --moves shows all of it"
        return f"{words}."

    def moves(self) -> list[str]:
        game = self.game
        states = [shown_name(name, in_full=True) for name in self.state_names]
        game.limits.watch(sum(len(states[target]) for arcs in game.arcs for target in arcs) // 16)
        arrows = []
        for name, targets in zip(states, game.arcs, strict=True):
            shown = " ".join(states[target] for target in sorted(set(targets)))
            arrows.append(f"{name} -> {shown or 'none'}")
        lines = [f"Moves: {'; '.join(arrows)}."]
        if game.hidden_in is not None:
            places = []
            for hole, inside in zip(game.holes, game.states_by_hole, strict=True):
                shown = " ".join(states[state] for state in inside)
                places.append(f"{shown_name(hole, in_full=True)} has {shown or 'none'}")
            lines.append(f"States by hole: {'; '.join(places)}.")
        return lines


def has_long_name(names: Iterable[Name]) -> bool:
    return any(len(str(name)) > MOST_CHARACTERS_SHOWN for name in names)


# -------------------------------------------------------------------------------- built-in boards

# A board's description, and the neighbours of each of its holes, which are numbered from 0.
Candidate = tuple[str, Callable[[int], set[int]]]
# Steps on a lattice, as (down, right).
Steps = tuple[tuple[int, int], ...]

ROOK: Steps = ((-1, 0), (0, -1), (0, 1), (1, 0))
KING: Steps = (*ROOK, (-1, -1), (-1, 1), (1, -1), (1, 1))
KNIGHT: Steps = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
HEX_EVEN_ROW: Steps = (*ROOK, (-1, -1), (1, -1))
HEX_ODD_ROW: Steps = (*ROOK, (-1, 1), (1, 1))


class Lattice(NamedTuple):
    name: str
    description: str
    even_row_steps: Steps
    odd_row_steps: Steps
    rows_are_rings: bool = False
    columns_are_rings: bool = False


LATTICES = (
    Lattice("grid", "grid", ROOK, ROOK),
    Lattice("cylinder", "cylinder", ROOK, ROOK, rows_are_rings=True),
    Lattice("torus", "torus", ROOK, ROOK, rows_are_rings=True, columns_are_rings=True),
    Lattice("king", "board of king's moves", KING, KING),
    Lattice("knight", "board of knight's moves", KNIGHT, KNIGHT),
    Lattice("hex", "board of hexagons", HEX_EVEN_ROW, HEX_ODD_ROW),
    Lattice("king-cylinder", "cylinder of king's moves", KING, KING, rows_are_rings=True),
    Lattice("hex-cylinder", "cylinder of hexagons", HEX_EVEN_ROW, HEX_ODD_ROW, rows_are_rings=True),
)
TRIANGLES = {
    "triangle": ROOK,
    "hex-triangle": (*ROOK, (-1, -1), (1, 1)),
    "king-triangle": KING,
}


def built_in_board(game: Game) -> str | None:
    """The board in words, if it is exactly a built-in one, hole for hole and number for number."""
    numbers = [name for name in game.holes if type(name) is int]
    if game.states is not None or len(numbers) < game.hole_count:
        return None
    lowest, highest = min(numbers), max(numbers)
    # The names are distinct, so this means that none is skipped.
    if lowest not in (0, 1) or highest - lowest + 1 != game.hole_count:
        return None

    def neighbours_in_file(place: int) -> set[int]:
        hole = game.hole_named[lowest + place]
        return {numbers[target] - lowest for target in game.arcs[hole]}

    size = game.hole_count
    for description, neighbours in candidates(size, neighbours_in_file):
        game.limits.watch()
        if all(neighbours(place) == neighbours_in_file(place) for place in range(size)):
            return f"{description}. The holes are numbered {lowest} to {highest}."
    return None


def candidates(size: int, neighbours_in_file: Callable[[int], set[int]]) -> Iterator[Candidate]:
    """The built-in boards of this size. The file only suggests which sizes of legs or parts
    to try: the caller compares each candidate with it in full.
    """
    holes = counted(size, "hole")
    yield f"a line of {holes}, in order (path:{size})", partial(line_neighbours, size)
    yield f"a ring of {holes}, in order (cycle:{size})", partial(ring_neighbours, size)
    yield (
        f"{holes}, each next to every other (complete:{size})",
        partial(multipartite_neighbours, list(range(size + 1))),
    )

    divisors = [rows for rows in range(1, isqrt(size) + 1) if size % rows == 0]
    row_counts = sorted({*divisors, *(size // rows for rows in divisors)})
    for lattice in LATTICES:
        for rows in row_counts:
            columns = size // rows
            name = f"{lattice.name}:{rows}x{columns}"
            yield (
                f"the {rows} x {columns} {lattice.description} with {holes}, row by row ({name})",
                partial(lattice_neighbours, lattice, rows, columns),
            )

    side = isqrt(2 * size)
    if side * (side + 1) // 2 == size:
        for name, steps in TRIANGLES.items():
            description = f"a triangle of {holes}, row by row ({name}:{side})"
            yield description, partial(triangle_neighbours, steps, side)

    if size.bit_count() == 1:
        dimension = size.bit_length() - 1
        description = f"a hypercube of {holes} (hypercube:{dimension})"
        yield description, lambda hole: {hole ^ (1 << bit) for bit in range(dimension)}
    if (size + 1).bit_count() == 1:
        description = f"a binary tree of {holes}, level by level (binary-tree:{size.bit_length()})"
        yield description, partial(binary_tree_neighbours, size)
    if size == 10:
        yield "the Petersen graph (petersen)", petersen_neighbours

    yield (
        f"a star of {holes}, centre first (star:{size - 1})",
        partial(multipartite_neighbours, [0, 1, size]),
    )
    leg_starts = neighbours_in_file(0) - {0}
    if 1 in leg_starts and len(leg_starts) <= MOST_ITEMS_SHOWN:
        legs = lengths_between([*sorted(leg_starts), size])
        description = f"a spider of {holes}, centre first, then leg by leg (spider:{legs})"
        yield description, partial(spider_neighbours, leg_starts, size)

    # A part ends at the first later hole that is next to the part's first hole.
    part_bounds = [0]
    while part_bounds[-1] < size and len(part_bounds) <= MOST_ITEMS_SHOWN:
        first = part_bounds[-1]
        later_neighbours = [hole for hole in neighbours_in_file(first) if hole > first]
        part_bounds.append(min(later_neighbours, default=size))
    if part_bounds[-1] == size and len(part_bounds) > 2:
        parts = lengths_between(part_bounds)
        description = f"a complete multipartite board, part by part (complete:{parts})"
        yield description, partial(multipartite_neighbours, part_bounds)


def lengths_between(bounds: list[int]) -> str:
    return ",".join(str(end - first) for first, end in pairwise(bounds))


def line_neighbours(size: int, hole: int) -> set[int]:
    return {hole - 1, hole + 1} - {-1, size}


def ring_neighbours(size: int, hole: int) -> set[int]:
    return {(hole - 1) % size, (hole + 1) % size} - {hole}


def multipartite_neighbours(part_bounds: list[int], hole: int) -> set[int]:
    """Every hole outside this hole's part. Each part runs from one bound up to the next."""
    first, end = next((first, end) for first, end in pairwise(part_bounds) if hole < end)
    return {*range(first), *range(end, part_bounds[-1])}


def lattice_neighbours(lattice: Lattice, rows: int, columns: int, hole: int) -> set[int]:
    row, column = divmod(hole, columns)
    steps = lattice.even_row_steps if row % 2 == 0 else lattice.odd_row_steps
    neighbours = set()
    for down, right in steps:
        next_row, next_column = row + down, column + right
        if lattice.columns_are_rings:
            next_row %= rows
        if lattice.rows_are_rings:
            next_column %= columns
        if 0 <= next_row < rows and 0 <= next_column < columns:
            neighbours.add(next_row * columns + next_column)
    return neighbours - {hole}


def triangle_neighbours(steps: Steps, rows: int, hole: int) -> set[int]:
    """Row r has r + 1 holes, so it begins with hole r (r + 1) / 2."""
    row = (isqrt(8 * hole + 1) - 1) // 2
    column = hole - row * (row + 1) // 2
    neighbours = set()
    for down, right in steps:
        next_row, next_column = row + down, column + right
        if 0 <= next_column <= next_row < rows:
            neighbours.add(next_row * (next_row + 1) // 2 + next_column)
    return neighbours


def binary_tree_neighbours(size: int, hole: int) -> set[int]:
    neighbours = {child for child in (2 * hole + 1, 2 * hole + 2) if child < size}
    if hole > 0:
        neighbours.add((hole - 1) // 2)
    return neighbours


def petersen_neighbours(hole: int) -> set[int]:
    if hole < 5:
        return {(hole - 1) % 5, (hole + 1) % 5, hole + 5}
    return {5 + (hole - 2) % 5, 5 + (hole + 2) % 5, hole - 5}


def spider_neighbours(leg_starts: set[int], size: int, hole: int) -> set[int]:
    if hole == 0:
        return leg_starts
    neighbours = {0 if hole in leg_starts else hole - 1}
    if hole + 1 < size and hole + 1 not in leg_starts:
        neighbours.add(hole + 1)
    return neighbours


# ==================================================================================================
# 11. Checking files
# ==================================================================================================


class Outcome(NamedTuple):
    # A key of EXIT_CODES.
    verdict: str
    # What the file claims, if it can be read. It is proved only if the verdict says so.
    statement: str | None
    # The obligation that failed, or another reason why the claim is not proved.
    cause: str | None


def check_bytes(data: bytes, seconds: float | None = None, with_moves: bool = False) -> Outcome:
    statement = None
    try:
        proof = read_proof(data, seconds)
        statement = statement_of(proof, with_moves)
        check_claim(proof)
    except Stop as stop:
        return Outcome(stop.verdict, statement, stop.cause)
    except (MemoryError, KeyboardInterrupt) as stop:
        return Outcome("unknown", statement, f"checking was stopped by {type(stop).__name__}")
    return Outcome("proved", statement, None)


def read_file(path: str) -> bytes:
    """The file's bytes, or raise Stop. One byte past the limit shows that it is too large."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Stop("malformed", f"it cannot be read: {error.strerror}") from None


def check_file(path: str, seconds: float | None = None, with_moves: bool = False) -> Outcome:
    try:
        data = read_file(path)
    except Stop as stop:
        return Outcome(stop.verdict, None, stop.cause)
    return check_bytes(data, seconds, with_moves)


def overall(outcomes: list[Outcome]) -> str:
    """The verdict on several files: the worst that any of them has. No file proves nothing."""
    if not outcomes:
        return "malformed"
    for verdict in ("malformed", "refuted", "unknown"):
        if any(outcome.verdict == verdict for outcome in outcomes):
            return verdict
    return "proved"


def main(arguments: list[str]) -> int:
    with_moves = "--moves" in arguments
    paths = [argument for argument in arguments if argument != "--moves"]
    if not paths:
        print(__doc__, file=sys.stderr)
    outcomes = []
    for path in paths:
        outcome = check_file(path, with_moves=with_moves)
        outcomes.append(outcome)
        text = outcome.cause or outcome.statement or ""
        print(f"{path!a}: {outcome.verdict}: {' '.join(text.splitlines())}")
    return EXIT_CODES[overall(outcomes)]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
