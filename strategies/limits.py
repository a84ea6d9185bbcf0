"""Every limit on input. docs/limits.md explains them; the checker repeats those it needs."""

from strategies.errors import InputError

MAX_HOLES = 2**20
MAX_MOVES = 10_000_000
MAX_ROUNDS = 10_000_000
MAX_CHECKS = 10_000_000
MAX_POISON = 1_000
MAX_DUEL_STATES = 500
MAX_DUEL_DEADLINE = 10_000
MAX_NESTING = 32
MAX_DIGITS = 18
# The characters of a strategy that is not a plain list, and so needs the parser.
MAX_TEXT = 2_000_000
MAX_FILE_BYTES = 128 * 2**20


def require_within(count: int, limit: int, subject: str, unit: str) -> None:
    """Refuse a `count` above the limit. Call this before the things are built."""
    if count > limit:
        raise InputError(f"{subject} has more than {limit:,} {unit}, which is the limit")


def require_whole(value: object, name: str, least: int) -> None:
    """Refuse an argument that is not a whole number of at least `least`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or value.__index__() < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
