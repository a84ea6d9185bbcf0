"""The `data` that the page's scripts read. Holes are indices, and their names are only text."""

import json
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from strategies.errors import counted, printable
from strategies.sequence import CheckSequence
from verifier.api.verify.placings import placings_of
from verifier.model.game import Game
from verifier.model.verdict import Impossible, SearchResult, Unfinished
from verifier.views.layout import chain, layout
from verifier.views.names import Respelling, legible
from verifier.views.page.instructions import instructions
from verifier.views.plots.scene import Scene, groups_of, hole_colours
from verifier.views.terminal import Answer, Fact
from verifier.views.wording import game_in_words


def answer_data(answer: Answer, scene: Scene) -> dict[str, Any]:
    return _shared_data(answer, scene, to_play=False) | {"word": answer.word}


def game_data(result: SearchResult, scene: Scene) -> dict[str, Any]:
    notes = [Fact("Note", note) for note in scene.game.board.notes]
    facts = [Fact("Board", game_in_words(scene.game)), *notes, Fact("Goal", goal_in_words(result))]
    shortest = result.rounds is not None and result.rounds == result.lower_bound
    answer = Answer(sentence="catch the bunny", facts=facts)
    data = _shared_data(answer, scene, to_play=True)
    return data | {"shortest": shortest, "gameId": _id_of(data["game"])}


def _id_of(compiled_game: dict[str, Any]) -> str:
    """The address holds this beside the moves, so that they are never played in another game."""
    without_layout = compiled_game | {"layout": None}
    return sha256(json.dumps(without_layout).encode()).hexdigest()[:8]


def goal_in_words(result: SearchResult) -> str:
    """What the search found out about the game, without giving a solution away."""
    checks = f"{counted(result.checks or 1, 'check')} a round"
    if isinstance(result, Impossible):
        return f"This board cannot be won with {checks}: a bunny escapes from every sequence."
    stopped = ""
    if isinstance(result, Unfinished):
        stopped = f"The search did not finish: {result.reason}. "
    if result.rounds is None:
        return f"{stopped}It is not known whether this board can be won with {checks}."
    if result.fewest_checks and result.checks != 1:
        checks += ", the fewest that suffice"
    bound = "no fewer" if result.rounds == result.lower_bound else "perhaps in fewer"
    rounds = counted(result.rounds, "round")
    return f"{stopped}With {checks}, it can be won in {rounds}, and {bound}."


def _shared_data(answer: Answer, scene: Scene, to_play: bool) -> dict[str, Any]:
    game = scene.game
    respelled = Respelling(game)
    facts = [
        {
            "label": fact.label,
            # What is copied must read back, so it keeps the notation's spelling.
            "text": printable(fact.text) if fact.is_for_copying else respelled(fact.text),
            "isForCopying": fact.is_for_copying,
        }
        for fact in answer.facts
    ]
    return {
        "heading": respelled(answer.sentence[:1].upper() + answer.sentence[1:]),
        "rules": list(map(respelled, instructions(game, to_play))),
        "facts": facts,
        "explanation": [
            {"heading": paragraph.heading, "text": respelled(paragraph.text)}
            for paragraph in answer.explanation
        ],
        "game": _compiled_game(game),
        "groups": list(map(asdict, groups_of(scene))),
        "hunt": _hunt_data(scene),
    }


def _compiled_game(game: Game) -> dict[str, Any]:
    board = game.board
    rules = game.rules
    checks = game.checks or 1
    # Walking hunters may share a hole, so only they can outnumber the holes.
    if rules.hunter_checks_anywhere:
        checks = min(checks, len(board.holes))
    state_names = list(map(legible, game.states.holes))
    return {
        "names": list(map(legible, board.holes)),
        "arcs": board.arcs,
        "stateNames": None if rules.one_state_to_a_hole else state_names,
        "holeOf": list(rules.hole_of),
        "moves": rules.moves,
        "traps": rules.traps,
        "hasKnownChances": game.has_known_chances,
        "moveChances": _move_chances(game),
        "flees": not rules.moves_ignore_checks,
        "poison": rules.poison,
        "hunterMoves": rules.hunter_moves,
        "checks": checks,
        "start": list(game.start_indices),
        "colours": hole_colours(game),
        "chain": chain(board.neighbours),
        "layout": layout(board),
    }


def _move_chances(game: Game) -> list[list[float]] | None:
    """The chance of each of a state's moves. None if they are equally likely."""
    if game.move_weights is None:
        return None
    return [[weight / sum(weights) for weight in weights] for weights in game.move_weights]


def _hunt_data(scene: Scene) -> dict[str, Any] | None:
    sequence = scene.sequence
    if sequence is None:
        return None
    index = scene.game.states.index
    walks = [
        {"states": [index[state] for state in walk.holes], "loopStart": walk.loop_start}
        for walk in scene.walks
    ]
    return {
        "rounds": scene.game.board.indexed(sequence.first(scene.rounds)),
        "cycle": None if sequence.repeat_from is None else (sequence.repeat_from, len(sequence)),
        "walks": walks,
        "walkLabel": scene.walk_label,
        "hunters": _walking_hunters(scene.game, sequence, scene.rounds),
    }


def _walking_hunters(game: Game, sequence: CheckSequence, rounds: int) -> dict[str, Any] | None:
    """The hole of each hunter in each round. Only several walking hunters can share a hole."""
    if game.rules.hunter_checks_anywhere or game.checks == 1:
        return None
    if sequence.repeat_from is None:
        sequence = sequence.first(rounds)
    placings = placings_of(game, sequence)
    if placings is None:
        return None
    return {"placings": placings.items, "loopStart": placings.repeat_from}
