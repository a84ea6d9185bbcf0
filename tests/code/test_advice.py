"""Each piece of advice in a refusal is followed, and must then lead to a proof."""

import re
import shlex
import sys
import textwrap

import pytest

from tests.support import bunny

PYTHON = shlex.quote(sys.executable)
START = """
import random
rabbit = 1
def sweep(n): return [*range(2, n), *range(n - 1, 1, -1)]
def check(hole): return hole == rabbit
def hop():
    global rabbit
    rabbit += random.choice((-1, 1))
"""
PLAYS = """
def plan(n):
    for day, hole in enumerate(sweep(n)):
        if check(hole): return day
        hop()
"""
HUNTER = """
class Hunter:
    def __init__(self, n): self.plan = iter(sweep(n))
"""


@pytest.fixture
def run(write):
    def run_source(source, options):
        write("hunt.py", START + source)
        return bunny("verify", 4, *shlex.split(options))

    return run_source


PLAN = "--python hunt.py:plan"


# The code, its options, words of the advice, and the options that follow the advice.
@pytest.mark.parametrize(
    ("source", "options", "advice", "advised"),
    [
        (PLAYS, f"{PLAN} --look check", "--hop NAME", "+ --hop hop"),
        (PLAYS, PLAN, "--look check --hop hop", "+ --look check --hop hop"),
        ("def plan(n): yield from [range(2, n)] * 2", PLAN, "write --checks 2", "+ --checks 2"),
        ("def plan(n): return [0, 1, 2, 2, 1]", PLAN, "write --base 0", "+ --base 0"),
        ("def plan(n): return [n, *sweep(n)]", f"{PLAN} --base 0", "write --base 1", "+ --base 1"),
        ("def plan(t): return sweep(4)[t % 4]", PLAN, "add --per-round", "+ --per-round"),
        ("def plan(t, n): return sweep(n)[t]", PLAN, "add --per-round", "+ --per-round"),
        ("def plan(dig): any(map(dig, sweep(4)))", PLAN, "--look dig", "+ --look dig"),
        ("def plan(dig, n): any(map(dig, sweep(n)))", PLAN, "--look dig", "+ --look dig"),
        (
            "def plan(n): any(map(check, sweep(n)))",
            f"{PLAN} --look check --hop hop",
            "leave --hop out",
            f"{PLAN} --look check",
        ),
        (
            "def plan(n):\n    while True: any(map(check, sweep(n)))",
            f"{PLAN} --look check --hop hop",
            "neither --hop nor --per-round",
            f"{PLAN} --look check",
        ),
        (
            "def plan(n): return next((h for h in sweep(n) if check(h)), 1), 2",
            PLAN,
            "--look NAME",
            "+ --look check",
        ),
        (
            "def plan(t): check(sweep(4)[t % 4])",
            f"{PLAN} --per-round",
            "--look NAME",
            "+ --look check",
        ),
        (
            "def plan(t): check(sweep(4)[t % 4])",
            f"{PLAN} --look check",
            "add --per-round",
            "+ --per-round",
        ),
        (
            HUNTER + "    def on(self, day): return sweep(4)[day]",
            "--python hunt.py:Hunter.on",
            "add --per-round",
            "+ --per-round",
        ),
        (
            HUNTER + "    def guess(self): return next(self.plan)",
            "--python hunt.py:Hunter",
            "FILE:Hunter.guess",
            "--python hunt.py:Hunter.guess",
        ),
        (
            "def plan(n): print(*sweep(n))\nif __name__ == '__main__': plan(int(input()))",
            PLAN,
            '--run "python3 FILE"',
            f'--run "{PYTHON} hunt.py"',
        ),
        (
            "import sys\nprint(*sweep(int(sys.argv[1])))",
            f'--run "{PYTHON} hunt.py"',
            "'COMMAND $BUNNY_HOLES'",
            f'--run "{PYTHON} hunt.py $BUNNY_HOLES"',
        ),
        ("", "--run 'echo 0 1 2 2 1'", "write --base 0", "+ --base 0"),
        ("", "--run 'yes 2 3'", "write --checks 2", "+ --checks 2"),
    ],
)
def test_advice_on_options(run, source, options, advice, advised):
    refusal = run(source, options)
    assert refusal.code == 2 and advice in refusal.err
    assert run(source, advised.replace("+", options)).code == 0


