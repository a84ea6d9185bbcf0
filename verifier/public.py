"""The public names, listed once. `bunnyproof` and `verifier` both offer them.

Type checkers import this module. At run time it is only read, so that each name is imported on its
first use and a program loads only the engines that it needs.
"""

from strategies.errors import InputError as InputError
from strategies.notation.writer import write_sequence as write_sequence
from strategies.sequence import CheckSequence as CheckSequence
from verifier.api.check import (
    Accepted as Accepted,
    Rejected as Rejected,
    check_proof as check_proof,
)
from verifier.api.duel.question import duel as duel
from verifier.api.hunters import hunter_number as hunter_number
from verifier.api.odds import miss_chance as miss_chance, odds as odds
from verifier.api.optimize import frontier as frontier, optimize as optimize
from verifier.api.prove.claims import (
    FailsForSome as FailsForSome,
    HoldsForAll as HoldsForAll,
    Unsettled as Unsettled,
)
from verifier.api.prove.code import (
    CodeFails as CodeFails,
    CodeUnsettled as CodeUnsettled,
    prove_code as prove_code,
)
from verifier.api.prove.decide import prove as prove
from verifier.api.search.shortest import (
    all_shortest as all_shortest,
    repair as repair,
    shortest as shortest,
)
from verifier.api.smt2 import smt2_query as smt2_query
from verifier.api.strategy.text import read_strategy as read_strategy
from verifier.api.verify.one_board import verify as verify
from verifier.api.verify.ranges import (
    RangeCaptures as RangeCaptures,
    RangeEscapes as RangeEscapes,
    RangeUndecided as RangeUndecided,
    verify_range as verify_range,
)
from verifier.api.verify.reachable import reachable_sets as reachable_sets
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
from verifier.graphs.load import load_board as load_board
from verifier.mixes.results import (
    DuelBounds as DuelBounds,
    DuelValue as DuelValue,
    MixEscaped as MixEscaped,
    MixRated as MixRated,
    MixUnrated as MixUnrated,
)
from verifier.model.board import Board as Board
from verifier.model.game import Game as Game
from verifier.model.verdict import (
    Captures as Captures,
    Escapes as Escapes,
    HunterBounds as HunterBounds,
    HunterNumber as HunterNumber,
    Impossible as Impossible,
    InternalError as InternalError,
    Listing as Listing,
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
    duel_plot as duel_plot,
    frontier_plot as frontier_plot,
    hunt_animation as hunt_animation,
    hunt_plot as hunt_plot,
    strip_plot as strip_plot,
    survival_plot as survival_plot,
)
