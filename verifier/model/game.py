"""The game as its user states it: a board, the checks a round, and the rules that were chosen.

What those choices mean is worked out in `rules.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_POISON, require_whole, require_within
from strategies.notation.writer import describe_holes
from strategies.sequence import Hole
from verifier.graphs.load import load_board
from verifier.model.board import Board, Moves
from verifier.model.random_bunny import (
    MoveWeights,
    has_unequal_weights,
    move_weights_of,
    overlook_chance,
)
from verifier.model.rule_table import as_options, require_taken
from verifier.model.rules import Bunny, ChosenRules, DeadEnd, Hunter, Rules

if TYPE_CHECKING:
    import networkx as nx

    Graph = Board | nx.Graph[Any] | int | str | Path
else:
    # networkx is slow to import, and `Board.from_graph` refuses whatever is no graph.
    Graph = Any

# Gives the hole of each hidden state, or None for a state that is in no hole.
HoleOf = Callable[[Any], Hole | None] | Mapping[Any, Hole | None]
# A longer list of states is shortened in a note.
_MOST_PARTS = 8
# Under these rules the bunny has other moves than the edges of the board.
_RULES_OF_MOVING = ("bunny", "jump", "stay_at")


@dataclass(frozen=True, init=False, repr=False)
class Game(ChosenRules):
    """A board with its rules. `checks=None` leaves the checks a round to each question.

    The bunny moves on `states`, and the hunter checks the holes of `board`. These are one and the
    same board unless `hole_of` is given. Starts and walks name states; sequences name holes.
    """

    board: Board
    checks: int | None
    start: tuple[Hole, ...]
    states: Board = field(hash=False)
    # The options of the random bunny. They are no `ChosenRules`, since no proof speaks of them.
    weights: bool | None
    overlook: Fraction
    # They belong to `moves`. None unless the bunny follows the weights.
    move_weights: MoveWeights | None = field(hash=False)

    def __init__(
        self,
        graph: Graph,
        checks: int | None = None,
        bunny: Bunny = "move",
        start: Iterable[Hole] | None = None,
        *,
        jump: int | Iterable[int] | None = None,
        stay_at: Iterable[Hole] | None = None,
        poison: int = 0,
        hunter: Hunter = "free",
        hole_of: HoleOf | None = None,
        weights: bool | None = None,
        overlook: Fraction | float | str = 0,
        dead_end: DeadEnd = "stay",
    ) -> None:
        states = _as_board(graph)
        _require_one_of(bunny, get_args(Bunny), "the bunny")
        _require_one_of(hunter, get_args(Hunter), "the hunter")
        _require_one_of(dead_end, get_args(DeadEnd), "dead_end")
        require_whole(poison, "poison", 0)
        require_within(poison, MAX_POISON, "the poison", "rounds")
        holes_of_states = None if hole_of is None else _holes_of_states(states, hole_of)
        if holes_of_states is not None:
            _refuse_rules_that_need_a_map(bunny, hunter)
        board = states if holes_of_states is None else board_of_holes(states, holes_of_states)
        if weights not in (None, True, False):
            raise InputError(f"weights is True, False or None, not {excerpt(repr(weights))}")
        values = {
            "board": board,
            "checks": _checks(checks),
            "start": _start(states, holes_of_states, start),
            "states": states,
            "bunny": bunny,
            "jump": None if jump is None else _distances(jump),
            "stay_at": () if stay_at is None else _on_board(board, stay_at, "stay_at"),
            "poison": int(poison),
            "hunter": hunter,
            "dead_end": dead_end,
            "hole_of": holes_of_states,
            "weights": None if weights is None else bool(weights),
            "overlook": overlook_chance(overlook),
            "move_weights": move_weights_of(states) if weights else None,
        }
        # The class is frozen, so its fields cannot be assigned one by one.
        self.__dict__.update(values)
        _refuse_rules_without_chances(self)

    def __repr__(self) -> str:
        shown = {"board": self.board, "checks": self.checks, "bunny": self.bunny}
        shown |= self.chosen_rules | self.chance_options
        arguments = [f"{name}={excerpt(repr(value))}" for name, value in shown.items()]
        return f"Game({', '.join(arguments)})"

    def __getstate__(self) -> dict[str, Any]:
        """Only the fields are copied or pickled. What is derived from them is derived again."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def chosen_rules(self) -> dict[str, Any]:
        """The rules that differ from those of the classic puzzle, by name.

        Code with its own reading of the rules must refuse any name here that it does not know.
        """
        return {
            rule.name: getattr(self, rule.name)
            for rule in fields(ChosenRules)
            if getattr(self, rule.name) != rule.default
        }

    @property
    def chance_options(self) -> dict[str, Any]:
        """The options of the random bunny that were given, by name."""
        given = {"weights": self.weights, "overlook": self.overlook or None}
        return {name: value for name, value in given.items() if value is not None}

    @property
    def has_known_chances(self) -> bool:
        """Whether it is settled how a random bunny moves. Unequal weights leave that open."""
        return self.weights is not None or not has_unequal_weights(self.states)

    def require_known_chances(self) -> None:
        if not self.has_known_chances:
            raise InputError(
                f"the edges of {self.states.name} have unequal weights. Give --weights if the"
                " random bunny moves in proportion to them, or --no-weights if its moves are"
                " equally likely; in Python, Game(..., weights=True) or weights=False"
            )

    def without_chance_options(self) -> Game:
        """The game as a question about guarantees takes it."""
        return self._with(weights=None, overlook=Fraction(), move_weights=None)

    def require_taken_by(self, command: str) -> None:
        """Refuse any rule of this game that the table of rules does not list for the command."""
        chosen = self.chosen_rules | self.chance_options
        if self.checks is not None:
            chosen["checks"] = self.checks
        if not self.full_start:
            chosen["start"] = self.start
        require_taken(command, as_options(chosen))

    @cached_property
    def rules(self) -> Rules:
        """The game in the form that engines take."""
        return Rules(self.board, self.states, self)

    def with_checks(self, checks: int | None) -> Game:
        if checks == self.checks:
            return self
        return self._with(checks=_checks(checks))

    def with_start(self, start: Iterable[Hole]) -> Game:
        return self._with(start=_start(self.states, self.hole_of, start))

    def _with(self, **values: object) -> Game:
        changed = copy(self)
        # The rules depend on none of the fields that may be changed, so they are shared.
        changed.__dict__.update(values, rules=self.rules)
        return changed

    @property
    def full_start(self) -> bool:
        return len(self.start) == len(self.states.holes)

    @cached_property
    def start_indices(self) -> Sequence[int]:
        if self.full_start:
            return range(len(self.start))
        return [self.states.index[state] for state in self.start]

    @property
    def moves(self) -> Moves:
        """Where the bunny may go from each state. A fleeing bunny takes only some of these."""
        return self.rules.moves

    @property
    def sources(self) -> Moves:
        """`moves` reversed."""
        return self.rules.sources

    @property
    def colours(self) -> list[int] | None:
        """A colour, 0 or 1, for each state, if there is a colouring that every move changes."""
        return self.rules.colours

    @property
    def sides_are_odd_and_even(self) -> bool:
        """Whether the holes are numbers, and the two colours are the odd and the even ones."""
        holes, colours = self.states.holes, self.colours
        numbers = [hole for hole in holes if isinstance(hole, int)]
        if colours is None or len(numbers) < len(holes) or not self.rules.one_state_to_a_hole:
            return False
        offsets = {(number + colour) % 2 for number, colour in zip(numbers, colours, strict=True)}
        return len(offsets) == 1


