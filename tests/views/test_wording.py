"""How answers write sets of holes and counts."""

import pytest

from tests.support import bunny


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["verify", 100, "2..99"], "escape: 1, 3, ..., 99"),
        (["verify", 8, "2..7"], "escape: 1, 3, 5, 7"),
        (["verify", 100, "2..99", "--start", "2..100 by 2"], "it starts in 2, 4, ..., 100"),
        (["verify", "3..12", "2..N-1, 2..N-1"], "N = 4, 6, ..., 12"),
    ],
)
def test_a_set_of_evenly_spaced_holes_is_written_with_dots(arguments, phrase):
    assert phrase in bunny(*arguments).prose


def test_a_sequence_keeps_its_notation():
    assert "Read as 1..99 by 2" in bunny("verify", 100, "1, 3, ..., 99").prose


def test_one_round_is_singular():
    assert "has not won after 1 round," in bunny("verify", 9, "ucb", "--horizon", 1).prose
    assert "this counts 1 round," in bunny("verify", 5, "1: 2 3").err


def test_a_hunt_of_one_round_is_not_said_to_be_longer_than_needed():
    assert "Rounds 1 Sequence" in bunny("hunters", 3, "--within", 1).prose
