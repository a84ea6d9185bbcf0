"""Formal verification for the bunny-in-a-hole puzzle. These names are the public library.

Each is imported on first use, so that a command loads only the engines it needs. `bunnyproof`
offers the same names. A function's arguments are checked against its annotations.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_EXPORTS = {
    "strategies.errors": ("InputError",),
    "strategies.sequence": ("CheckSequence",),
    "strategies.notation.writer": ("write_sequence",),
    "verifier.api.checking": ("Accepted", "Rejected", "check_proof"),
    "verifier.api.prove.claims": ("HoldsForAll", "FailsForSome", "Unsettled"),
    "verifier.api.hunters": ("hunter_number",),
    "verifier.api.odds": ("miss_chance", "odds"),
    "verifier.api.optimization": ("frontier", "optimize"),
    "verifier.api.prove.decide": ("prove",),
    "verifier.api.proving_code": ("CodeFails", "CodeUnsettled", "prove_code"),
    "verifier.api.ranges": ("RangeCaptures", "RangeEscapes", "RangeUndecided", "verify_range"),
    "verifier.api.strategy_text": ("read_strategy",),
    "verifier.api.searching": ("Listing", "all_shortest", "repair", "shortest"),
    "verifier.api.verification": ("reachable_sets", "smt2_query", "verify"),
    "verifier.board": ("Board",),
    "verifier.census.rows": ("CensusOptions",),
    "verifier.census.run": ("run_census",),
    "verifier.chance.results": (
        "Frontier",
        "FrontierPoint",
        "NoGuarantee",
        "NotOptimized",
        "Odds",
        "Optimized",
        "Sample",
    ),
    "verifier.code.sources": ("Command", "PythonCode"),
    "verifier.export.lean": ("to_lean",),
    "verifier.export.proof": ("write_proof",),
    "verifier.game": ("Game",),
    "verifier.graphs.load": ("load_board",),
    "verifier.verdict": (
        "Captures",
        "Escapes",
        "HunterBounds",
        "HunterNumber",
        "Impossible",
        "InternalError",
        "Proved",
        "Refuted",
        "Solved",
        "Undecided",
        "Unfinished",
        "Unknown",
        "Verdict",
        "Walk",
    ),
    "verifier.views.asserting": ("assert_catches",),
    "verifier.views.explain": ("explain",),
    "verifier.views.page": ("game_page", "verdict_page"),
    "verifier.views.plots": (
        "frontier_plot",
        "hunt_animation",
        "hunt_plot",
        "strip_plot",
        "survival_plot",
    ),
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from strategies.errors import InputError as InputError
    from strategies.notation.writer import write_sequence as write_sequence
    from strategies.sequence import CheckSequence as CheckSequence
    from verifier.api.checking import (
        Accepted as Accepted,
        Rejected as Rejected,
        check_proof as check_proof,
    )
    from verifier.api.hunters import hunter_number as hunter_number
    from verifier.api.odds import miss_chance as miss_chance, odds as odds
    from verifier.api.optimization import frontier as frontier, optimize as optimize
    from verifier.api.prove.claims import (
        FailsForSome as FailsForSome,
        HoldsForAll as HoldsForAll,
        Unsettled as Unsettled,
    )
    from verifier.api.prove.decide import prove as prove
    from verifier.api.proving_code import (
        CodeFails as CodeFails,
        CodeUnsettled as CodeUnsettled,
        prove_code as prove_code,
    )
    from verifier.api.ranges import (
        RangeCaptures as RangeCaptures,
        RangeEscapes as RangeEscapes,
        RangeUndecided as RangeUndecided,
        verify_range as verify_range,
    )
    from verifier.api.searching import (
        Listing as Listing,
        all_shortest as all_shortest,
        repair as repair,
        shortest as shortest,
    )
    from verifier.api.strategy_text import read_strategy as read_strategy
    from verifier.api.verification import (
        reachable_sets as reachable_sets,
        smt2_query as smt2_query,
        verify as verify,
    )
    from verifier.board import Board as Board
    from verifier.census.rows import CensusOptions as CensusOptions
    from verifier.census.run import run_census as run_census
    from verifier.chance.results import (
        Frontier as Frontier,
        FrontierPoint as FrontierPoint,
        NoGuarantee as NoGuarantee,
        NotOptimized as NotOptimized,
        Odds as Odds,
        Optimized as Optimized,
        Sample as Sample,
    )
    from verifier.code.sources import Command as Command, PythonCode as PythonCode
    from verifier.export.lean import to_lean as to_lean
    from verifier.export.proof import write_proof as write_proof
    from verifier.game import Game as Game
    from verifier.graphs.load import load_board as load_board
    from verifier.verdict import (
        Captures as Captures,
        Escapes as Escapes,
        HunterBounds as HunterBounds,
        HunterNumber as HunterNumber,
        Impossible as Impossible,
        InternalError as InternalError,
        Proved as Proved,
        Refuted as Refuted,
        Solved as Solved,
        Undecided as Undecided,
        Unfinished as Unfinished,
        Unknown as Unknown,
        Verdict as Verdict,
        Walk as Walk,
    )
    from verifier.views.asserting import assert_catches as assert_catches
    from verifier.views.explain import explain as explain
    from verifier.views.page import game_page as game_page, verdict_page as verdict_page
    from verifier.views.plots import (
        frontier_plot as frontier_plot,
        hunt_animation as hunt_animation,
        hunt_plot as hunt_plot,
        strip_plot as strip_plot,
        survival_plot as survival_plot,
    )
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'verifier' has no attribute {name!r}")
        exported = getattr(import_module(_MODULES[name]), name)
        if not isinstance(exported, type):
            from verifier.arguments import with_checked_arguments

            exported = with_checked_arguments(exported)
            # Pickle looks a function up by its module and name, and must find this very one.
            exported.__module__ = __name__
        globals()[name] = exported
        return exported

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
