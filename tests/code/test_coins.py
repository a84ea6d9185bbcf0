"""Code that draws: every outcome is run, or else the verdict is not a proof."""

import copy
import datetime
import itertools
import math
import os
import random
import secrets
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from os import urandom
from random import choice, random as uniform
from time import time as now

import numpy as np
import pytest

from bunnyproof import (
    Game,
    InputError,
    assert_catches,
    odds,
    prove_code,
    verify,
    verify_range,
)
from tests.support import bunny
from verifier.api.strategy.outcomes import mix_of

LINE = Game(6)
SWEEP = "def sweep(n): return [*range(2, n), *range(n - 1, 1, -1)]\n"
OWN = random.Random(2)
OWN_UNIFORM = OWN.random
NUMPY = np.random.default_rng(1)


def sweep(n):
    return [*range(2, n), *range(n - 1, 1, -1)]


def either_way(n):
    return sweep(n) if random.random() < 0.5 else [n + 1 - hole for hole in sweep(n)]


@pytest.fixture
def run(write):
    def run_source(source, *options, board=6):
        write("hunt.py", "import random, time\n" + SWEEP + source)
        return bunny("verify", board, "--python", "hunt.py:plan", *options)

    return run_source


def thirds():
    number = random.random()
    return 1 if number < 1 / 3 else 2 if 0.5 >= number else 3  # noqa: SIM300


def shuffled():
    holes = [1, 2, 3]
    random.shuffle(holes)
    return holes[0]


def second_coin_only_after_heads():
    return random.randint(1, 2) if random.getrandbits(1) else 3


@pytest.mark.parametrize(
    ("draw", "chances"),
    [
        (lambda: random.randint(1, 3), "1/3 1/3 1/3"),
        (lambda: choice([1, 1, 2]), "2/3 1/3"),
        (lambda: OWN.randrange(1, 3), "1/2 1/2"),
        (lambda: random.Random(7).sample([1, 2, 3], 2)[1], "1/3 1/3 1/3"),
        (lambda: 1 + (uniform() < 0.05), "19/20 1/20"),
        (lambda: 1 + (OWN_UNIFORM() > 0.25), "1/4 3/4"),
        (lambda: random.choices([1, 2, 3, 4], [0.1, 0.7, 0.2, 0])[0], "1/10 7/10 1/5"),
        (lambda: random.choices([1, 2], cum_weights=[1, 4])[0], "1/4 3/4"),
        (lambda: max(random.choices([1, 2], k=2)), "1/4 3/4"),
        (thirds, "1/3 1/6 1/2"),
        (shuffled, "1/3 1/3 1/3"),
        (second_coin_only_after_heads, "1/4 1/4 1/2"),
    ],
)
def test_each_outcome_has_its_exact_chance(draw, chances):
    mix = {sequence[0][0]: chance for chance, sequence in mix_of(LINE, lambda n: [draw()])}
    assert mix == dict(enumerate(map(Fraction, chances.split()), 1))


def test_the_outcomes_are_those_of_a_plain_loop():
    def plan(n):
        return [random.randint(1, random.randint(1, 3)) for _ in range(3)]

    expected = Counter()
    one_round = [(hole, Fraction(1, 3 * top)) for top in (1, 2, 3) for hole in range(1, top + 1)]
    for rounds in itertools.product(one_round, repeat=3):
        expected[tuple((hole,) for hole, _ in rounds)] += math.prod(c for _, c in rounds)
    assert {sequence.rounds: chance for chance, sequence in mix_of(LINE, plan)} == expected


def test_a_mix_needs_all_of_each_sequence():
    assert mix_of(LINE, "2, 3") == [(1, verify(LINE, "2, 3").sequence)]
    assert len(mix_of(LINE, lambda n: itertools.cycle(sweep(n)))[0][1]) == 8
    with pytest.raises(InputError, match="goes on past the horizon"):
        mix_of(LINE, lambda n: itertools.repeat(1))


def test_a_coin_is_proved_if_both_sides_win(run):
    source = "def plan(n): return sweep(n) if random.random() < 0.5 else [5, 4, 3, 2, 2, 3, 4, 5]"
    answer = run(source, "--json").json
    assert (answer["verdict"], answer["rounds"], answer["outcomes"]) == ("proved", 8, 2)


def test_the_rounds_are_those_of_the_slowest_outcome(run):
    source = "def plan(n): return [*range(1, n + 1), random.randint(1, n), *range(1, n + 1)]"
    assert run(source, "--json").json["outcomes"] == 6
    verdict = verify(LINE, lambda n: [None] * random.randrange(5) + sweep(n))
    assert (verdict.rounds, len(verdict.sequence), verdict.coverage.outcomes) == (12, 12, 5)


