"""Honest code that must not be read as another sequence than the one that it plays."""

from random import Random

import pytest

from tests.support import bunny
from verifier import Game, InputError, verify

CODE = """
import random

def sweep(n): return [*range(2, n), *range(n - 1, 1, -1)]

class Field:
    def __init__(self, n, rabbit=1): self.n, self.rabbit, self.day = n, rabbit, 0
    def dig(self, hole):
        self.day += 1
        return hole == self.rabbit
    @staticmethod
    def peek(hole): return False

def one_pass(field): return any(field.dig(hole) for hole in range(2, field.n))
def every_start(n): return [one_pass(Field(n, rabbit)) for rabbit in range(1, n + 1)]
def by_day(field): return any(field.dig(sweep(field.n)[field.day]) for _ in sweep(field.n))
def by_static_method(n): return any(Field(n).peek(hole) for hole in sweep(n))
def while_empty(n, is_empty): return all(is_empty(hole) for hole in sweep(n))
def short_on_three(n, check): return any(check(hole) for hole in range(2, n))
def says(n): return "Found the rabbit in hole 3"
def titled(n): return "2..N-1, N-1..2  # caught by now"
def late_n(first=2, n=100): return [*range(first, n), *range(n - 1, 1, -1)]
def other_default(width=100): return sweep(width)
def two_passes(n): return range(2, n), range(n - 1, 1, -1)
def numbered(n): return list(enumerate(range(2, n + 1), 1))
def day_and_hole(day, n): return day + 1, day + 2
def seeded(n):
    random.seed(1)
    return sweep(n) + [random.randint(1, n)]

class Hunter:
    def __init__(self, n): self.plan = sweep(n)
    def told(self, was_hit): return 1 if was_hit else self.plan.pop()
    def on(self, day): return self.plan[day]
"""


@pytest.fixture
def run(write):
    write("hunt.py", CODE)
    return lambda entry, board=7: bunny("verify", board, "--python", *f"hunt.py:{entry}".split())


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("every_start --look Field.dig", "plays one game"),
        ("while_empty --look is_empty", "stopped after its first round"),
        ("says", "outcome of a game"),
        ("day_and_hole --per-round", "counts the rounds"),
        ("Hunter.told", "the answer to its last guess"),
        ("Hunter.on", "add --per-round"),
    ],
)
def test_code_that_would_be_misread_is_refused(run, entry, words):
    answer = run(entry)
    assert answer.code == 2 and words in answer.err


@pytest.mark.parametrize(
    ("entry", "verdict", "note"),
    [
        ("by_day --look Field.dig", "refuted", "no longer changes day"),
        ("by_static_method --look Field.peek", "proved", ""),
        ("titled", "proved", ""),
        ("late_n", "proved", ""),
        ("other_default", "proved", "given N as width"),
        ("two_passes", "proved", "one round has 5 checks"),
        ("numbered", "proved", "both are taken as holes"),
        ("day_and_hole --per-round --checks 2", "proved", "never reached"),
        ("seeded", "proved", "may use chance"),
    ],
)
def test_a_doubtful_reading_gets_a_note(run, entry, verdict, note):
    answer = run(f"{entry} --json").json
    assert answer["verdict"] == verdict
    assert note in " ".join(answer["notes"]) and bool(note) == bool(answer["notes"])


def test_one_round_on_a_small_board_is_a_sequence(run):
    assert run("short_on_three --look check", board=3).code == 1


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("for day in 1 2 3; do echo $day $((day + 1)); done", "counts the rounds"),
        ("read n; for h in 2 3 3 2; do echo $h; read a; [ $a = no ] || exit 0; done", '"miss"'),
    ],
)
def test_a_program_that_would_be_misread_is_refused(command, words):
    answer = bunny("verify", 4, "--run", command)
    assert answer.code == 2 and words in answer.err


