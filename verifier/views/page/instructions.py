"""The rules of one game, in sentences for someone who has never heard of the puzzle."""

from typing import assert_never

from strategies.notation.writer import describe_holes
from verifier.model.game import Game
from verifier.views.wording import has_chosen_start

# A list of holes is cut short after this many holes or ranges.
_MOST_PARTS = 5


def instructions(game: Game, to_play: bool) -> list[str]:
    sentences = [_hiding(game), _checking(game, to_play), _moving(game)]
    return sentences + _exceptions(game) + _poison(game)


def _hiding(game: Game) -> str:
    if has_chosen_start(game):
        which = "" if len(game.start) == 1 else "one of "
        return (
            f"A bunny starts in {which}{describe_holes(game.start, _MOST_PARTS)}; the coloured"
            " holes are where it may be, and you win when none is left."
        )
    return (
        "A bunny hides in one of these holes; the coloured ones are where it may be, and you win"
        " when none is left."
    )


def _checking(game: Game, to_play: bool) -> str:
    checks = game.checks or 1
    if not game.rules.hunter_checks_anywhere:
        hunters = "your hunter" if checks == 1 else f"each of your {checks:,} hunters"
        return (
            f"Each round {hunters} checks a hole and catches the bunny if it is there; a hunter"
            " starts anywhere, and then stays or walks one step between rounds."
        )
    holes = "one hole" if checks == 1 else f"up to {checks:,} holes"
    waiting = " (or press Wait, to let it move without a check)" if to_play else ""
    return f"Each round you check {holes}{waiting}, and catch the bunny if it is there."


def _moving(game: Game) -> str:
    along = " along an arrow or a line" if game.board.directed else ""
    if game.jump is not None:
        distances = " or ".join(map(str, game.jump))
        steps = "step" if game.jump == (1,) else "steps"
        unit = "hole" if game.rules.one_state_to_a_hole else "state"
        move = f"jump to a {unit} that is exactly {distances} {steps} away"
        if game.states.directed:
            move += ", following the arrows"
    elif game.rules.one_state_to_a_hole:
        move = f"hop{along} to a neighbouring hole"
    else:
        move = f"move{along}"
    match game.bunny:
        case "move":
            return f"Otherwise it must {move}."
        case "stay":
            return f"Otherwise it may {move}, or stay put."
        case "flee":
            return (
                f"Otherwise it must {move}, and it flees: it picks one that is farthest from your"
                " nearest check, and may pick any in a tie or after a round without a check."
            )
        case _:
            assert_never(game.bunny)


def _exceptions(game: Game) -> list[str]:
    """Where the bunny does something other than what `_moving` says."""
    rules = game.rules
    sentences = []
    if game.bunny != "stay":
        if game.stay_at:
            sentences.append(f"In {describe_holes(game.stay_at, _MOST_PARTS)} it may stay put.")
        if rules.dead_ends:
            sentences.append(_dead_ends(game))
        has_loop = any(hole in arcs for hole, arcs in enumerate(game.board.arcs))
        if has_loop and game.jump is None:
            sentences.append("A hole with a small ring leads to itself.")
    if not rules.one_state_to_a_hole:
        sentences.append(
            "Which way it can go depends on its hidden state, of which there are"
            f" {len(rules.moves):,}; a check catches it in any state."
        )
    if None in rules.hole_of:
        sentences.append(
            "It may also be in no hole, out of reach; while that is possible, you have not won."
        )
    return sentences


def _dead_ends(game: Game) -> str:
    rules = game.rules
    which = ""
    if rules.one_state_to_a_hole:
        which = f" ({describe_holes(game.board.named(rules.dead_ends), _MOST_PARTS)})"
    fate = "is caught when its turn to move comes" if rules.traps else "stays"
    return f"In a dead end{which} it has nowhere to go, so it {fate}."


def _poison(game: Game) -> list[str]:
    if game.poison == 0:
        return []
    when = "in that round"
    if game.poison == 2:
        when += " or the next"
    elif game.poison > 2:
        when += f" or the next {game.poison - 1:,}"
    return [f"A check poisons its hole: a bunny that lands there {when} is caught too."]
