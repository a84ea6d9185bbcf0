"""Formal verification for the bunny-in-a-hole puzzle. These names are the public library."""

from strategies.errors import InputError
from strategies.sequence import CheckSequence
from verifier.api.reading import read_strategy
from verifier.api.verification import reachable_sets, smt2_query, verify
from verifier.game import Board, Game
from verifier.graphs.load import load_board
from verifier.verdict import (
    Captures,
    Escapes,
    InternalError,
    Proved,
    Refuted,
    Undecided,
    Unknown,
    Verdict,
    Walk,
)

__all__ = [
    "Board",
    "Captures",
    "CheckSequence",
    "Escapes",
    "Game",
    "InputError",
    "InternalError",
    "Proved",
    "Refuted",
    "Undecided",
    "Unknown",
    "Verdict",
    "Walk",
    "load_board",
    "reachable_sets",
    "read_strategy",
    "smt2_query",
    "verify",
]
