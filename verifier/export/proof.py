"""Proof files, as docs/internals/proof-format.md specifies them."""

import json
from pathlib import Path
from typing import Any

from strategies.errors import InputError
from strategies.limits import MAX_FILE_BYTES, require_within
from strategies.sequence import CheckSequence
from verifier.export.files import write_atomically
from verifier.mixes.arena import PatchMix
from verifier.mixes.results import DuelBounds, DuelValue
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.looping import rounds_of
from verifier.model.verdict import (
    Captures,
    Escapes,
    HunterBounds,
    HunterNumber,
    Impossible,
    NoHunterNumber,
    Solved,
    Unfinished,
    Verdict,
)
from verifier.reach.hunters import hunter_walks

FORMAT = "bunny-proof/2"
# An object of the file.
_Json = dict[str, Any]
_Duel = DuelValue | DuelBounds
_Provable = (
    Captures | Escapes | Solved | Impossible | Unfinished | HunterNumber | HunterBounds | _Duel
)


def write_proof(verdict: Verdict, path: str | Path) -> None:
    """Write the proof from `verify`, `shortest`, `hunter_number` or `duel`, whole or not at all."""
    write_atomically(path, proof_text(verdict))


def proof_text(verdict: Verdict) -> str:
    if not isinstance(verdict, _Provable):
        raise InputError(
            "this verdict has no proof file: only those of verify, search and hunters do, and a"
            " duel's best play"
        )
    game = verdict.game
    names = _names(game.board)
    claim, evidence = _claim_and_evidence(verdict, names)
    described = _game(game, names)
    if "dead_end" in described and game.checks == 1:
        # Dead ends may catch every bunny with no checks at all, and no rule of evidence says when.
        claim.pop("fewest_checks", None)
        claim.pop("within", None)
    needs_format_3 = "dead_end" in described or "within" in claim or claim["kind"] == "duel"
    parts = {
        "format": "bunny-proof/3" if needs_format_3 else FORMAT,
        "claim": claim,
        "game": described,
        "evidence": evidence,
    }
    lines = (f'"{key}": {json.dumps(part, separators=(",", ":"))}' for key, part in parts.items())
    text = "{" + ",\n ".join(lines) + "}\n"
    require_within(len(text), MAX_FILE_BYTES, "the proof", "bytes")
    return text


def _game(game: Game, names: list[int | str]) -> _Json:
    """The board and the rules as they were chosen. The checker derives the moves itself."""
    index = game.board.index
    described: _Json = {
        "holes": names,
        "moves": game.states.arcs,
        "checks": game.checks,
        "bunny": game.bunny,
        "start": list(game.start_indices),
    }
    # A rule is written even if nothing here knows it, so that the checker refuses the file.
    described |= game.chosen_rules
    if not game.rules.traps:
        # With no dead end it is the same game under either rule.
        described.pop("dead_end", None)
    if game.stay_at:
        described["stay_at"] = [index[hole] for hole in game.stay_at]
    if game.hole_of is not None:
        described["states"] = _names(game.states)
        described["hole_of"] = list(game.rules.hole_of)
    return described


def _hunters(game: Game, sequence: CheckSequence) -> _Json:
    """The evidence that the hunters can walk the sequence, where they have to."""
    if game.rules.hunter_checks_anywhere:
        return {}
    walks = hunter_walks(game, rounds_of(game.board, sequence))
    return {"hunters": {"rounds": walks.items, "loop_start": walks.repeat_from}}


def _names(board: Board) -> list[int | str]:
    """The holes as JSON can hold them: any other kind of name becomes its text."""
    holes = board.holes
    names: list[int | str] = [hole if type(hole) is int else str(hole) for hole in holes]
    if len(set(names)) < len(names):
        raise InputError("two holes have names that print alike, so a proof cannot tell them apart")
    return names


