import re

import pytest
from hypothesis import given, strategies as st

from verifier.smt.sizes import Sizes, Span

USUAL = Sizes.of([Span(3), Span(4)])


@pytest.mark.parametrize(
    ("spans", "words"),
    [
        ([], "no N"),
        ([Span(3), Span(4)], "every N"),
        ([Span(4)], "even N"),
        ([Span(3, 5), Span(7)], "odd N"),
        ([Span(6)], "even N from 6"),
        ([Span(999, 999), Span(1000, 1000)], "N = 999, 1000"),
        ([Span(3, 3), Span(4)], "N = 3, 4 and even N from 6"),
        ([Span(3), Span(20)], "odd N from 3 to 17 and every N from 19"),
        ([Span(3, 19), Span(4, 20), Span(30, 30)], "every N from 3 to 20 and N = 30"),
    ],
)
def test_words(spans, words):
    assert Sizes.of(spans).in_words(USUAL) == words


def test_words_do_not_reach_beyond_the_lines_in_question():
    assert Sizes().in_words(Sizes.of([Span(3)])) == "no odd N"
    late = Sizes.of([Span(10), Span(11)])
    assert Sizes().in_words(late) == "no N from 10"
    assert Sizes.of([Span(10)]).in_words(late) == "even N from 10"


@given(st.lists(st.tuples(st.integers(5, 60), st.integers(0, 20), st.integers(1, 2)), min_size=1))
def test_words_read_back_as_the_same_set(runs):
    numbers = sorted({n for at, size, step in runs for n in range(at, at + size + 1, step)})
    sizes, said = Sizes.of(Span(n, n) for n in numbers), []
    for part in sizes.in_words(USUAL).split(" and "):
        found = [int(digits) for digits in re.findall(r"\d+", part)]
        step = 1 if part.startswith("every") else 2
        said += found if "=" in part else range(found[0], found[1] + 1, step)
    assert said == numbers == list(sizes)


@given(st.sets(st.integers(3, 40)), st.sampled_from([4, 6, 12]), st.sets(st.integers(41, 52)))
def test_spans_of_any_step_make_the_same_set(lone, step, starts):
    firsts = {first for first in starts if first < 41 + step}
    spans = [Span(holes, holes) for holes in lone] + [Span(first, None, step) for first in firsts]
    sizes = Sizes.of(spans)
    for holes in range(100):
        assert sum(span.has(holes) for span in sizes.spans) == any(s.has(holes) for s in spans)


def test_classes_in_words():
    every = Sizes.of([Span(3), Span(4)])
    assert Sizes.of(Span(first, None, 6) for first in range(3, 9)) == every
    thirds = Sizes.of([Span(4, 4), Span(6, None, 6), Span(9, None, 6)])
    assert thirds.in_words(every) == "N = 4 and N mod 3 = 0 from 6"
