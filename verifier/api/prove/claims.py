"""What `prove` is asked, and its answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import lcm
from typing import TYPE_CHECKING, Literal

from strategies.legs import OutsideFragment, listed_holes
from strategies.linear import Linear
from strategies.notation.syntax import Program
from strategies.sequence import Hole
from verifier.api.options import GameOptions
from verifier.graphs.load import load_board
from verifier.model.game import Game
from verifier.model.rules import Bunny
from verifier.model.verdict import Captures, Escapes, Proved, Refuted, Unknown
from verifier.smt.invariants.arena import Arena, Boards
from verifier.smt.sizes import PARITIES, Sizes, Span

if TYPE_CHECKING:
    from verifier.smt.invariants.catches import Catch
    from verifier.smt.invariants.finding import Case

Parity = Literal["even", "odd"]


@dataclass(frozen=True)
class Claim:
    """The strategy catches every bunny on each board of `first_holes` holes or more."""

    text: str = field(repr=False)
    # The parsed text, or None for a strategy that is computed round by round.
    program: Program | None = field(repr=False)
    first_holes: int
    where: Parity | None
    bunny: Bunny
    checks: int | None
    base: int
    # A catalog name with its expansion, such as "sweep = 2..N-1, N-1..2".
    name: str | None
    notes: tuple[str, ...]
    boards: Boards = field(default_factory=Boards)
    jump: tuple[int, ...] | None = None
    stay_at: Program | None = field(default=None, repr=False)
    poison: int = 0

    @property
    def sizes(self) -> Sizes:
        """The N that the claim is about."""
        rows = self.boards.rows
        step = lcm(2, rows)
        return Sizes.of(
            Span(first, None, step)
            for first in range(self.first_holes, self.first_holes + step)
            if first % rows == 0 and self.where in (None, PARITIES[first % 2])
        )

    def game(self, holes: int) -> Game:
        """The game on the claim's board of so many holes, as `verify` plays it."""
        stay_at = None if self.stay_at is None else self.stay_at.text
        rules = GameOptions(
            self.checks, self.bunny, jump=self.jump, stay_at=stay_at, poison=self.poison
        )
        return rules.game_on(load_board(self.boards.board_name(holes), base=self.base))

    def arena(self) -> Arena:
        """The boards and the rules as z3 and Lean are told them."""
        stay_at = () if self.stay_at is None else listed_holes(self.stay_at)
        if any(holes.stride > 1 for holes in stay_at):
            raise OutsideFragment("the holes where the bunny may stay have a stride")
        # The rules are taken from a game, and `with_rules` refuses any that it does not know. So a
        # rule that is added to `game` above cannot be left out of a proof unnoticed.
        game = replace(self, stay_at=None).game(self.boards.fewest_holes)
        return Arena.with_rules(self.boards, self.base, game.chosen_rules, stay_at)


@dataclass(frozen=True)
class Invariant:
    """What z3 confirmed: in each case of N, every round's reachable set."""

    arena: Arena
    cases: tuple[Case, ...] = field(repr=False)
    # Each obligation's name, and how many there were of it.
    lemmas: Mapping[str, int]
    # Each formula for the round of the last capture, with the N for which it is exact.
    worst_case: Mapping[Linear, Sizes]
    smt2: str = field(repr=False)
    # For a strategy of sweeps and waits in the classic game, which leg catches which bunnies.
    # None for any other strategy or game.
    catches: tuple[Catch, ...] | None
    # What `verify` says on one small board where the strategy wins, if there is one.
    example: Captures | None = field(repr=False)


@dataclass(frozen=True)
class HoldsForAll(Proved):
    """On every board of the claim, each bunny is caught within `bound` rounds."""

    claim: Claim
    bound: Linear
    argument: Invariant = field(repr=False)
    # The N on which `verify` was run, and agreed.
    tried: Sizes
    # Fewer rounds than `bound` may suffice for all but a few small N. `exceptions` maps each of
    # those N to the rounds that it takes.
    usual_bound: Linear | None = None
    exceptions: Mapping[int, int] = field(default_factory=dict)

    @property
    def holds_for(self) -> str:
        return self.claim.sizes.in_words(self.claim.sizes)


@dataclass(frozen=True)
class FailsForSome(Refuted):
    """A bunny escapes on `smallest_failure` holes, and on no smaller board of the claim.

    `escape` is what `verify` says there, or None if that board is beyond its limits. The strategy
    holds for the N in `holding`, and if `exact` for no other.
    """

    claim: Claim
    smallest_failure: int
    escape: Escapes | None = field(repr=False)
    holding: Sizes
    exact: bool
    argument: Invariant | None = field(repr=False)
    tried: Sizes

    @property
    def holds_for(self) -> str:
        if self.exact:
            return self.holding.in_words(self.claim.sizes)
        return _at_least(self.holding, self.claim)

    @property
    def walk(self) -> tuple[Hole, ...] | None:
        return None if self.escape is None else self.escape.walk


@dataclass(frozen=True)
class Unsettled(Unknown):
    """No N in `tried` fails, and the strategy holds at least for the N in `holding`."""

    claim: Claim
    holding: Sizes
    argument: Invariant | None = field(repr=False)
    tried: Sizes

    @property
    def holds_for(self) -> str:
        return _at_least(self.holding, self.claim)


Theorem = HoldsForAll | FailsForSome | Unsettled


def _at_least(holding: Sizes, claim: Claim) -> str:
    known = f"at least {holding.in_words(claim.sizes)}; " if holding else ""
    return f"{known}the exact set is not established"
