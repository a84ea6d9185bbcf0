"""The English words that may stand around a strategy, by what they say."""

ROUND_WORDS = frozenset(
    {"round", "day", "night", "morning", "turn", "step", "move", "guess", "try", "attempt", "time"}
)
HOLE_WORDS = frozenset({"hole", "box", "door"})
# These say nothing wherever they stand. Any other word must stand before every round.
FILLER_WORDS = HOLE_WORDS | {
    *("holes", "boxes", "doors", "check", "checks", "from", "strategy", "sequence")
}
# These say something that the notation cannot, so they are never dropped.
MEANINGFUL_WORDS = frozenset(
    {"even", "odd", "reverse", "reversed", "backward", "backwards", "again", "once", "times"}
    | {"not", "except", "skip", "avoid", "until", "range"}
)
ORDINAL_WORDS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
)
# "Look in these until it turns up" only says when to stop. "Do this until" may mean to repeat.
LOOKING_WORDS = frozenset({"look", "check", "open", "try", "search", "visit"})
