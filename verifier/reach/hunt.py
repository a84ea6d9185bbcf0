"""A game and a sequence, laid out as the moments at which the bunny is somewhere.

Moment t, counted from 0, is where the bunny is when round t + 1 begins. It is caught there by the
poison of the rounds before, or else by that round's checks. So the engine needs only one set of
deadly states for each moment. With poison, a finite sequence has one moment more than it has
rounds: the last landing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from verifier.model.flight import AnyMove
from verifier.model.game import Game
from verifier.model.looping import Looping, Rounds
from verifier.model.rules import States


@dataclass(frozen=True)
class Hunt:
    game: Game
    rounds: Rounds
    # `checks` and `deadly` have an item for each moment, and repeat from the same moment.
    checks: Rounds
    deadly: Looping[States]
    # The deadly states that poison alone accounts for. None in a game without poison.
    poisoned: Looping[States] | None = None

    @classmethod
    def of(cls, game: Game, rounds: Rounds) -> "Hunt":
        rules = game.rules
        if rules.one_state_to_a_hole and not rules.catches_on_landing and not rules.traps:
            return cls(game, rounds, checks=rounds, deadly=rounds)
        turns = rules.turns(rounds)
        if not rules.catches_on_landing:
            caught = [turn.caught for turn in turns.items]
            return cls(game, rounds, checks=rounds, deadly=Looping(caught, rounds.repeat_from))
        # A round's poison acts at the next moment, so the moments repeat one later than the turns.
        turns = turns.repeating_later(1)
        checks = [turn.checks for turn in turns.items]
        caught = [turn.caught for turn in turns.items]
        poisoned = [(), *(turn.poisoned for turn in turns.items)]
        if turns.ends:
            # At the last landing there is poison, but no round.
            checks.append(())
            caught.append(())
        else:
            # The last turn's poison acts at the first moment of the cycle, which has it already.
            poisoned.pop()
        pairs = zip(caught, poisoned, strict=True)
        deadly = [tuple({*by_checks, *by_poison}) for by_checks, by_poison in pairs]
        return cls(
            game,
            rounds,
            checks=Looping(checks, turns.repeat_from),
            deadly=Looping(deadly, turns.repeat_from),
            poisoned=Looping(poisoned, turns.repeat_from),
        )

    @property
    def choice(self) -> AnyMove:
        return self.game.rules.choice

    @property
    def moments(self) -> int:
        """How many moments are written out. An escape from a finite sequence is this long."""
        return len(self.deadly.items)

    @property
    def repeat_from(self) -> int | None:
        return self.deadly.repeat_from

    def poisoned_at(self, moment: int) -> States:
        return () if self.poisoned is None else self.poisoned.at(moment)

    def round_of_capture(self, walk: Sequence[int]) -> int:
        """The round that catches a walk whose last state, and no other, is deadly."""
        last_moment = len(walk) - 1
        lands_in_poison = walk[-1] in self.poisoned_at(last_moment)
        return last_moment if lands_in_poison else last_moment + 1