@pytest.mark.parametrize(
    "importing", ["import sys; sys.path.append('lib'); import counter", "from lib import counter"]
)
def test_no_run_sees_what_an_earlier_one_left_in_a_module(write, tmp_path, importing):
    (tmp_path / "lib").mkdir()
    write("lib/counter.py", "calls = []")
    write(
        "hunt.py",
        f"""
        {importing}
        def plan(n):
            counter.calls.append(n)
            return [*range(2, n), *range(n - 1, 1, -1)] if len(counter.calls) > 1 else [1]
        """,
    )
    boards = bunny("verify", "4..6", "--python", "hunt.py:plan", "--json").json["boards"]
    assert [row["verdict"] for row in boards] == ["refuted"] * 3


def test_a_function_with_its_own_source_of_chance_is_run_more_than_twice():
    # The first draws are 0.96, 0.95 and 0.06.
    own_random = Random(2)

    def tosses_a_coin(n):
        return [2, 2] if own_random.random() > 0.5 else [1]

    with pytest.raises(InputError, match="not one fixed sequence"):
        verify(Game(3), tosses_a_coin)


def test_a_range_tells_of_a_board_that_needs_more_checks_than_the_one_shown(write):
    write("hunt.py", "def plan(n): return [[1, 2], 2] if n == 3 else [2, 3, 3, 2]")
    answer = bunny("verify", "3..4", "--python", "hunt.py:plan", "--json").json
    assert answer["verdict"] == "proved"
    assert "on path:3 the strategy uses 2 checks a round" in " ".join(answer["notes"])


HOPPING = """
class Rabbit:
    def __init__(self, n): self.n, self.hole = n, 1
    def is_in(self, hole): return hole == self.hole
    def step(self, by): self.hole += by
    def hop(self):
        self.step(1)
        self.hole = min(self.hole, self.n)
    def scan(self, holes):
        for hole in holes:
            if self.is_in(hole): return True
            self.hole += 1

def scan(rabbit, holes, hops=1):
    for hole in holes:
        if rabbit.is_in(hole): return True
        for _ in range(hops): rabbit.hop()

def even(n, rabbit): return scan(rabbit, range(2, n)) or scan(rabbit, range(n - 1, 1, -1))
def inline(n, rabbit): return rabbit.scan(range(2, n)) or rabbit.scan(range(n - 1, 1, -1))
def rests(n, rabbit):
    scan(rabbit, range(2, n))
    rabbit.hop()
    scan(rabbit, range(n - 1, 1, -1))
def rests_as_advised(n, rabbit): scan(rabbit, [*range(2, n), None, *range(n - 1, 1, -1)])
def two_hops(n, rabbit): scan(rabbit, [*range(2, n), *range(n - 1, 1, -1)], hops=2)
def two_looks(n, rabbit):
    for hole in range(1, n):
        if rabbit.is_in(hole) or rabbit.is_in(hole + 1): return hole
        rabbit.hop()

position = 1
def peek(hole): return hole == position
def move():
    global position
    position += 1
def rests_with_globals(n):
    for hole in [*range(2, n), None, *range(n - 1, 1, -1)]:
        if hole and peek(hole): return hole
        move()
"""


@pytest.mark.parametrize(
    ("entry", "look", "code", "words"),
    [
        ("even", "Rabbit.is_in", 0, ""),
        ("inline", "Rabbit.is_in", 0, ""),
        ("rests", "Rabbit.is_in", 2, "between looks 4 and 5 it calls hop() and hop()"),
        ("rests_as_advised", "Rabbit.is_in", 1, ""),
        ("two_hops", "Rabbit.is_in", 2, "between looks 1 and 2 it calls hop() and hop()"),
        ("two_looks", "Rabbit.is_in", 2, "calls nothing that moves the bunny"),
        ("rests_with_globals", "peek", 2, "move() and move()"),
    ],
)
def test_the_codes_own_bunny_must_hop_once_for_each_look(write, entry, look, code, words):
    write("hunt.py", HOPPING)
    answer = bunny("verify", 6, "--python", f"hunt.py:{entry}", "--look", look)
    assert answer.code == code and words in answer.err


