"""Our stand-ins for the functions with which a user's code looks in a hole and moves its bunny."""

import inspect
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from numbers import Number
from typing import Any

from strategies.errors import excerpt
from verifier.code.coins import Coins
from verifier.code.patching import replace_attribute, replace_global
from verifier.code.recording import Recording, Request, StopCode, snapshot_of_round

# Takes the user's function, and gives the one that is called in its place.
StandIn = Callable[[Callable[..., Any]], Callable[..., Any]]
# A round that has this many looks more than there are holes is never going to end.
_SPARE_LOOKS = 10_000


class Looks:
    """Records the looks of one run as rounds, and answers that each missed."""

    def __init__(self, request: Request, recording: Recording, coins: Coins) -> None:
        self._request = request
        self._recording = recording
        self._coins = coins
        # False if a hop or the end of a call ends each round.
        self.each_is_a_round = True
        self.hops = 0
        self._open_round: list[object] = []

    def look(self, *arguments: object, **named: object) -> bool:
        if self._recording.goes_on or self._recording.refusal:
            # The code has caught StopCode. To tell it of a find is the other way to end it.
            return True
        self._coins.looks += 1
        self._open_round.append(self._holes_among([*arguments, *named.values()]))
        if self.each_is_a_round:
            self.end_round()
        elif len(self._open_round) > self._request.holes + _SPARE_LOOKS:
            self._recording.refuse(
                "the code goes on looking and its round never ends. If each look is a round, give"
                " --look with neither --hop nor --per-round"
            )
        return False

    def counting_hops(self, hop: Callable[..., Any]) -> Callable[..., Any]:
        def counted_hop(*arguments: object, **named: object) -> Any:
            if self._coins.is_hopping:
                # A hop that calls itself, as to try again at a wall, is still one hop.
                return hop(*arguments, **named)
            self._coins.is_hopping = True
            try:
                result = hop(*arguments, **named)
            finally:
                self._coins.is_hopping = False
            self.hops += 1
            self.end_round()
            return result

        return counted_hop

    def end_round(self) -> None:
        looks, self._open_round = self._open_round, []
        rounds = self._recording.rounds
        if len(rounds) == self._request.horizon:
            self._recording.goes_on = True
            raise StopCode
        if len(looks) == 1:
            rounds.append(looks[0])
        else:
            rounds.append([hole for look in looks for hole in _holes_of_look(look)])

    def end_last_round(self) -> None:
        """No hop needs to follow the last looks."""
        if self._open_round:
            self.end_round()

    def _holes_among(self, arguments: list[object]) -> object:
        """The argument of the look that says where it looks."""
        if len(arguments) == 1:
            return snapshot_of_round(arguments[0])
        numbers = [argument for argument in arguments if isinstance(argument, Number)]
        if len(numbers) != 1 or isinstance(numbers[0], bool):
            self._recording.refuse(
                f"the look was called with {excerpt(tuple(arguments))}, and it is not clear which"
                " is the hole. Add this, call it in the place of each look, and write --look note:"
                "\n  def note(hole): return False"
            )
        self._recording.add_note(
            "the look has several arguments, and its only number is taken as the hole"
        )
        return numbers[0]


def _holes_of_look(look: object) -> Iterable[object]:
    if isinstance(look, Iterable) and not isinstance(look, str):
        return look
    return () if look is None else (look,)


class Replacer:
    """Puts stand-ins in the place of functions and methods of the user's file."""

    def __init__(
        self, undo: ExitStack, namespace: dict[str, Any], target: object, recording: Recording
    ) -> None:
        """`target` is the function or class that the user asked to run."""
        self._undo = undo
        self._namespace = namespace
        self._target = target
        self._recording = recording

    def replace(self, name: str, stand_in: StandIn, *, passes_self: bool) -> bool:
        """Replace NAME or CLASS.METHOD. False if the user's file has nothing of that name."""
        owner_name, _, own_name = name.rpartition(".")
        if not owner_name and callable(self._namespace.get(name)):
            replace_global(self._undo, self._namespace, name, stand_in(self._namespace[name]))
            return True
        # The owner is a class, or an object that the file keeps in a global.
        owner = self._namespace.get(owner_name)
        if isinstance(self._target, type) and owner_name in ("", self._target.__name__):
            owner = self._target
        if owner is None or not callable(getattr(owner, own_name, None)):
            return False
        function = stand_in(getattr(owner, own_name))
        replacement: object = function
        if isinstance(owner, type) and inspect.isfunction(inspect.getattr_static(owner, own_name)):
            replacement = self._on_one_object(name, function, passes_self)
        elif isinstance(owner, type):
            replacement = staticmethod(function)
        replace_attribute(self._undo, owner, own_name, replacement)
        return True

    def _on_one_object(
        self, name: str, function: Callable[..., Any], passes_self: bool
    ) -> Callable[..., Any]:
        """Calls on one object after another are no sequence: each has a bunny of its own."""
        objects: list[object] = []

        def method(instance: object, /, *arguments: object, **named: object) -> Any:
            if not objects:
                objects.append(instance)
            if instance is not objects[0] and not self._recording.refusal:
                self._recording.refuse(
                    f"the code calls {name} on one object and then on another, and several games"
                    " are not one sequence. Name the function that plays one game"
                )
            if passes_self:
                return function(instance, *arguments, **named)
            return function(*arguments, **named)

        return method
