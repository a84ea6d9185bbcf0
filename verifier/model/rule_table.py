"""Which command takes which rule. A rule that a command does not list is refused.

So a new rule is never ignored in silence: it works only where it has been added here.
"""

from collections.abc import Iterable, Mapping

from strategies.errors import InputError

# Each of these takes one of a few words, and every word but the default is a rule of its own.
_CHOICES_OF_WORDS = ("bunny", "hunter", "dead_end")

CHECKS = "--checks"
START = "--start"
STAY = "--bunny stay"
FLEE = "--bunny flee"
JUMP = "--jump"
STAY_AT = "--stay-at"
POISON = "--poison"
WALK = "--hunter walk"
HOLE_OF = "--hole-of"
DEAD_END = "--dead-end caught"
WEIGHTS = "--weights"
NO_WEIGHTS = "--no-weights"
OVERLOOK = "--overlook"
# The rules that change only which moves the bunny takes.
_MOVES = (STAY, FLEE, JUMP, STAY_AT)
# `verify` needs these for the chance of a miss, and for a strategy that follows a belief.
_WEIGHING = (WEIGHTS, NO_WEIGHTS)
_OF_CHANCE = (*_WEIGHING, OVERLOOK)

RULES_TAKEN: Mapping[str, tuple[str, ...]] = {
    "verify": (CHECKS, START, *_MOVES, POISON, DEAD_END, WALK, HOLE_OF, *_WEIGHING),
    "verify --repair": (CHECKS, START, *_MOVES, POISON, DEAD_END, HOLE_OF),
    "prove": (CHECKS, *_MOVES, POISON),
    "hunters": (START, *_MOVES, POISON, DEAD_END, WALK, HOLE_OF),
    "search": (CHECKS, START, *_MOVES, POISON, DEAD_END, WALK, HOLE_OF),
    "search --all": (CHECKS, START, *_MOVES, POISON, DEAD_END, HOLE_OF),
    "census": (CHECKS, START, *_MOVES, POISON, DEAD_END, WALK),
    "odds": (CHECKS, START, *_MOVES, POISON, DEAD_END, WALK, HOLE_OF, *_OF_CHANCE),
    "optimize": (CHECKS, START, *_MOVES, DEAD_END, HOLE_OF, *_OF_CHANCE),
    "duel": (CHECKS, START, STAY, JUMP, STAY_AT, HOLE_OF),
    "play": (CHECKS, START, *_MOVES, POISON, DEAD_END, WALK, HOLE_OF),
    # The Lean file of a verdict on one board. `prove --lean` takes the rules of `prove`.
    "--lean": (CHECKS, START, STAY, *_WEIGHING),
}


def flag_of(name: str) -> str:
    """The option on the command line for an argument of `Game`."""
    return f"--{name.replace('_', '-')}"


def as_options(chosen: Mapping[str, object]) -> list[str]:
    """Arguments of `Game` that differ from their defaults, as the table names them."""
    return [_as_option(name, value) for name, value in chosen.items()]


def _as_option(name: str, value: object) -> str:
    if name in _CHOICES_OF_WORDS:
        return f"{flag_of(name)} {value}"
    return flag_of(f"no_{name}" if value is False else name)


def require_taken(command: str, options: Iterable[str]) -> None:
    for option in options:
        if option not in RULES_TAKEN[command]:
            raise InputError(f"{command} does not take {option}. {_advice(command, option)}")


def _advice(command: str, option: str) -> str:
    if command == "--lean":
        return "A Lean file cannot state that rule, but the file that --proof writes can"
    others = [name for name, taken in RULES_TAKEN.items() if option in taken and "--" not in name]
    if "--" in command or not others:
        return "Leave one of the two out"
    return f"These commands take it: {', '.join(others)}"
