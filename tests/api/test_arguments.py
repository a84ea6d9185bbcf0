"""Whatever is passed to a public function, it answers or raises InputError."""

import inspect
import pickle
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import bunnyproof
from bunnyproof import CensusOptions, CheckSequence, Game, InputError, load_board

BOARD = load_board(4)
GAME = Game(BOARD)
PROVED = bunnyproof.verify(GAME, "sweep")
REFUTED = bunnyproof.verify(GAME, "2, 3")
SOLVED = bunnyproof.shortest(GAME)
# What to pass for a required parameter, by its name.
GOOD = {
    "game": GAME,
    "graph": BOARD,
    "board": BOARD,
    "strategy": "sweep",
    "text": "2, 2",
    "sequence": PROVED.sequence,
    "verdict": PROVED,
    "failure": REFUTED,
    "refutation": REFUTED,
    "result": SOLVED,
    "name": "4",
    "family": "path:3..3",
    "boards": "3..4",
    "path": "out.svg",
}
WRONG = [object(), None, "no such thing", -1, 1.5, float("nan"), [None], {"a": []}, BOARD, SOLVED]
# These are valid where a file is named, and would start a whole census.
SLOW_AND_RIGHT = [("run_census", "no such thing")]
CALLED = [
    function
    for name in bunnyproof.__all__
    if inspect.isfunction(function := getattr(bunnyproof, name))
]


def parameters_of(function):
    parameters = inspect.signature(function).parameters.values()
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


@pytest.mark.parametrize("function", [*CALLED, Game], ids=lambda each: each.__name__)
def test_a_wrong_argument_is_refused_with_input_error(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parameters = parameters_of(function)
    good = {each.name: GOOD.get(each.name) for each in parameters if each.default is each.empty}
    faults, accepted_objects = [], []
    for parameter in parameters:
        for wrong in WRONG:
            if wrong is parameter.default or (function.__name__, wrong) in SLOW_AND_RIGHT:
                continue
            try:
                result = function(**good | {parameter.name: wrong})
                if inspect.isgenerator(result):
                    list(result)
            except InputError:
                continue
            except AssertionError as error:
                assert function is bunnyproof.assert_catches and "Refuted" in str(error)
            except Exception as error:
                faults.append((parameter.name, wrong, error))
            else:
                accepted_objects += [parameter.name] if type(wrong) is object else []
    assert faults == [] and accepted_objects == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bunnyproof.optimize(nx.heawood_graph()), r"a Game, not a Graph; Game\(board\)"),
        (lambda: bunnyproof.smt2_query(GAME), "a Captures.* not a Game"),
        (lambda: bunnyproof.verify(GAME, CheckSequence((2, 3))), "tuple of holes"),
        (lambda: CheckSequence(((2,), (3,)), "x"), "repeat_from must be a whole number"),
        (lambda: CheckSequence(((2,), (3,)), 0.5), "repeat_from must be a whole number"),
        (lambda: CheckSequence(((2,), (3,)), -1), "repeat_from must be a whole number"),
        (lambda: bunnyproof.repair(PROVED), "an Escapes, not a Captures"),
        (lambda: bunnyproof.survival_plot([PROVED], "a.svg"), "each item is an Odds"),
        (lambda: bunnyproof.shortest(GAME, any_sequence="no"), "True or False"),
        (lambda: list(bunnyproof.run_census("3..4", CensusOptions(time_limit="1"))), "a number"),
    ],
)
def test_the_refusal_names_what_is_wanted(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_numbers_of_other_libraries_are_taken():
    assert bunnyproof.verify(GAME, "sweep", within=np.int64(4)).rounds == 4
    assert bunnyproof.shortest(GAME, time_limit=Fraction(9), any_sequence=np.False_).rounds == 4


def test_a_public_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(bunnyproof.verify)) is bunnyproof.verify
