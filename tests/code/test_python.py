"""`--python`, for each shape of code and each way to get it wrong."""

import json
import subprocess

import pytest

from tests.support import BUNNY, bunny

SHAPES = """
import itertools, os, random
print("loading")
os.write(1, b"loading, below Python\\n")

def sweep(n): return [*range(2, n), *range(n - 1, 1, -1)]
def peek(hole): raise AssertionError("the real look was called")

class Field:
    def __init__(self, size):
        self.size, self.rabbit = size, random.randint(1, size)
    def dig(self, hole): return hole == self.rabbit
    def solve(self):
        return any(self.dig(hole) for hole in sweep(self.size))

def by_parameter(n, check): return any(check(hole) for hole in sweep(n))
def check_first(check, n): return by_parameter(n, check)
def by_keyword(n, *, check=None): return by_parameter(n, check)
def without_n(check): return by_parameter(6, check)
def default_n(check, holes=100): return by_parameter(holes, check)
def by_function(n): return by_parameter(n, peek)
def among_arguments(n): return by_parameter(n, lambda hole: peek([0] * n, hole))
def by_method(n): return by_parameter(n, Field(n).dig)
def given_object(ground: Field): return by_parameter(ground.size, ground.dig)
def gives_up(n, check):
    by_parameter(n, check)
    raise RuntimeError("no rabbit")
def catches_everything(n, check):
    for hole in itertools.cycle(sweep(n)):
        try:
            if check(hole): return
        except BaseException: pass
def round_then_n(t, n): return sweep(n)[t]
def n_then_round(n, day): return sweep(n)[day % (2 * n - 4)]
def round_only(t): return sweep(6)[t % 8]
def text(n): return "2..N-1, N-1..2"
def as_tuple(n): return tuple(sweep(n))
def reused_list(n):
    checks = []
    for hole in sweep(n):
        checks[:] = [hole]
        yield checks

class Stepper:
    def __init__(self, n): self.n, self.plan = n, iter(sweep(n))
    def guess(self): return next(self.plan)
    def or_minus_one(self): return next(self.plan, -1)
    def rounds(self): yield from self.plan
    def plays_alone(self): print("found it")
    def everything(self): return sweep(self.n)

def by_hash(n): return sweep(n) + [1 + hash("bunny") % n, 1 + hash("hole") % n]
def hole_and_tries(n): return n - 1, n - 2
def not_found(n):
    for hole in sweep(n):
        if False and peek(hole): return hole
    return -1
def from_zero(n): return [hole - 1 for hole in sweep(n)]
def yields_minus_one(n): yield from (2, -1)
def three(n, start, step): return []
def fails_early(n, check):
    check(2)
    return 1 // 0
def unclear(n, check): check(2, n)
def an_object(n): return [object()]
def dies(n): os._exit(0)
def as_text(n): return [str(hole) for hole in sweep(n)]
def as_set(n): return set(sweep(n))
def wins_alone(n): return True
def wants_a_list(holes): yield len(holes)
async def awaits(n, check): await check(2)

class Solution:
    def find_rabbit(self, n): return sweep(n)
    def with_default(self, n=5): return sweep(n)

class Clockwork:
    def __init__(self): self.day = -1
    def guess(self, n=5):
        self.day += 1
        return sweep(n)[self.day]

def object_named_holes(holes: Field): return given_object(holes)
def n_and_a_size(n, size=1): return sweep(n)[::size]

class Counting:
    day = 0
    def pair(self, n):
        self.day += 1
        return [self.day, self.day + 1] if self.day < n else next(iter(()))
"""


@pytest.fixture
def verify(write):
    write("hunt.py", SHAPES)
    return lambda entry, board=6: bunny("verify", board, "--python", *f"hunt.py:{entry}".split())