def as_game(game: Game | Graph) -> Game:
    """The game itself, or the classic game on a board."""
    return game if isinstance(game, Game) else Game(game)


def board_of_holes(states: Board, holes_of_states: Sequence[Hole | None]) -> Board:
    """The board that the hunter sees: a hole leads wherever one of its states leads."""
    holes: Sequence[Hole]
    holes = list(dict.fromkeys(hole for hole in holes_of_states if hole is not None))
    if not holes:
        raise InputError("no state has a hole, so there is nothing to check")
    numbers = [hole for hole in holes if isinstance(hole, int)]
    if len(numbers) == len(holes):
        holes = sorted(numbers)
    index = {hole: at for at, hole in enumerate(holes)}
    arcs: list[set[int]] = [set() for _ in holes]
    for hole, targets in zip(holes_of_states, states.arcs, strict=True):
        if hole is not None:
            landings = (holes_of_states[target] for target in targets)
            arcs[index[hole]].update(index[to] for to in landings if to is not None)
    ordered_arcs = tuple(tuple(sorted(targets)) for targets in arcs)
    notes = (*states.notes, *_notes_on_states_in_no_hole(states, holes_of_states))
    return Board(tuple(holes), ordered_arcs, states.name, notes=notes, format=states.format)


def _notes_on_states_in_no_hole(
    states: Board, holes_of_states: Sequence[Hole | None]
) -> tuple[str, ...]:
    """A node whose attribute was forgotten is no start, so the user must hear of it."""
    pairs = zip(states.holes, holes_of_states, strict=True)
    outside = [state for state, hole in pairs if hole is None]
    if not outside:
        return ()
    return (
        f"these states are in no hole: {describe_holes(outside, _MOST_PARTS)}. No check catches a"
        " bunny there, and it starts there only if the start names them",
    )