def _claim_and_evidence(verdict: _Provable, names: list[int | str]) -> tuple[_Json, _Json]:
    if isinstance(verdict, Captures):
        claim = _captures_claim(verdict.game, verdict.sequence, verdict.rounds, names)
        return claim, _hunters(verdict.game, verdict.sequence)
    if isinstance(verdict, Escapes):
        return _proof_of_escape(verdict, names)
    if isinstance(verdict, NoHunterNumber) and verdict.within is not None:
        return {"kind": "at-least", "rounds": verdict.within + 1}, dict(verdict.evidence)
    if isinstance(verdict, Impossible):
        evidence = dict(verdict.evidence)
        # That fewer checks fail too needs no evidence of its own.
        evidence.pop("fewer_checks", None)
        return {"kind": "impossible"}, evidence
    if isinstance(verdict, HunterNumber | HunterBounds):
        return _proof_of_hunter_number(verdict, names)
    if isinstance(verdict, _Duel):
        return _proof_of_duel(verdict, names)
    return _proof_of_search(verdict, names)


def _proof_of_duel(verdict: _Duel, names: list[int | str]) -> tuple[_Json, _Json]:
    claim = {
        "kind": "duel",
        **({} if verdict.by is None else {"by": verdict.by}),
        "at_least": verdict.at_least_exact.as_integer_ratio(),
        "at_most": verdict.at_most_exact.as_integer_ratio(),
    }
    hunter, bunny = verdict.evidence
    sequences = [
        (weight, [[names[hole] for hole in checks] for checks in rounds])
        for rounds, weight in hunter.weights.items()
    ]
    evidence: _Json = {"hunter": {"then": hunter.then, "sequences": sequences}}
    if isinstance(bunny, PatchMix):
        evidence["bunny"] = {"rule": "patches", "patterns": list(map(vars, bunny.patterns))}
    else:
        walks = [(weight, walk) for walk, weight in bunny.weights.items()]
        evidence["bunny"] = {"rule": "walks", "walks": walks}
    return claim, evidence


def _proof_of_escape(verdict: Escapes, names: list[int | str]) -> tuple[_Json, _Json]:
    game = verdict.game
    sequence = verdict.refuted_sequence
    claim = {
        "kind": "escapes",
        "sequence": _named_rounds(game, sequence, names),
        "repeat_from": sequence.repeat_from,
    }
    evidence: _Json = {
        "walk": [game.states.index[state] for state in verdict.walk],
        "loop_start": verdict.loop_start,
    }
    return claim, evidence | _hunters(game, sequence)


def _proof_of_hunter_number(
    verdict: HunterNumber | HunterBounds, names: list[int | str]
) -> tuple[_Json, _Json]:
    game = verdict.game
    claim = _captures_claim(game, verdict.sequence, len(verdict.sequence), names)
    if isinstance(verdict, HunterNumber):
        claim["fewest_checks"] = True
    elif verdict.at_least > 1:
        claim["checks_needed"] = verdict.at_least
    if verdict.within is not None and claim.keys() & {"fewest_checks", "checks_needed"}:
        claim["within"] = verdict.within
    return claim, dict(verdict.evidence) | _hunters(game, verdict.sequence)


def _proof_of_search(verdict: Solved | Unfinished, names: list[int | str]) -> tuple[_Json, _Json]:
    game = verdict.game
    evidence = dict(verdict.evidence)
    claim: _Json
    if isinstance(verdict, Unfinished):
        claim = {"kind": "at-least", "rounds": verdict.lower_bound}
    elif verdict.rounds == verdict.lower_bound:
        claim = {"kind": "shortest", "rounds": verdict.rounds}
        evidence |= _hunters(game, verdict.sequence)
        evidence["sequence"] = _named_rounds(game, verdict.sequence, names)
    else:
        # The search was asked for any sequence. Its lower bound is no part of the claim.
        claim = _captures_claim(game, verdict.sequence, verdict.rounds, names)
        evidence |= _hunters(game, verdict.sequence)
        del evidence["bound"]
    if verdict.fewest_checks:
        claim["fewest_checks"] = True
    return claim, evidence


def _captures_claim(
    game: Game, sequence: CheckSequence, rounds: int, names: list[int | str]
) -> _Json:
    return {
        "kind": "captures",
        "rounds": rounds,
        "sequence": _named_rounds(game, sequence, names),
        "repeat_from": sequence.repeat_from,
    }


def _named_rounds(
    game: Game, sequence: CheckSequence, names: list[int | str]
) -> list[list[int | str]]:
    """The rounds with the names that the file uses. Equal rounds share one list, to save memory."""
    index = game.board.index
    distinct = {checks: [names[index[hole]] for hole in checks] for checks in set(sequence)}
    return [distinct[checks] for checks in sequence]