@pytest.mark.parametrize(
    ("entry", "note"),
    [
        ("sweep", None),
        ("text", None),
        ("reused_list", None),
        ("by_parameter --look check", None),
        ("by_parameter", "by calling check"),
        ("check_first --look check", None),
        ("by_keyword --look check", None),
        ("without_n --look check", "no parameter for N"),
        ("default_n --look check", None),
        ("by_function --look peek", None),
        ("among_arguments --look peek", "its only number"),
        ("by_method --look Field.dig", None),
        ("given_object --look Field.dig", None),
        ("Field.solve --look dig", None),
        ("gives_up --look check", "never reached: hunt.py, line 26: RuntimeError"),
        ("catches_everything --look check", None),
        ("round_then_n --per-round", "never reached"),
        ("n_then_round --per-round", None),
        ("round_only --per-round", "no parameter for N"),
        ("Stepper.guess", None),
        ("Stepper.or_minus_one", "never reached: round 9 names hole -1"),
        ("Stepper.rounds", None),
        ("Solution.find_rabbit", None),
        ("Solution.with_default", None),
        ("Clockwork.guess", "never reached"),
        ("object_named_holes --look Field.dig", None),
        ("n_and_a_size", None),
    ],
)
def test_each_shape_gives_its_rounds(verify, entry, note):
    outcome = verify(f"{entry} --json")
    assert outcome.code == 0, outcome.err
    assert outcome.json["sequence"] == [[2], [3], [4], [5], [5], [4], [3], [2]]
    assert note in " ".join(outcome.json["notes"]) if note else outcome.json["notes"] == []
    assert "loading" in outcome.err


def test_rounds_that_depend_on_the_hash_seed_are_refused(verify):
    outcome = verify("by_hash")
    assert (outcome.code, outcome.out) == (2, "") and "not one fixed sequence" in outcome.err


def test_a_pair_is_rounds_only_if_it_wins(verify):
    assert verify("as_tuple", board=3).code == 0
    assert "(hole, tries)" in verify("hole_and_tries", board=3).err


def test_a_default_is_replaced_only_under_a_name_for_n(write):
    write(
        "hunt.py",
        """
        def passes(passes=1): return [2, 3, 4, 5, 5] * passes
        def late_n(first=2, N=100): return [*range(first, N), *range(N - 1, 1, -1)]
        """,
    )
    answer = bunny("verify", 6, "--python", "hunt.py:passes", "--json").json
    assert (answer["verdict"], len(answer["sequence"])) == ("refuted", 5)
    assert "no parameter for N" in answer["notes"][0]
    assert bunny("verify", 6, "--python", "hunt.py:late_n").code == 0


@pytest.mark.parametrize("text", ['"2,,2"', "str([[2, 3, 4, 5], [2, 3, 4, 5]])", '"{2, 3}, 2"'])
def test_returned_text_is_read_as_strictly_as_typed_text(write, text):
    write("hunt.py", f"def plan(n): return {text}")
    assert bunny("verify", 6, "--python", "hunt.py:plan").code == 2


@pytest.mark.parametrize(
    ("entry", "advice"),
    [
        ("hole_and_tries", "--look NAME"),
        ("not_found", "--look check --hop hop"),
        ("without_n", "--look check"),
        ("check_first", "write --look check"),
        ("round_then_n", "--per-round"),
        ("round_only", "--per-round"),
        ("three", "def strategy(n):\n      return three(n=..., start=..., step=...)"),
        ("Stepper", "FILE:Stepper.guess"),
        ("Stepper.absent", "no method named absent"),
        ("Stepper.everything", "from a plain function of N"),
        ("by_function --look absent", "neither a parameter of by_function(n)"),
        ("sweep --look peek", "never called peek"),
        ("sweep --hop peek", "--hop goes with --look"),
        ("by_function --look peek --hop absent", "--hop absent is neither"),
        ("sweep --base 0 --start 9", "--start"),
        ("yields_minus_one", "not found"),
        ("Stepper.plays_alone", "never a hole"),
        ("given_object", "--look CLASS.METHOD"),
        ("fails_early --look check", "ZeroDivisionError"),
        ("unclear --look check", "not clear which is the hole"),
        ("an_object", "not a hole"),
        ("dies", "ended with exit status 0"),
        ("as_text", 'the text "2" in the place of a number'),
        ("as_set", "A set has no order"),
        ("wins_alone", "compare a guess with that bunny"),
        ("wants_a_list", "was given N, the number of holes"),
        ("awaits", "is async"),
        ("find_rabbit", "--python hunt.py:Solution.find_rabbit"),
    ],
)
def test_a_failure_says_what_to_write(verify, entry, advice):
    outcome = verify(entry)
    assert (outcome.code, outcome.out) == (2, "") and advice in outcome.err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--python", "hunt.js:find"], '--run "node hunt.js"'),
        (["hunt.js"], '--run "node hunt.js"'),
        (["--python", "hunt.c"], '--run "cc hunt.c -o hunt && ./hunt"'),
        (["--python", "zero.py:plan"], "write --base 0"),
        (["--python", "zero.py"], "takes FILE:FUNCTION"),
        (["--python", "script.py:plan"], '__name__ == "__main__"'),
        (["sweep", "--look", "check"], "go with --python"),
        (["sweep", "--run", "true"], "give one of"),
        (["--python", "zero.py:plan", "--proof", "zero.py"], "it is an input too"),
    ],
)
def test_wrong_options_say_what_to_write(write, arguments, advice):
    write("zero.py", "def plan(n): return range(n)")
    write("script.py", "holes = int(input())")
    outcome = bunny("verify", 6, *arguments)
    assert outcome.code == 2 and advice in outcome.err