@pytest.mark.parametrize(
    "source",
    [
        "def plan(n): return [1] if random.Random().random() < 0.05 else sweep(n)",
        "RARE = random.random() < 0.05\ndef plan(n): return [1] if RARE else sweep(n)",
        "from helper import RARE\ndef plan(n): return [1] if RARE else sweep(n)",
    ],
)
def test_a_rare_loss_is_refuted_with_its_draws(run, write, source):
    write("helper.py", "from random import random\nRARE = random() < 0.05")
    answer = run(source, "--json").json
    assert answer["verdict"] == "refuted" and answer["draws"][0].startswith("random() < 0.05 (line")


def test_a_seed_is_ignored_and_a_loss_says_so_first(run):
    outcome = run(
        "def plan(n):\n"
        "    random.seed(int(time.time()) // 3600)\n"
        "    return sweep(n) if random.random() < 0.5 else [*range(2, n)] * 2"
    )
    assert outcome.code == 1 and "seed ignored" in outcome.out.splitlines()[0]


def test_a_loss_in_a_sample_says_too_that_the_seed_was_ignored(run):
    outcome = run("def plan(n):\n    random.seed(1)\n    return [1 + int(random.random() * n)]")
    assert outcome.code == 1 and "seed ignored" in outcome.out.splitlines()[0]


@pytest.mark.parametrize("earlier_calls", [0, 1])
def test_gauss_neither_takes_nor_leaves_a_number_of_the_caller(earlier_calls):
    random.seed(1)
    for _ in range(earlier_calls):
        random.gauss(0, 1)
    before = random.getstate()
    assert verify(LINE, lambda n: sweep(n)[random.gauss(0, 1) > 9 :]).word == "unknown"
    assert random.getstate() == before


@pytest.mark.parametrize(("count", "word"), [(1000, "proved"), (1001, "unknown")])
def test_at_most_a_thousand_outcomes_are_run(count, word):
    assert verify(Game(3), lambda n: [2, 2] + [1] * (random.randrange(count) % 2)).word == word


def test_a_rare_early_branch_is_found_among_too_many_outcomes():
    def plan(n):
        return [1] if random.random() < 1e-9 else sweep(n) + random.choices([1, 2], k=50)

    assert verify(LINE, plan).word == "refuted"


def until_no_six():
    while random.randint(1, 6) == 6:
        pass


def in_a_thread():
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(random.random).result()


@pytest.mark.parametrize(
    ("draw", "source"),
    [
        (lambda: secrets.randbelow(20), "secrets"),
        (lambda: random.SystemRandom().choices([1, 2]), "secrets"),
        (lambda: os.urandom(1), "os.urandom"),
        (lambda: urandom(1), "os.urandom"),
        (uuid.uuid4, "the system"),
        (lambda: np.random.rand(), "NumPy"),
        (lambda: np.random.default_rng(int(time.time())).random(), "NumPy"),
        (lambda: NUMPY.random(), "NumPy"),
        (lambda: math.log(random.random()), "random() as a number"),
        (lambda: int(6 * random.random()), "random() as a number"),
        (lambda: f"{random.gauss(0, 1):.2f} {round(random.random(), 2)}", "random() as a number"),
        (lambda: random.random() < random.random(), "random() as a number"),
        (lambda: copy.copy(random.random()) < 0.5, "random() as a number"),
        (lambda: random.getrandbits(64), "more than 1,000"),
        (until_no_six, "more than 1,000"),
        (in_a_thread, "another thread"),
    ],
)
def test_outcomes_that_cannot_be_listed_are_never_proved(draw, source):
    def plan(n):
        draw()
        return sweep(n)

    verdict = verify(LINE, plan)
    assert verdict.word == "unknown" and source in verdict.reason and verdict.seen.rounds == 8
    with pytest.raises(InputError, match="chances of its outcomes are not known"):
        odds(LINE, plan)


def test_another_source_is_refuted_if_a_run_loses():
    assert verify(LINE, lambda n: sweep(n)[: secrets.randbelow(5) + 1]).word == "refuted"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("import secrets\ndef plan(n): return sweep(n) + [1 + secrets.randbelow(n)]", "unknown"),
        ("import numpy as np\nR = np.random.RandomState(1)\nplan = sweep", "unknown"),
        ("import numpy.random, multiprocessing, secrets\nplan = sweep", "proved"),
    ],
)
def test_a_file_with_another_source(run, source, verdict):
    outcome = run(source, "--json", "--proof", "proof.json", "--html", "page.html")
    assert outcome.json["verdict"] == verdict
    assert os.path.exists("proof.json") == (verdict == "proved")  # noqa: PTH110
    assert verdict == "proved" or outcome.json["seen"]["text"].startswith("2..5, 5..2")


