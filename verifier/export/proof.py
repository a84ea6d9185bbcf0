"""Proof files, as docs/proof-format.md specifies them."""

import json
from pathlib import Path
from typing import Any

from strategies.errors import InputError
from strategies.limits import MAX_FILE_BYTES, require_within
from strategies.sequence import CheckSequence
from verifier.export.files import write_atomically
from verifier.game import Game
from verifier.verdict import Captures, Escapes, Impossible, Solved, Unfinished, Verdict

FORMAT = "bunny-proof/1"


def write_proof(verdict: Verdict, path: str | Path) -> None:
    """Write the proof of a verdict of `verify` or `shortest`, whole or not at all."""
    write_atomically(path, proof_text(verdict))


def proof_text(verdict: Verdict) -> str:
    if not isinstance(verdict, Captures | Escapes | Solved | Impossible | Unfinished):
        raise InputError("this verdict has no proof file: only those of verify and search do")
    game = verdict.game
    names = _names(game)
    claim, evidence = _claim_and_evidence(verdict, names)
    parts = {
        "format": FORMAT,
        "claim": claim,
        "game": {
            "holes": names,
            "moves": game.board.arcs,
            "checks": game.checks,
            "bunny": game.bunny,
            "start": list(game.start_indices),
        },
        "evidence": evidence,
    }
    lines = (f'"{key}": {json.dumps(part, separators=(",", ":"))}' for key, part in parts.items())
    text = "{" + ",\n ".join(lines) + "}\n"
    require_within(len(text), MAX_FILE_BYTES, "the proof", "bytes")
    return text


def _names(game: Game) -> list[int | str]:
    """The holes as JSON can hold them: any other kind of name becomes its text."""
    holes = game.board.holes
    names: list[int | str] = [hole if type(hole) is int else str(hole) for hole in holes]
    if len(set(names)) < len(names):
        raise InputError("two holes have names that print alike, so a proof cannot tell them apart")
    return names


def _claim_and_evidence(
    verdict: Captures | Escapes | Solved | Impossible | Unfinished, names: list[int | str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    index = verdict.game.board.index

    def about(sequence: CheckSequence) -> dict[str, Any]:
        rounds = {checks: [names[index[hole]] for hole in checks] for checks in set(sequence)}
        return {"sequence": [rounds[c] for c in sequence], "repeat_from": sequence.repeat_from}

    if isinstance(verdict, Captures):
        return {"kind": "captures", "rounds": verdict.rounds, **about(verdict.sequence)}, {}
    if isinstance(verdict, Escapes):
        walk = {"walk": [index[hole] for hole in verdict.walk], "loop_start": verdict.loop_start}
        return {"kind": "escapes", **about(verdict.refuted_sequence)}, walk
    evidence = dict(verdict.evidence)
    if isinstance(verdict, Impossible):
        return {"kind": "impossible"}, evidence
    claim: dict[str, Any] = {"kind": "at-least", "rounds": verdict.lower_bound}
    if isinstance(verdict, Solved) and verdict.rounds == verdict.lower_bound:
        claim["kind"], evidence["sequence"] = "shortest", about(verdict.sequence)["sequence"]
    elif isinstance(verdict, Solved):
        claim = {"kind": "captures", "rounds": verdict.rounds, **about(verdict.sequence)}
        del evidence["bound"]
    return claim | ({"fewest_checks": True} if verdict.fewest_checks else {}), evidence