def test_the_numbering_is_hinted_at_and_the_verdict_stays(verify):
    for outcome in (verify("from_zero"), bunny("verify", 6, "1..N-2, N-2..1")):
        assert outcome.code == 1 and "write --base 0" in outcome.prose
    assert verify("from_zero --base 0").code == 0
    for text in ("2..N-1, 2..N-1", "1..N-2, N-2..2", "1..N-2, N-2..1, N"):
        assert "--base" not in bunny("verify", 6, text).out


def test_nothing_that_the_code_prints_reaches_standard_output(verify):
    command = [*BUNNY, "verify", "6", "--python", "hunt.py:sweep", "--json"]
    assert json.loads(subprocess.run(command, capture_output=True).stdout)["rounds"] == 8


def test_the_users_own_modules_are_theirs_and_start_afresh_in_each_run(write):
    write("strategies.py", "calls = []")
    write(
        "hunt.py",
        """
        import strategies
        def plan(n):
            strategies.calls.append(n)
            return [*range(2, n), *range(n - 1, 1, -1)] if len(strategies.calls) == 1 else [1]
        """,
    )
    assert bunny("verify", "3..6", "--python", "hunt.py:plan").code == 0


def test_endless_code_shows_a_free_bunny_and_the_text_that_it_repeats(write):
    write("hunt.py", "def plan(t): return [1, 1][t] if t < 2 else 2 + t % 4")
    outcome = bunny("verify", 6, "--python", "hunt.py:plan", "--per-round", "--json")
    answer = outcome.json
    assert (outcome.code, answer["verdict"], len(answer["walk"])) == (3, "unknown", 10_000)
    assert all([hole] != checks for hole, checks in zip(answer["walk"], answer["sequence"]))  # noqa: B905
    assert answer["repeating"]["text"] == "1, 1, repeat(4, 5, 2, 3)"
    assert answer["repeating"]["verdict"] == "refuted"


def test_odds_takes_every_shape(verify):
    looks = ["--python", "hunt.py:by_parameter", "--python", "hunt.py:Stepper.guess"]
    answer = bunny("odds", 4, "sweep", *looks, "--run", "printf '2\\n3\\n3\\n2\\n'", "--json").json
    assert [each["mean_exact"] for each in answer["strategies"]] == ["39/16"] * 4
    assert "by calling check" in " ".join(answer["notes"])


def test_a_class_with_state_is_called_for_each_round_though_it_has_no_constructor(verify):
    answer = verify("Counting.pair --checks 2 --json", board=4).json
    assert answer["sequence"] == [[1, 2], [2, 3], [3, 4]]


def test_what_the_code_prints_is_shown_for_one_run_only(write):
    write("hunt.py", "import random\ndef plan(n):\n    print('hunting')\n    return [2, 2]")
    assert bunny("verify", 3, "--python", "hunt.py:plan").err.count("hunting") == 1
