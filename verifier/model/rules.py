"""What the rules of a game mean: the one place where Python engines learn it.

The bunny is in a *state*, and each state is in a hole or in none. Without hidden states, state i
is hole i. A round catches the states in the checked holes, moves the others, and then catches
those that have landed in poison.

Engines never ask for a rule by its name. They take the moves from here, and ask for the property
that a short cut rests on. z3, the checker and Lean read the rules for themselves, on purpose.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple, assert_never

from strategies.limits import MAX_CHECKS, MAX_MOVES, require_within
from strategies.sequence import Hole
from verifier.model.board import Board, Checks, Moves, ignoring_direction, reverse
from verifier.model.flight import AnyMove, Flight
from verifier.model.looping import Looping, Rounds

Bunny = Literal["move", "stay", "flee"]
Hunter = Literal["free", "walk"]
DeadEnd = Literal["stay", "caught"]
States = tuple[int, ...]
# Finding where long jumps land follows many arcs that lead to no landing.
_MOST_ARCS_FOLLOWED = 4 * MAX_MOVES
_NO_COLOUR = -1


@dataclass(frozen=True, kw_only=True)
class ChosenRules:
    """Each field is a rule that the user may choose. Its default is that of the classic puzzle."""

    bunny: Bunny = "move"
    jump: tuple[int, ...] | None = None
    stay_at: tuple[Hole, ...] = ()
    poison: int = 0
    hunter: Hunter = "free"
    dead_end: DeadEnd = "stay"
    # The hole of each hidden state, in the order of the states.
    hole_of: tuple[Hole | None, ...] | None = None


class Turn(NamedTuple):
    """What one round does to the bunny."""

    checks: Checks
    # The states in the checked holes, and the traps. A bunny there is caught before it moves.
    caught: States
    # The states in poisoned holes. A bunny that lands in one of them is caught in this round too.
    poisoned: States = ()


class Rules:
    """A game compiled for the engines. It depends on neither the checks a round nor the start."""

    def __init__(self, board: Board, states: Board, chosen: ChosenRules) -> None:
        self._board = board
        self._states = states
        # For each state, the index of its hole, or None if no check can catch it.
        self.hole_of: Sequence[int | None] = _holes_of_states(board, chosen)
        moves, dead_ends = _moves(board, states, chosen, self.hole_of)
        # For each state, where the bunny may go. There is always somewhere: a state that has no
        # move is a dead end, and is given the move to itself.
        self.moves: Moves = moves
        self.dead_ends: States = dead_ends
        # The states in which every round catches the bunny, whatever is checked.
        self.traps: States = dead_ends if chosen.dead_end == "caught" else ()
        # Which of those moves the bunny is willing to take after a round's checks.
        self.choice: AnyMove = _choice(board, chosen, self.moves)
        # For how many landings a check stays deadly.
        self.poison: int = chosen.poison
        # For each hole, where a hunter there may be next round. None if it may go anywhere.
        self.hunter_moves: Moves | None = _hunter_moves(board, chosen)
        self.one_state_to_a_hole: bool = chosen.hole_of is None

    @property
    def moves_ignore_checks(self) -> bool:
        return not self.choice.depends_on_checks

    @property
    def moves_are_symmetric(self) -> bool:
        """Whether every move can be taken back."""
        return self.sources is self.moves

    @property
    def catches_on_landing(self) -> bool:
        return self.poison > 0

    @property
    def hunter_checks_anywhere(self) -> bool:
        return self.hunter_moves is None

    @property
    def hunter_has_memory(self) -> bool:
        """Whether what the hunter can still achieve depends on more than the reachable set."""
        return self.poison > 1 or not self.hunter_checks_anywhere

    @property
    def is_plain(self) -> bool:
        """Whether a round just takes away the checked holes and moves all others by `moves`."""
        only_checks_catch = not self.catches_on_landing and not self.traps
        return self.moves_ignore_checks and self.one_state_to_a_hole and only_checks_catch

    @cached_property
    def sources(self) -> Moves:
        """For each state, the states that move to it. If the two agree, this is `moves` itself."""
        if self.moves is self._states.arcs and not self._states.directed:
            return self.moves
        sources = reverse(self.moves)
        return self.moves if sources == self.moves else sources

    @cached_property
    def neighbours(self) -> Moves:
        """The moves with their direction ignored."""
        return ignoring_direction(self.moves, self.sources)

    @cached_property
    def move_count(self) -> int:
        return sum(map(len, self.moves))

    @cached_property
    def colours(self) -> list[int] | None:
        """A colour, 0 or 1, for each state, such that every move changes the colour.

        None if there is no such colouring.
        """
        colours = [_NO_COLOUR] * len(self.moves)
        for root in range(len(self.moves)):
            if colours[root] != _NO_COLOUR:
                continue
            colours[root] = 0
            queue = [root]
            for state in queue:
                for other in self.neighbours[state]:
                    if colours[other] == colours[state]:
                        return None
                    if colours[other] == _NO_COLOUR:
                        colours[other] = 1 - colours[state]
                        queue.append(other)
        return colours

    @cached_property
    def states_in(self) -> Moves:
        """For each hole, the states that a check of it catches."""
        states: list[list[int]] = [[] for _ in self._board.holes]
        for state, hole in enumerate(self.hole_of):
            if hole is not None:
                states[hole].append(state)
        return tuple(map(tuple, states))

    def caught_by(self, holes: Checks) -> States:
        """The states in these holes."""
        if self.one_state_to_a_hole:
            return holes
        return tuple(chain.from_iterable(self.states_in[hole] for hole in holes))

    def turn(self, checks: Checks, earlier: Sequence[Checks] = ()) -> Turn:
        """What a round with these checks does. `earlier` has the rounds before it, oldest first."""
        caught = self.caught_by(checks)
        if self.traps:
            caught = tuple({*caught, *self.traps})
        if not self.catches_on_landing:
            return Turn(checks, caught)
        first_still_deadly = max(0, len(earlier) - (self.poison - 1))
        poisoned_holes = sorted(set(checks).union(*earlier[first_still_deadly:]))
        return Turn(checks, caught, self.caught_by(tuple(poisoned_holes)))

    def turns(self, rounds: Rounds) -> Looping[Turn]:
        """What each round of a sequence does. Poison from the prefix delays the repetition."""
        rounds = rounds.repeating_later(self.poison)
        self._require_room_for_turns(rounds)
        turns = []
        for played, checks in enumerate(rounds.items):
            recent_rounds = rounds.items[max(0, played - self.poison) : played]
            turns.append(self.turn(checks, recent_rounds))
        return Looping(turns, rounds.repeat_from)

    def _require_room_for_turns(self, rounds: Rounds) -> None:
        """Hidden states and lasting poison multiply what the turns of a sequence have to list."""
        trap_count = len(rounds.items) * len(self.traps)
        require_within(trap_count, MAX_CHECKS, "the hunt", "dead ends, counting each in each round")
        most_states_in_a_hole = 1 if self.one_state_to_a_hole else max(map(len, self.states_in))
        rounds_that_a_check_lasts = max(1, min(self.poison, len(rounds.items)))
        entries_for_a_check = most_states_in_a_hole * rounds_that_a_check_lasts
        if entries_for_a_check > 1:
            check_count = sum(map(len, rounds.items))
            unit = "checks, counting each once for each state and each round that it covers"
            require_within(check_count * entries_for_a_check, MAX_CHECKS, "the strategy", unit)


def _holes_of_states(board: Board, chosen: ChosenRules) -> Sequence[int | None]:
    if chosen.hole_of is None:
        return range(len(board.holes))
    return [None if hole is None else board.index[hole] for hole in chosen.hole_of]


def _moves(
    board: Board, states: Board, chosen: ChosenRules, hole_of: Sequence[int | None]
) -> tuple[Moves, States]:
    """The moves of each state, and the dead ends."""
    targets = states.arcs if chosen.jump is None else _landings(states, chosen.jump)
    staying_holes = _holes_to_stay_in(board, chosen)
    if not staying_holes and all(targets):
        return targets, ()
    moves = []
    dead_ends = []
    for state, own_targets in enumerate(targets):
        if hole_of[state] in staying_holes:
            moves.append(tuple(sorted({state, *own_targets})))
        elif own_targets:
            moves.append(own_targets)
        else:
            moves.append((state,))
            dead_ends.append(state)
    return tuple(moves), tuple(dead_ends)


def _holes_to_stay_in(board: Board, chosen: ChosenRules) -> set[int | None]:
    """Where the bunny may stay put although it could move. None stands for being in no hole."""
    match chosen.bunny:
        case "stay":
            return {None, *range(len(board.holes))}
        case "move" | "flee":
            return {board.index[hole] for hole in chosen.stay_at}
        case _:
            assert_never(chosen.bunny)


def _choice(board: Board, chosen: ChosenRules, moves: Moves) -> AnyMove:
    match chosen.bunny:
        case "move" | "stay":
            return AnyMove(moves)
        case "flee":
            return Flight(moves, board.neighbours)
        case _:
            assert_never(chosen.bunny)


def _hunter_moves(board: Board, chosen: ChosenRules) -> Moves | None:
    match chosen.hunter:
        case "free":
            return None
        case "walk":
            arcs = board.arcs
            return tuple(tuple(sorted({hole, *targets})) for hole, targets in enumerate(arcs))
        case _:
            assert_never(chosen.hunter)


def _landings(graph: Board, distances: Sequence[int]) -> Moves:
    """For each state, the states whose distance from it along the arcs is one of these."""
    least_arcs = _least_arcs_followed(graph, max(distances))
    require_within(least_arcs, _MOST_ARCS_FOLLOWED, "finding these jumps", "steps")
    landings = []
    arcs_followed = move_count = 0
    for origin in range(len(graph.arcs)):
        own: list[int] = []
        for distance, ring in enumerate(_rings(graph.arcs, origin, max(distances))):
            arcs_followed += sum(len(graph.arcs[state]) for state in ring)
            if distance in distances:
                own += ring
        landings.append(tuple(sorted(own)))
        move_count += len(own)
        require_within(move_count, MAX_MOVES, "with these jumps, the board", "moves")
        require_within(arcs_followed, _MOST_ARCS_FOLLOWED, "finding these jumps", "steps")
    return tuple(landings)


def _least_arcs_followed(graph: Board, last_distance: int) -> int:
    """A quick lower bound on the work of `_landings`, so that too much is refused before it begins.

    On a two-way board, each origin reaches a connected set of `last_distance` + 1 states, or else
    the whole of its part. Each edge that joins those states is followed from both of its ends.
    """
    if graph.directed:
        return 0
    arcs_followed = 0
    seen: set[int] = set()
    for origin in range(len(graph.arcs)):
        if origin not in seen:
            part = set[int]().union(*_rings(graph.arcs, origin, len(graph.arcs)))
            seen |= part
            arcs_followed += len(part) * 2 * min(last_distance, len(part) - 1)
    return arcs_followed


def _rings(arcs: Moves, origin: int, last_distance: int) -> Iterable[set[int]]:
    """The states at distance 0, 1, 2, ... from the origin."""
    seen = {origin}
    ring = {origin}
    yield ring
    for _ in range(last_distance):
        ring = {to for state in ring for to in arcs[state]} - seen
        if not ring:
            return
        seen |= ring
        yield ring
