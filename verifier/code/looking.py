"""Our stand-in for the function with which a user's code looks in a hole."""

import inspect
from contextlib import ExitStack
from numbers import Number
from typing import Any, NoReturn

from strategies.errors import InputError, excerpt
from verifier.code.hops import HopWatch
from verifier.code.recording import Recording, snapshot_of_round

_NO_GAME_YET = object()


class StopLooking(BaseException):
    """Ends code that would go on looking. It is no Exception, so `except Exception` misses it."""


class RecordingLook:
    """Records each look as one round, and answers that it missed."""

    def __init__(self, recording: Recording, horizon: int) -> None:
        self._recording = recording
        self._horizon = horizon
        # The user's own look, while this one stands in for it.
        self.original: object = None
        # The object whose method was called for the first look.
        self._game: object = _NO_GAME_YET
        # The class or the object whose method is replaced.
        self._owner: object = None
        self._hops = HopWatch()
        self._has_stopped_the_code = False

    def install(
        self, name: str, namespace: dict[str, Any], target: object, replacements: ExitStack
    ) -> None:
        """Take the place of the function or method `name`, until `replacements` closes.

        `target` is the function or class that the user asked to run. If the user's file has nothing
        of that name, nothing is replaced and `original` stays None.
        """
        owner_name, _, own_name = name.rpartition(".")
        if not owner_name and callable(namespace.get(own_name)):
            self.original = namespace[own_name]
            replacements.callback(namespace.__setitem__, own_name, self.original)
            namespace[own_name] = self.look
        elif isinstance(target, type) and owner_name in ("", "self", target.__name__):
            self._replace_method(target, own_name, replacements)
        else:
            self._replace_method(namespace.get(owner_name), own_name, replacements)
        if self.original is not None:
            self._hops.watch(self.original, namespace, replacements)

    def _replace_method(self, owner: object, name: str, replacements: ExitStack) -> None:
        """`owner` is a class, or an object that the user's file keeps in a global."""
        if owner is None or not callable(getattr(owner, name, None)):
            return
        if name in vars(owner):
            replacements.callback(setattr, owner, name, vars(owner)[name])
        else:
            # The method is inherited, so it shows again once ours is deleted.
            replacements.callback(delattr, owner, name)
        self.original = getattr(owner, name)
        self._owner = owner

        def look_as_method(game: object, /, *arguments: object, **named: object) -> bool:
            self._require_same_game(game)
            return self.look(*arguments, **named)

        as_written = inspect.getattr_static(owner, name, None)
        is_called_with_self = isinstance(owner, type) and inspect.isfunction(as_written)
        setattr(owner, name, look_as_method if is_called_with_self else self.look)

    def look(self, *arguments: object, **named: object) -> bool:
        if self._has_stopped_the_code:
            # The code has caught StopLooking. To tell it of a find is the other way to end it.
            return True
        rounds = self._recording.rounds
        if len(rounds) == self._horizon:
            self._recording.goes_on = True
            self._stop_the_code()
        uneven_hops = self._hops.at_look([self._owner, self._game, *arguments, *named.values()])
        if uneven_hops is not None:
            self._recording.uneven_hops = uneven_hops
            self._stop_the_code()
        doubt = self._hops.doubt()
        if doubt is not None:
            self._recording.add_note(doubt)
        rounds.append(self._round_among([*arguments, *named.values()]))
        return False

    def _stop_the_code(self) -> NoReturn:
        self._has_stopped_the_code = True
        raise StopLooking

    def _require_same_game(self, game: object) -> None:
        """Looks in one game after another are no sequence: each game has a bunny of its own."""
        if self._game is _NO_GAME_YET:
            self._game = game
        if game is not self._game and not self._has_stopped_the_code:
            self._recording.plays_several_games = True
            self._stop_the_code()

    def _round_among(self, arguments: list[object]) -> object:
        """The argument of the look that says where it looks."""
        if len(arguments) == 1:
            return snapshot_of_round(arguments[0])
        numbers = [argument for argument in arguments if isinstance(argument, Number)]
        if len(numbers) == 1 and not isinstance(numbers[0], bool):
            self._recording.add_note(
                "the look has several arguments, and its only number is taken as the hole"
            )
            return numbers[0]
        raise InputError(
            f"the look was called with {excerpt(tuple(arguments))}, and it is not clear which is"
            " the hole. Pass it one hole or one list of holes, or let it hand the hole on:\n"
            "  def note(hole): pass  # call this in your look, and write --look note"
        )