# The code, its options, words of the advice, and the edit that follows the advice.
@pytest.mark.parametrize(
    ("source", "options", "advice", "old", "new"),
    [
        ("def plan(n):\n    yield sweep(n)", "", "`yield from`", "yield", "yield from"),
        ("def plan(n): return [range(2, n), 3, 2]", "", "`*` before", "[range", "[*range"),
        ("def plan(n): return '{2, 3}, 3, 2'", "", "no braces", "{2, 3}", "2, 3"),
        ("def plan(n): return set(sweep(n))", "", "return a list", "set(", "list("),
        (
            "def plan(n): return dict(enumerate(sweep(n)))",
            "",
            "list(result.values())",
            "dict(enumerate(sweep(n)))",
            "list(dict(enumerate(sweep(n))).values())",
        ),
        ("def plan(n): return [*sweep(n), -1]", "", "without giving it", ", -1]", "]"),
        ("def plan(width=9): return sweep(width)", "", "add one named n", "width", "n"),
        ("def plan(k, n=4): return sweep(n)[k - 1 :]", "", "other a default", "k,", "k=1,"),
        ("def plan(size=1, n=4): return sweep(n)[::size]", "", "none of n, size", "size", "step"),
        (
            "def plan(n, holes): return sweep(holes)[n]",
            "--per-round",
            "Call that one n",
            "(n, holes): return sweep(holes)[n]",
            "(t, n): return sweep(n)[t]",
        ),
        (
            "def plan(n):\n    for hole in sweep(n):\n        if not check(hole): return",
            "--look check",
            "Let False mean a miss",
            "not check",
            "check",
        ),
        (
            "def game(n): any(map(check, sweep(n)))\n"
            "def plan(n):\n    for _ in range(9): random.randint(1, n), game(n)",
            "--look check",
            "name the function that plays one",
            "    for _ in range(9): random.randint(1, n), game(n)",
            "    game(n)",
        ),
        ("async def plan(n): return sweep(n)", "", "leave out async", "async ", ""),
        ("def plan(t, m): return sweep(m)[t]", "--per-round", "N as n", "m", "n"),
        ("def plan(day=0): return sweep(4)[day]", "--per-round", "has no default", "=0", ""),
        (
            "input()\nplan = sweep",
            "",
            '__name__ == "__main__"',
            "input()",
            "if __name__ == '__main__': input()",
        ),
        (
            "def plan(n): return sweep(n) + [len(w) for w in list({'a', 'bb', 'ccc', 'dddd'})]",
            "",
            "sorted(...)",
            "list(",
            "sorted(",
        ),
        (
            "def plan(n):\n    check(2)\n    extra = random.randint(1, n)\n"
            "    for hole in [3, 3, 2, extra]: check(hole)",
            "--look check",
            "draw before the first look",
            "check(2)\n    extra = random.randint(1, n)",
            "extra = random.randint(1, n)\n    check(2)",
        ),
        (
            "def plan(n):\n    for hole in sweep(n):\n        check(hole)\n"
            "        if hole == 3: hop()",
            "--look check --hop hop",
            "let the bunny hop between two looks",
            "if hole == 3: ",
            "",
        ),
        (
            "class Field:\n    def __init__(self, n): self.n = n\n    def dig(self, hole): ...\n"
            "def plan(field): any(field.dig(hole) for hole in sweep(field.n))",
            "--look Field.dig",
            "`field: Field`",
            "(field)",
            "(field: Field)",
        ),
    ],
)
def test_advice_on_the_code(run, source, options, advice, old, new):
    refusal = run(source, f"{PLAN} {options}")
    assert refusal.code == 2 and advice in refusal.err
    assert run(source.replace(old, new), f"{PLAN} {options}").code == 0


# The code, its options, what the user fills in, and the options for the code with the lines added.
@pytest.mark.parametrize(
    ("source", "options", "filled", "advised"),
    [
        (
            "def plan(n, first, last): return sweep(n)[first:last]",
            PLAN,
            {"n=...": "n=n", "first=...": "first=0", "last=...": "last=None"},
            "--python hunt.py:strategy",
        ),
        (
            "def plan(day, m): return sweep(m)[day]",
            f"{PLAN} --per-round",
            {"day=...": "day=t", "m=...": "m=n"},
            "--python hunt.py:strategy --per-round",
        ),
        (
            "def plan(n, first, dig): any(map(dig, sweep(n)[first:]))",
            f"{PLAN} --look dig",
            {"n=...": "n=n", "first=...": "first=0", "dig=...": "dig=dig"},
            "--python hunt.py:strategy --look dig",
        ),
        (
            HUNTER + "    def told(self, was_hit): return 1 if was_hit else next(self.plan)",
            "--python hunt.py:Hunter.told",
            {},
            "--python hunt.py:strategy",
        ),
        (
            "class Hunter:\n    def __init__(self, n, first): self.plan = iter(sweep(n)[first:])\n"
            "    def guess(self): return next(self.plan)",
            "--python hunt.py:Hunter.guess",
            {"...": "0"},
            "--python hunt.py:Mine.guess",
        ),
    ],
)
def test_the_lines_that_a_refusal_shows(run, source, options, filled, advised):
    refusal = run(source, options)
    lines = textwrap.dedent("\n".join(re.findall(r"^  .*", refusal.err, re.MULTILINE)))
    for blank, value in filled.items():
        lines = lines.replace(blank, value)
    assert refusal.code == 2 and run(f"{source}\n{lines}", advised).code == 0


def test_a_comparison_that_is_moved_into_a_function(run):
    inline = PLAYS.replace("check(hole)", "hole == rabbit").replace("hop()", "hop()\n    return -1")
    assert "def check(hole)" in run(inline, PLAN).err
    moved = inline.replace("hole == rabbit", "check(hole)")
    assert run(moved, f"{PLAN} --look check --hop hop").code == 0


def test_a_look_of_two_numbers_that_is_replaced_with_a_note(run):
    source = "def plan(n): any(check(hole, n) for hole in sweep(n))"
    added = run(source, f"{PLAN} --look check").err.splitlines()[-1].strip()
    source = source.replace("check(hole, n)", "note(hole)")
    assert run(f"{added}\n{source}", f"{PLAN} --look note").code == 0


def test_a_seeded_script_is_rated_as_a_program(write):
    plan = "def plan(n): return random.Random(1).choices(range(1, n + 1), k=30)\n"
    write("hunt.py", START + plan + "if __name__ == '__main__': print(*plan(int(input())))")
    assert "give the script with --run" in bunny("odds", 4, *PLAN.split()).err
    assert bunny("odds", 4, "--run", f"{PYTHON} hunt.py").code == 0
