"""Phrases that every view shares."""

from strategies.errors import counted
from strategies.notation.writer import describe_holes, write_hole, write_holes, write_sequence
from strategies.sequence import CheckSequence
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import Captures, Escapes, Verification, Walk

BUNNY_IN_WORDS = {"move": "must move", "stay": "may stay", "flee": "flees"}
# A list of holes or rounds is cut short after this many holes, ranges or loops.
_MOST_PARTS = 40
# A walk this short is written hole by hole, which is easier to follow than ranges and counts.
_LONGEST_PLAIN_WALK = 7
# A longer walk is cut short after about this many stretches.
_MOST_STRETCHES = 10
# Hopping between two holes is written as a count once it has gone on for so many pairs of rounds.
_FEWEST_COUNTED_PAIRS = 4


def board_in_words(board: Board) -> str:
    holes = f"{counted(len(board.holes), 'hole')} ({describe_holes(board.holes, 5)})"
    moves = sum(map(len, board.arcs))
    if board.directed:
        return f"{board.name}, {holes}, {counted(moves, 'edge')}; directed"
    # A two-way edge is two moves, and a loop is one.
    loops = sum(1 for hole, targets in enumerate(board.arcs) if hole in targets)
    return f"{board.name}, {holes}, {counted((moves + loops) // 2, 'edge')}"


def game_in_words(game: Game) -> str:
    parts = [board_in_words(game.board)]
    if game.checks is not None:
        parts.append(f"{counted(game.checks, 'check')} a round")
    parts += rules_in_words(game)
    if has_chosen_start(game):
        parts.append(f"it starts in {describe_holes(game.start)}")
    if game.weights is not None:
        parts.append(f"a random bunny {'follows' if game.weights else 'ignores'} the weights")
    if game.overlook:
        parts.append(f"a check overlooks it with chance {game.overlook}")
    return "; ".join(parts)


def rules_in_words(game: Game) -> list[str]:
    """The bunny, and then each further rule that was chosen."""
    in_words = {
        "jump": f"it jumps a distance of {' or '.join(map(str, game.jump or ()))}",
        "stay_at": f"it may stay in {describe_holes(game.stay_at)}",
        "poison": f"a check poisons its hole for {counted(game.poison, 'round')}",
        "hunter": "each check is a hunter who walks",
        "hole_of": f"it has {counted(len(game.states.holes), 'hidden state')}",
    }
    further = [in_words[rule] for rule in game.chosen_rules if rule not in ("bunny", "dead_end")]
    if game.rules.dead_ends:
        fate = "is caught" if game.rules.traps else "stays"
        further.append(f"in a dead end it {fate}")
    return [f"the bunny {BUNNY_IN_WORDS[game.bunny]}", *further]


def has_chosen_start(game: Game) -> bool:
    """Whether the start differs from the default: every state that is in a hole."""
    if game.rules.one_state_to_a_hole:
        return not game.full_start
    in_holes = [state for state, hole in enumerate(game.rules.hole_of) if hole is not None]
    return list(game.start_indices) != in_holes


def sequence_in_words(game: Game, sequence: CheckSequence) -> str:
    """The sequence as it was read, cut short if it is long."""
    text = write_sequence(sequence, game.board.holes, _MOST_PARTS)
    if sequence.repeat_from is None:
        return f"{text} ({counted(len(sequence), 'round')})"
    return f"{text} (a cycle of {counted(len(sequence) - sequence.repeat_from, 'round')})"


def verdict_in_words(verdict: Verification) -> str:
    if isinstance(verdict, Captures):
        return f"every bunny is caught within {counted(verdict.rounds, 'round')}."
    if not isinstance(verdict, Escapes):
        return f"{verdict.reason}."
    if verdict.rounds_survived is None:
        return "a bunny escapes for ever."
    return f"a bunny is still free after {counted(verdict.rounds_survived, 'round')}."


def walk_in_words(walk: Walk) -> str:
    if walk.loop_start is None:
        return _stretches(walk.holes)
    opening = walk.holes[: walk.loop_start]
    loop = _stretches(walk.holes[walk.loop_start :])
    if opening:
        return f"{_stretches(opening)}, then for ever: {loop}"
    return f"{loop}, and so on for ever"


def _stretches(holes: tuple[object, ...]) -> str:
    """The holes, with each long stretch of hopping between two as a count, like `(2, 1) x40`."""
    if len(holes) <= _LONGEST_PLAIN_WALK:
        return ", ".join(map(write_hole, holes))
    parts: list[str] = []
    # The holes before `written` are in `parts` already. A stretch is looked for from `at` on.
    written = 0
    at = 0
    while at < len(holes) and len(parts) < _MOST_STRETCHES:
        end = min(at + 2, len(holes))
        while end < len(holes) and holes[end] == holes[end - 2]:
            end += 1
        pairs = (end - at) // 2
        if pairs < _FEWEST_COUNTED_PAIRS:
            at += 1
            continue
        if written < at:
            parts.append(write_holes(holes[written:at], _MOST_PARTS))
        first, second = map(write_hole, holes[at : at + 2])
        if first == second:
            parts.append(f"({first}) x{2 * pairs}")
        else:
            parts.append(f"({first}, {second}) x{pairs}")
        at += 2 * pairs
        written = at
    if at < len(holes):
        parts.append("and more")
    elif written < len(holes):
        parts.append(write_holes(holes[written:], _MOST_PARTS))
    return ", ".join(parts)
