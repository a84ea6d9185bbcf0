"""The rounds of any strategy, code included."""

from contextlib import AbstractContextManager, nullcontext

from verifier.api.reading import Referee, RoundSource, Strategy, Taken, to_sequence
from verifier.code.sources import Code
from verifier.game import Game


def take_rounds(game: Game, strategy: Strategy, horizon: int, caught_by: Referee) -> Taken:
    """The strategy's rounds on this game's board. An endless one is cut off at the horizon."""
    with made_ready(strategy) as ready:
        if isinstance(ready, RoundSource):
            return ready.take(game, horizon, caught_by)
        return Taken(*to_sequence(game, ready, horizon))


def made_ready(
    strategy: Strategy, *, many_boards: bool = False
) -> AbstractContextManager[Strategy]:
    """A context in which the strategy can serve many boards. Code is started only once."""
    if isinstance(strategy, Code) or callable(strategy):
        # Imported here, so that a strategy in text does not pay for what runs code.
        from verifier.api.running import running

        return running(strategy, many_boards=many_boards)
    return nullcontext(strategy)
