import pytest

from bunnyproof import InputError
from strategies.legs import loop_strategy
from strategies.lines import fewest_holes
from strategies.notation.expand import expand, size_on
from strategies.notation.parser import parse


@pytest.mark.parametrize(
    ("text", "only_sweeps"),
    [
        ("2..N-1 by 1, wait, {2}, {3..3}", True),
        ("1, repeat(2..N, wait)", True),
        ("(2..N, 1) x2", True),
        ("2..N by 2", False),
        ("2..N/2", False),
        ("{2, N}", False),
        ("{2..N}", False),
        ("(1) for i in 1..N", False),
        ("1..N, (1..i) for i in 1..N", False),
    ],
)
def test_which_strategies_are_sweeps_and_waits(text, only_sweeps):
    assert loop_strategy(parse(text), 10).has_only_sweeps_and_waits == only_sweeps


@pytest.mark.parametrize(
    ("text", "base"),
    [("2..7", 1), ("2..7", 0), ("N-4, 2", 1), ("N-4, 0", 0), ("5..N-5", 1), ("{1, 6}", 1)],
)
def test_holes_exist_from_the_fewest_holes_and_no_sooner(text, base):
    program = parse(text)
    fewest = fewest_holes(program, base)
    assert expand(program, range(base, fewest + base))
    with pytest.raises(InputError):
        expand(program, range(base, fewest - 1 + base))


@pytest.mark.parametrize("holes", [6, 7, 12])
def test_size_counts_what_is_played(holes):
    program = parse("(2..N by 3, wait) x3, {1..N}, N-5..4")
    played = expand(program, range(1, holes + 1))
    assert size_on(program, holes) == max(len(played), sum(map(len, played)))