def _as_board(graph: Graph) -> Board:
    if isinstance(graph, Board):
        return graph
    if isinstance(graph, int | str | Path):
        return load_board(graph)
    return Board.from_graph(graph)


def _require_one_of(value: object, choices: Sequence[str], subject: str) -> None:
    if not isinstance(value, str) or value not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise InputError(f"{subject} is {listed}, not {excerpt(repr(value))}")


def _checks(checks: int | None) -> int | None:
    if checks is None:
        return None
    require_whole(checks, "checks", 1)
    return int(checks)


def _distances(jump: int | Iterable[int]) -> tuple[int, ...]:
    distances = list(jump) if isinstance(jump, Iterable) else [jump]
    if not distances:
        raise InputError("jump lists no distance")
    for distance in distances:
        require_whole(distance, "the distance of a jump", 0)
    return tuple(sorted(set(map(int, distances))))


def _holes_of_states(states: Board, hole_of: HoleOf) -> tuple[Hole | None, ...]:
    if isinstance(hole_of, Mapping):
        # A misspelt key would otherwise leave its state with no hole, in silence.
        for state in hole_of:
            if not states.has(state):
                raise InputError(f"hole_of names {excerpt(state)}, which is not in the graph")
        holes = tuple(map(hole_of.get, states.holes))
    elif callable(hole_of):
        holes = tuple(map(hole_of, states.holes))
    else:
        raise InputError(f"hole_of is a function or a mapping, not {excerpt(repr(hole_of))}")
    for state, hole in zip(states.holes, holes, strict=True):
        if isinstance(hole, bool) or not isinstance(hole, Hashable):
            raise InputError(
                f"hole_of gives {excerpt(repr(hole))} for {excerpt(state)}, which cannot name a"
                " hole; give None for a state that is in no hole"
            )
    return holes


def _refuse_rules_that_need_a_map(bunny: Bunny, hunter: Hunter) -> None:
    """With hidden states the graph joins states. It says nothing of the ways between holes."""
    if bunny == "flee":
        raise InputError(
            "a bunny with hidden states cannot flee: the graph gives no distances between holes"
        )
    if hunter == "walk":
        raise InputError(
            "hunters cannot walk among hidden states: the graph gives no ways between holes"
        )


def _refuse_rules_without_chances(game: Game) -> None:
    """Refuse each rule beside which an option of the random bunny has no one meaning."""
    if game.weights:
        chosen = game.chosen_rules
        changing_moves = {name: chosen[name] for name in chosen if name in _RULES_OF_MOVING}
        for option in as_options(changing_moves):
            raise InputError(
                f"--weights does not go with {option}: the weights give the chances of the"
                " board's own edges, and that rule changes the moves. Put the moves that you mean"
                " into the board, with a loop for staying"
            )
    if game.overlook and game.poison:
        raise InputError(
            "--overlook does not go with --poison: it gives the chance that a check fails, and"
            " says nothing of poison"
        )


def _start(
    states: Board, holes_of_states: Sequence[Hole | None] | None, start: Iterable[Hole] | None
) -> tuple[Hole, ...]:
    """The states in which the bunny may start. By default they are all that have a hole."""
    if start is None:
        if holes_of_states is None:
            return states.holes
        pairs = zip(states.holes, holes_of_states, strict=True)
        return tuple(state for state, hole in pairs if hole is not None)
    chosen = _on_board(states, start, "the start")
    if not chosen:
        raise InputError("the start has no holes")
    return chosen


def _on_board(board: Board, holes: Iterable[Hole], subject: str) -> tuple[Hole, ...]:
    """These holes, each once and in the board's order."""
    if not isinstance(holes, Iterable):
        raise InputError(f"{subject} is a collection of holes, not {holes!r}")
    indices = set()
    for hole in holes:
        if not board.has(hole):
            raise InputError(f"{subject} names hole {excerpt(hole)}, which is not on the board")
        indices.add(board.index[hole])
    return board.named(sorted(indices))
