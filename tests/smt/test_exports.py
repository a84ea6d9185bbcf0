"""Every SMT-LIB file keeps to the standard, and cvc5 gives the answers that z3 gave."""

import re
from dataclasses import replace

import cvc5
import pytest

from bunnyproof import CheckSequence, shortest, smt2_query
from tests.support import bunny


def strict_answers(script):
    """What cvc5 answers when it refuses whatever the standard or the declared logic forbids."""
    answers = []
    # A reset would also switch strict parsing off, so each query gets a solver of its own.
    for query in script.split("(reset)"):
        terms = cvc5.TermManager()
        solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
        solver.setOption("strict-parsing", "true")
        solver.setOption("tlimit-per", "20000")
        parser = cvc5.InputParser(solver, symbols)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, query, "query")
        while not (command := parser.nextCommand()).isNull():
            answers += command.invoke(solver, symbols).split()
    return answers


def exported(tmp_path, *arguments):
    path = tmp_path / "query.smt2"
    bunny(*arguments, "--smt2", path)
    return path.read_text()


def test_strict_parsing_refuses_mod_in_linear_arithmetic():
    with pytest.raises(RuntimeError, match="mod"):
        strict_answers("(set-logic QF_LIA)(declare-const N Int)(assert (= (mod N 2) 0))")


@pytest.mark.parametrize(
    "arguments",
    [
        ["sweep", "--from", 2, "--where", "even"],
        ["two-pass", "--from", 9, "--where", "odd"],
        ["wait, repeat", "--from", 1],
        ["window", "--bunny", "stay", "--base", 0, "--from", 9, "--where", "odd"],
        ["{1..N by 2}, repeat", "--on", "cycle", "--poison", 2, "--from", 9, "--where", "odd"],
        ["{1..N/2}, {1..N}", "--on", "grid:2xC"],
        ["(1) if N mod 4 is 1 else ({1..N})", "--jump", "1,2", "--stay-at", "N", "--where", "odd"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_prove(tmp_path, arguments):
    script = exported(tmp_path, "prove", *arguments)
    expected = re.findall(r"\(set-info :status (\w+)\)", script)
    assert set(expected) == {"sat", "unsat"}
    assert strict_answers(script) == expected


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ([5, "sweep"], "unsat"),
        ([1, "1"], "unsat"),
        ([1, "wait"], "sat"),
        ([5, "two-pass"], "sat"),
        ([5, "bounce"], "sat"),
        ([5, "2..4, repeat"], "unsat"),
        ([5, "sweep", "--within", 5], "sat"),
        ([5, "sweep", "--bunny", "flee"], "unsat"),
        ([5, "sweep", "--bunny", "stay"], "sat"),
        ([5, "1..5", "--poison", 2], "unsat"),
        ([5, "sweep", "--hunter", "walk"], "unsat"),
        (["cycle:5", "{1, 2}, 3", "--jump", 2, "--start", 4], "sat"),
    ],
    ids=str,
)
def test_verify(tmp_path, arguments, answer):
    assert strict_answers(exported(tmp_path, "verify", *arguments)) == [answer]


@pytest.mark.parametrize(
    "arguments",
    [
        [1],
        [6],
        ["cycle:5"],
        [5, "--bunny", "flee"],
        [5, "--poison", 2],
        [5, "--hunter", "walk", "--bunny", "stay"],
        [5, "--jump", 3, "--dead-end", "caught"],
    ],
    ids=str,
)
def test_no_sequence_is_shorter_than_the_shortest(tmp_path, arguments):
    assert strict_answers(exported(tmp_path, "search", *arguments)) == ["unsat"]


def test_a_sequence_that_is_not_the_shortest_has_a_shorter_one():
    result = shortest(5)
    slower = replace(result, sequence=CheckSequence(((), *result.sequence)))
    assert strict_answers(smt2_query(slower)) == ["sat"]
