"""Proofs of lower bounds on one board, as Lean terms for the library in Bunny/LowerBounds.

Each proof expects `narrow : ChecksAtMost k checks` in scope, and one about rounds also expects
`catches : game.CatchesWithin checks n`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from strategies.errors import InputError
from verifier.export.lean.definitions import Arc, Numbers, require_at_most, steps_of_a_move
from verifier.export.lean.document import list_literal
from verifier.export.lean.listed_sets import Listing, listing_for_ever, listing_for_rounds
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import Evidence, LimitReached
from verifier.search.simple_bounds import refuge
from verifier.search.space import Space, mask, members

# Sizes of one bound that Lean was measured to manage.
_MAX_ITEMS = 30_000
_MAX_STEPS = 300_000
# Listing sets is given up after this much work, which takes a few seconds.
_MAX_WORK = 10_000_000


@dataclass(frozen=True)
class Proof:
    # The definitions that hold the evidence.
    definitions: list[str]
    term: str


class LowerBounds:
    """Writes the proofs for one game. `name` sets each proof's definitions apart."""

    def __init__(self, game: Game, numbers: Numbers, arcs: list[Arc]) -> None:
        self._game = game
        self._number_of = [numbers[hole] for hole in game.board.holes]
        self._steps_of_a_move = steps_of_a_move(arcs)

    def at_least(self, name: str, checks: int, rounds: int) -> Proof:
        """With so many checks a round, no sequence wins in fewer rounds."""
        for first_time in (0, 1):
            if proof := self._by_visits(name, checks, rounds, first_time):
                return proof
        with _limited_work() as budget:
            listing = listing_for_rounds(self._space(checks, budget), rounds)
        definitions, arguments = self._listed(name, listing)
        return Proof(definitions, f"at_least_of_sets {arguments} narrow catches")

    def never(self, name: str, checks: int, bound: Evidence) -> Proof:
        """With so many checks a round, no sequence wins. `bound` is the search's own evidence."""
        if safe_holes := refuge(self._game, checks, Budget()):
            return self._by_refuge(name, checks, set(safe_holes))
        with _limited_work() as budget:
            listing = listing_for_ever(self._space(checks, budget), _closed_sets(bound))
        definitions, arguments = self._listed(name, listing)
        return Proof(definitions, f"never_of_sets {arguments} narrow")

    def _space(self, checks: int, budget: Budget) -> Space:
        # Further checks would have no hole to go to.
        return Space(self._game, min(checks, len(self._number_of)), budget)

    def _by_visits(self, name: str, checks: int, rounds: int, first_time: int) -> Proof | None:
        """A proof by holes that must each be checked at `first_time`, or an even time later.

        A bunny can come back to a hole every other round if the hole has more two-way neighbours
        than the hunter has checks. If there are more such holes than the checks of those rounds
        can cover, one is missed. The result is None if the board has too few of them.
        """
        game = self._game
        start = set(game.start_indices)
        # One hole more than those times have checks for, in a sequence that is a round too short.
        needed = (rounds - first_time) // 2 * checks + 1
        entries = []
        for hole in sorted(range(len(game.moves)), key=self._number_of.__getitem__):
            two_way = set(game.moves[hole]).intersection(game.sources[hole])
            starts: set[int] = set()
            if first_time == 0:
                can_be_there = hole in start
            else:
                # The first round's checks must miss one of the starts that lead here.
                starts = start.intersection(game.sources[hole])
                can_be_there = len(starts) > checks
            if can_be_there and len(two_way) > checks:
                choices = f"{self._choices(two_way, checks)}, {self._choices(starts, checks)}"
                entries.append(f"⟨{self._number_of[hole]}, {choices}⟩")
        if len(entries) < needed or rounds <= first_time:
            return None
        moves_tried = needed * (checks + 1) * (2 + first_time)
        _require_small(items=moves_tried, steps=moves_tried * self._steps_of_a_move)
        return Proof(
            [_definition(f"{name}_busy", "List BusyHole", list_literal(entries[:needed]))],
            f"at_least_of_visits {first_time} {name}_busy (by decide +kernel) narrow catches",
        )

    def _by_refuge(self, name: str, checks: int, safe_holes: set[int]) -> Proof:
        """A proof by a refuge: holes that each have more exits among them than there are checks.

        Only the part of the refuge that a bunny needs is listed, which may be far smaller.
        """
        starts = sorted(safe_holes.intersection(self._game.start_indices))[: checks + 1]
        exits_of: dict[int, list[int]] = {}
        waiting = list(starts)
        while waiting:
            hole = waiting.pop()
            if hole not in exits_of:
                safe_exits = sorted(safe_holes.intersection(self._game.moves[hole]))
                exits_of[hole] = safe_exits[: checks + 1]
                waiting += exits_of[hole]
        moves_tried = len(exits_of) * (checks + 1)
        _require_small(items=moves_tried, steps=moves_tried * self._steps_of_a_move)
        entries = [
            f"({self._number_of[hole]}, {self._choices(exits, checks)})"
            for hole, exits in exits_of.items()
        ]
        first_choices = self._choices(starts, checks)
        return Proof(
            [_definition(f"{name}_refuge", "List (Nat × List Nat)", list_literal(entries))],
            f"never_of_refuge {first_choices} {name}_refuge (by decide +kernel) narrow",
        )

    def _choices(self, holes: Iterable[int], checks: int) -> str:
        """One hole more than the hunter can check, in ascending order."""
        return self._holes(islice(holes, checks + 1))

    def _holes(self, holes: Iterable[int]) -> str:
        ascending = sorted(self._number_of[hole] for hole in holes)
        return list_literal([str(number) for number in ascending])

    def _listed(self, name: str, listing: Listing) -> tuple[list[str], str]:
        """The definitions of the listed sets, and the arguments of a theorem about them."""
        in_use = {hole for holes in listing.sets for hole in members(holes)}
        sources_of = {hole: in_use.intersection(self._game.sources[hole]) for hole in in_use}
        moves_tried = sum(map(len, sources_of.values()))
        _require_small(
            items=moves_tried + sum(2 + len(each.replies) for each in listing.sets.values()),
            steps=listing.steps + (moves_tried + listing.rounds_tried) * self._steps_of_a_move,
        )
        table = [
            f"({self._number_of[hole]}, {self._holes(sources_of[hole])})" for hole in sorted(in_use)
        ]
        # In Lean a mask's bits are the holes' numbers, and not their places on the board.
        in_lean = {
            holes: mask(self._number_of[hole] for hole in members(holes)) for holes in listing.sets
        }
        nodes = []
        for holes in sorted(listing.sets, key=in_lean.__getitem__):
            listed = listing.sets[holes]
            replies = list_literal([hex(in_lean[reply]) for reply in listed.replies])
            nodes.append(f"{in_lean[holes]:#x} {listed.needs} {replies}")
        definitions = [
            _definition(f"{name}_sources", "Sources", list_literal(table)),
            _definition(f"{name}_sets", "Listed", _search_tree(nodes)),
        ]
        first = in_lean[listing.first]
        return definitions, f"{first:#x} {name}_sources {name}_sets (by decide +kernel)"