HOPS_IN_OTHER_FORMS = """
import random

class Animal:
    def __init__(self, n): self._hole = 1
    @property
    def hole(self): return self._hole
    def where(self): return self.hole
    def is_in(self, hole): return hole == self.where()
    def move(self): self._hole += 1
    def rest(self):
        self.move()
        self.move()
        self._hole += 0
    def turn_back(self): self._hole -= 2
    def check_and_move(self, hole):
        found = hole == self._hole
        self.move()
        return found

class Field:
    hole = 1
    @classmethod
    def hop(cls): cls.hole += 1
    @classmethod
    def check(cls, hole): return hole == cls.hole

state = {"hole": 1}
def peek(hole): return hole == state["hole"]
def shift(): state["hole"] += 1
def ask(hole): return input(hole) == "yes"

def play(n, look, hop, at_turn=None):
    for hole in range(2, n):
        look(hole)
        (at_turn if at_turn and hole == n - 1 else hop)()
    for hole in range(n - 1, 1, -1):
        look(hole)
        hop()

def twice(hop): return lambda: (hop(), hop())
def through_getters(n, animal): play(n, animal.is_in, animal.move, twice(animal.move))
def nested(n, animal): play(n, animal.is_in, animal.move, animal.rest)
animals = [Animal(1)]
def first_is_in(hole): return animals[0].is_in(hole)
def in_a_list(n): play(n, first_is_in, animals[0].move, twice(animals[0].move))
def in_a_class(n): play(n, Field.check, Field.hop, twice(Field.hop))
def in_look_too(n, animal): play(n, animal.check_and_move, animal.move)
def in_look_only(n, animal): play(n, animal.check_and_move, lambda: None)
def in_a_dictionary(n): play(n, peek, shift, twice(shift))
def with_no_bunny(n): play(n, ask, lambda: None)
def with_a_hunter(n, animal):
    hunter = Animal(n)
    play(n, animal.is_in, lambda: (animal.move(), hunter.move()), animal.move)
def by_chance(n, animal):
    play(n, animal.is_in, lambda: (animal.move(), random.random() < 0.5 and animal.turn_back()))
"""


@pytest.mark.parametrize(
    ("entry", "look", "words"),
    [
        ("through_getters", "Animal.is_in", "move() and move()"),
        ("nested", "Animal.is_in", "move() and move()"),
        ("in_a_list", "first_is_in", "move() and move()"),
        ("in_a_class", "Field.check", "hop() and hop()"),
        ("in_look_too", "Animal.check_and_move", "as the look itself does"),
        ("by_chance", "Animal.is_in", "move() and turn_back()"),
    ],
)
def test_an_extra_hop_is_noticed_however_the_bunny_is_kept(write, entry, look, words):
    write("hunt.py", HOPS_IN_OTHER_FORMS)
    answer = bunny("verify", 20, "--python", f"hunt.py:{entry}", "--look", look)
    assert answer.code == 2 and words in answer.err


@pytest.mark.parametrize(
    ("entry", "look", "has_note"),
    [
        ("with_a_hunter", "Animal.is_in", False),
        ("in_look_only", "Animal.check_and_move", False),
        ("with_no_bunny", "ask", False),
        ("in_a_dictionary", "peek", True),
    ],
)
def test_only_hops_that_cannot_be_counted_get_a_note(write, entry, look, has_note):
    write("hunt.py", HOPS_IN_OTHER_FORMS)
    answer = bunny("verify", 6, "--python", f"hunt.py:{entry}", "--look", look)
    assert answer.code == 0
    assert ("could not be counted" in answer.prose) == has_note


def test_code_that_is_written_for_one_n_is_told_so(write):
    write("hunt.py", "def plan(): return [0, 1, 2, 3, 3, 2, 1, 0]")
    code = ["--python", "hunt.py:plan", "--base", 0]
    error = bunny("verify", 3, *code).err
    assert "no parameter for N" in error and "--base 1" not in error
    assert "no parameter for N" in bunny("verify", "4..6", *code).prose
