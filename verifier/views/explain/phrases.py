"""Words that all explanations share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from strategies.errors import counted
from strategies.notation.writer import describe_holes
from verifier.model.game import Game

_MOST_PARTS = 12


@dataclass(frozen=True)
class Section:
    """One question of an explanation, such as "Why it wins", with its answer."""

    title: str
    paragraphs: tuple[str, ...]


def place(game: Game) -> str:
    """The word for where a bunny is."""
    return "hole" if game.rules.one_state_to_a_hole else "state"


def listed(game: Game, states: Iterable[int]) -> str:
    """The names of these holes, or hidden states, shortened if they are many."""
    return describe_holes(game.states.named(sorted(states)), _MOST_PARTS)


def places(game: Game, states: Iterable[int]) -> str:
    """As `listed`, after the word "hole" or "holes"."""
    states = list(states)
    plural = "" if len(states) == 1 else "s"
    return f"{place(game)}{plural} {listed(game, states)}"


def holes_with_parity(game: Game, states: Sequence[int]) -> str:
    """Holes of one parity, as in "the odd holes 1, 3, 5"."""
    is_odd = cast(int, game.states.holes[states[0]]) % 2 == 1
    return f"the {'odd' if is_odd else 'even'} {places(game, states)}"


def checks_a_round(checks: int) -> str:
    return f"{counted(checks, 'check')} a round"