def _closed_sets(bound: Evidence) -> list[int]:
    """The sets in a search's proof that no sequence wins, if that proof leans on nothing else."""
    if bound.get("rule") == "confined":
        holes = bound["holes"]
        inner_sets = _closed_sets(bound["bound"])
        return [mask(holes[place] for place in members(inner)) for inner in inner_sets]
    if bound.get("rule") == "sets" and bound.keys() <= {"rule", "layers", "side"}:
        return [int(text, 16) for layer in bound["layers"] for text in layer]
    return []


def _search_tree(nodes: list[str]) -> str:
    """A balanced `Listed`, from the fields of its nodes in ascending order."""
    if not nodes:
        return ".leaf"
    middle = len(nodes) // 2
    smaller, larger = _search_tree(nodes[:middle]), _search_tree(nodes[middle + 1 :])
    return f"\n  (.node {nodes[middle]} {smaller} {larger})"


def _definition(name: str, lean_type: str, value: str) -> str:
    # A value may begin on a new line, and then no space is left at the end of the line before.
    return f"noncomputable def {name} : {lean_type} := {value}".replace(" \n", "\n")


def _require_small(items: int, steps: int) -> None:
    require_at_most(items, _MAX_ITEMS, "sets and holes in its lower bound")
    require_at_most(steps, _MAX_STEPS, "steps to check in its lower bound")


@contextmanager
def _limited_work() -> Iterator[Budget]:
    try:
        yield Budget(most_work=_MAX_WORK)
    except LimitReached:
        raise InputError(
            "the claim is too large for a Lean file: its lower bound needs too many sets of holes;"
            " a proof file can hold it"
        ) from None