@pytest.mark.parametrize(
    "clock",
    [
        lambda: int(time.time()) // 86_400,
        lambda: int(now()) // 86_400,
        lambda: time.monotonic_ns() // 10**14,
        lambda: time.localtime().tm_year,
        lambda: int(time.strftime("%Y")),
        lambda: datetime.datetime.now().year,
        lambda: datetime.date.today().year,
    ],
)
def test_rounds_that_depend_on_a_clock_are_refused(clock):
    first = clock()
    with pytest.raises(InputError, match="not one fixed sequence"):
        verify(LINE, lambda n: sweep(n) if clock() - first < 1 else [1])


def test_a_coin_that_falls_the_same_way_at_one_other_time_is_refused():
    this_year = datetime.date.today().year

    def plan(n):
        return sweep(n) if datetime.date.today().year - this_year < 5 else [1]

    with pytest.raises(InputError, match="not one fixed sequence"):
        verify(LINE, plan)


def test_a_file_may_time_itself_but_not_follow_the_date(run):
    timed = "def plan(n):\n    print(time.perf_counter())\n    return sweep(n)"
    assert run(timed).code == 0
    dated = "from datetime import date\nY = date.today().year\ndef plan(n): return [1 + Y % n]"
    assert "not one fixed sequence" in run(dated).err


def test_the_callers_process_is_left_as_it_was():
    def everything():
        modules = (random, os, time, datetime, np.random)
        names = [dict(vars(each)) for each in (*modules, random.Random)]
        return names, list(map(type, modules)), random.getstate(), (uniform, now, urandom)

    kept = []

    def plan(n):
        random.seed(1)
        kept.extend([random.random, time.time])
        return either_way(n)

    def fails(n):
        return [*plan(n), 1 // 0]

    before = everything()
    assert verify(LINE, plan).word == "proved"
    with pytest.raises(ZeroDivisionError):
        verify(LINE, fails)
    assert everything() == before
    # What the code has kept from a second run behaves as the original does.
    assert type(kept[2]()) is float and abs(kept[3]() - time.time()) < 60


def test_draws_that_change_between_runs_are_refused():
    sizes = itertools.count(2)
    with pytest.raises(InputError, match="different draws"):
        verify(LINE, lambda n: sweep(n) + [1] * (random.randrange(next(sizes)) < 0))


def test_ranges_assertions_and_prove_follow_the_same_rules():
    def rarely_short(n):
        return sweep(n)[: -1 if n == 7 and random.random() < 0.01 else None]

    assert [row.outcomes for row in assert_catches("4..6", either_way).boards] == [2, 2, 2]
    assert verify_range("3..9", rarely_short).smallest_failure == 7
    assert prove_code(rarely_short).smallest_failure == 7
    assert prove_code(either_way).text is None
    with pytest.raises(AssertionError, match=r"Draws +random\(\) < 0.01"):
        assert_catches(7, rarely_short)
    with pytest.raises(AssertionError, match="Unknown"):
        assert_catches(6, lambda n: [*sweep(n), 1 + secrets.randbelow(n)])


def test_odds_are_the_exact_mix():
    texts = {"2..5, 5..2": Fraction(1, 4), "wait x9, 2..5, 5..2": Fraction(3, 4)}
    parts = [(chance, odds(LINE, text)) for text, chance in texts.items()]
    mix = odds(LINE, lambda n: random.choices(list(texts), texts.values())[0], simulate=20_000)
    mean = sum(chance * part.mean_exact for chance, part in parts)
    square = sum(chance * (part.stdev**2 + part.mean**2) for chance, part in parts)
    assert (mix.mean_exact, mix.miss_exact, mix.rounds, mix.verdict) == (mean, 0, 17, "proved")
    assert mix.stdev == pytest.approx(math.sqrt(square - mean**2))
    assert sum(mix.survival) == pytest.approx(mean)
    assert mix.survival[mix.median] <= 0.5 < mix.survival[mix.median - 1]
    assert mix.sample.mean == pytest.approx(mix.mean, abs=0.2)


@pytest.mark.parametrize(("text", "median"), [("sweep", 8), ("2, 2, 1, repeat", None)])
def test_a_mix_that_misses_half_of_the_time(text, median):
    mix = odds(LINE, lambda n: random.choice([text, "wait"]))
    assert (mix.miss_exact, mix.mean, mix.verdict) == (Fraction(1, 2), None, "refuted")
    assert mix.median == median
