"""`--look` and `--hop`: which looks make a round, and what the script's own bunny may change."""

import pytest

from tests.support import bunny

SCRIPT = """
import itertools, random

size, rabbit = 6, 1
def sweep(n): return [*range(2, n), *range(n - 1, 1, -1)]
def look(hole): return hole == rabbit
def note(hole): pass
def hop():
    global rabbit
    step = random.choice((-1, 1))
    if not 1 <= rabbit + step <= size: return hop()
    rabbit += step

def play(n):
    global rabbit
    rabbit = random.randint(1, n)
    for hole in sweep(n):
        if look(hole): return hole
        hop()
def rests(n):
    for hole in [*range(2, n), None, *range(n - 1, 1, -1)]:
        if hole and look(hole): return hole
        hop()
def in_pairs(n):
    for hole in range(1, n):
        if hole > 1: hop()
        if look(hole) or look(hole + 1): return hole
def hops_inline(n):
    at = random.randint(1, n)
    for hole in sweep(n):
        if look(hole): return hole
        at += random.choice((-1, 1))
def follows_its_bunny(n):
    for hole in sweep(n):
        hop()
        look(rabbit)
def ends_by_itself(n):
    global rabbit
    rabbit = random.randint(1, n)
    for hole in itertools.cycle(sweep(n)):
        note(hole)
        if hole == rabbit: return
        hop()
def peeks_at_the_far_end(n):
    global rabbit
    rabbit = 3
    for hole in sweep(n):
        look(1 if rabbit == n else hole)
        hop()
def never_hops(n):
    for hole in itertools.cycle(sweep(n)): look(hole)
def tosses_first(n):
    coin = random.random()
    for hole in sweep(n):
        look(hole if coin < 0.5 else n + 1 - hole)
        hop()
def swallows_everything(n):
    for hole in sweep(n):
        look(hole)
        try: hop()
        except BaseException: pass
def pair_of_the_day(t, n):
    if t == n - 1: raise StopIteration
    look(t + 1), look(t + 2)

class Field:
    def __init__(self, size): self.size, self.day = size, 0
    def peek(self, hole): return False
    def move(self): self.day += random.choice((1, 2))
    @staticmethod
    def glance(hole): return False

class Walker(Field):
    def tick(self):
        self.peek(2 + self.day % (self.size - 2))
        self.day += 1

def in_a_field(field: Field):
    for hole in sweep(field.size):
        field.peek(hole)
        field.move()
def by_static_method(n): return any(Field(n).glance(hole) for hole in sweep(n))
def several_games(n):
    for field in (Field(n), Field(n)): any(field.peek(hole) for hole in range(2, n))
"""


@pytest.fixture
def run(write):
    write("hunt.py", SCRIPT)
    return lambda entry, board=6: bunny("verify", board, "--python", *f"hunt.py:{entry}".split())


@pytest.mark.parametrize(
    ("entry", "verdict", "text"),
    [
        ("play --look look --hop hop", "proved", "2..5, 5..2"),
        ("rests --look look --hop hop", "refuted", "2..5, wait, 5..2"),
        ("in_pairs --look look --hop hop --checks 2", "proved", "{i, i+1} for i in 1..5"),
        ("pair_of_the_day --look look --per-round --checks 2", "proved", "{i, i+1} for i in 1..5"),
        ("in_a_field --look Field.peek --hop Field.move", "proved", "2..5, 5..2"),
        ("by_static_method --look Field.glance", "proved", "2..5, 5..2"),
    ],
)
def test_the_rounds_that_looks_make(run, entry, verdict, text):
    answer = run(f"{entry} --json").json
    assert answer["verdict"] == verdict
    assert answer["sequence"] == bunny("verify", 6, text, "--json").json["sequence"]


def test_a_step_that_looks(run):
    answer = run("Walker.tick --look Field.peek --per-round --json", board=5).json
    assert (answer["verdict"], answer["rounds"]) == ("proved", 6)


def test_draws_before_the_first_look_are_outcomes(run):
    assert run("play --look look --hop hop --json").json["outcomes"] == 6
    answer = run("tosses_first --look look --hop hop --json").json
    assert (answer["verdict"], answer["outcomes"]) == ("proved", 2)


def test_the_first_lines_say_what_the_verdict_is_about(run):
    first, second = run("in_pairs --look look --hop hop --checks 2").out.splitlines()[:2]
    assert "2 checks a round" in first
    assert second == "This is about the code's looks, under the rules on the Board line."
    assert "about the code's looks" in run("by_static_method --look Field.glance", "4..5").out


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("play --look look", "--hop NAME"),
        ("rests --look look", "--hop NAME"),
        ("hops_inline --look look", "draws at random after its first look (line 31)"),
        ("swallows_everything --look look", "--hop NAME"),
        ("ends_by_itself --look note", "--hop NAME"),
        ("ends_by_itself --look note --hop hop", "not one fixed sequence"),
        ("follows_its_bunny --look look --hop hop", "not one fixed sequence"),
        ("peeks_at_the_far_end --look look --hop hop", "not one fixed sequence"),
        ("Walker.tick --look Field.peek", "add --per-round"),
        ("in_pairs --look look --hop hop", "write --checks 2"),
        ("never_hops --look look --hop hop", "its round never ends"),
        ("by_static_method --look Field.glance --hop hop --checks 4", "never called hop"),
        ("several_games --look Field.peek", "plays one game"),
        ("play", "--look check --hop hop"),
    ],
)
def test_looks_that_would_be_misread_are_refused(run, entry, words):
    outcome = run(entry)
    assert outcome.code == 2 and words in outcome.err
