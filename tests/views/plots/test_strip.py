"""Pictures in the board's own shape."""

from io import BytesIO

import networkx as nx
import numpy as np
import pytest
from defusedxml.ElementTree import fromstring
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

from bunnyproof import Game, InputError, hunt_animation, shortest, strip_plot, verify
from tests.rules.combinations import COMBINATIONS, name_of, random_games, random_sequence
from tests.support import bunny
from verifier.views.plots import strip
from verifier.views.plots.figure import FILLS
from verifier.views.plots.frames import frame_numbers, frames_of
from verifier.views.plots.scene import scene_of


def panels(verdict):
    figure = Figure(layout="constrained")
    strip.draw_strip(figure, scene_of(verdict))
    return figure.axes


def words_in(verdict):
    return " ".join(" ".join(fromstring(strip_plot(verdict, "strip.svg")).itertext()).split())


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_the_frames_agree_with_brute_force(combination):
    for by_rules, chance in random_games(combination, 4, most_holes=6):
        sequence = random_sequence(by_rules, 2, chance)
        if not by_rules.can_play(2, sequence.rounds, sequence.repeat_from):
            continue
        scene = scene_of(verify(by_rules.game(2), sequence))
        named, rounds = scene.game.board.named, sequence.first(scene.rounds).rounds
        states = by_rules.start
        for at, frame in enumerate(frames_of(scene, frame_numbers(scene, 1000))):
            holes = set(map(by_rules.hole, states)) - {None}
            assert set(named(np.flatnonzero(frame.reachable))) == holes
            if at < len(rounds) or scene.escapes:
                assert frame.bunny is None or named([frame.bunny])[0] in holes
            if at < len(rounds):
                assert named(frame.checks) == rounds[at]
                assert set(named(frame.poisoned)) == by_rules.poisoned(rounds[at], rounds[:at])
                states = by_rules.step(states, rounds[at], rounds[:at])


def test_a_kings_step_is_drawn_as_a_step():
    verdict = verify(Game("king:3x3", start=[1]), "{2, 4}, {2, 4}")
    assert verdict.walk == (1, 5)
    first, _, _ = panels(verdict)
    holes, _, checks, _ = first.collections[-4:]
    assert holes.get_offsets().tolist() == [[x, y] for y in range(3) for x in range(3)]
    assert checks.get_offsets().tolist() == [[1, 0], [0, 1]]
    (hop,) = first.patches
    assert hop.get_path().get_extents().size == pytest.approx([1, 1], abs=0.15)


def test_the_strip_colours_by_parity_and_ends_with_a_clear_board():
    drawn = panels(verify(Game(5), "sweep"))
    fills = [axes.collections[2].get_facecolor() for axes in drawn]
    rows = ["".join(str(FILLS.index(to_hex(fill))) for fill in row) for row in fills]
    assert rows == ["12121", "01212", "10121", "01010", "10100", "01000", "00000"]
    assert [axes.get_title() for axes in drawn[-2:]] == ["Round 6", "After round 6"]


def test_the_strip_says_what_it_leaves_out_and_keeps_names_as_text():
    assert "of 46 rounds are drawn" in words_in(verify(Game(25), "sweep"))
    assert "hops of rounds 1 to 2 for ever" in words_in(verify(Game(4), "repeat(4)"))
    assert "The start" in words_in(shortest(Game("cycle:4", 1)))
    names = [r"$\frac{$", "</svg>&", "Guest bedroom 1", "Guest bedroom 2"]
    assert " ".join(names) in words_in(verify(Game(nx.DiGraph(nx.path_graph(names))), names[:1]))


def test_a_dead_end_that_catches_is_marked():
    verdict = verify(Game(nx.DiGraph([(1, 2)]), dead_end="caught"), "wait, wait")
    assert "dead end: catches the bunny" in words_in(verdict)
    *_, last = panels(verdict)
    (square,) = last.patches
    assert square.get_center().tolist() == pytest.approx([1, 0])


def test_the_animation_shows_each_round_once_and_repeats():
    gif = Image.open(BytesIO(hunt_animation(verify(Game(5), "sweep"), "hunt.GIF")))
    assert (gif.format, gif.info["loop"]) == ("GIF", 0)
    orange = []
    for frame in ImageSequence.Iterator(gif):
        pixels = np.array(frame.convert("RGB"), int)
        orange.append(int((np.abs(pixels - (0xF7, 0xC8, 0x73)).sum(axis=2) < 30).sum()))
    # What is orange in the last frame is the key. Before that, so many holes are orange.
    one_hole = (orange[0] - orange[-1]) / 2
    assert [round((count - orange[-1]) / one_hole) for count in orange] == [2, 2, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("command", [["verify", 3, "2, 2"], ["search", 3], ["hunters", 3]])
def test_each_command_writes_both_files(command, tmp_path):
    files = [tmp_path / "hunt.pdf", tmp_path / "hunt.gif"]
    assert bunny(*command, "--strip", files[0], "--animation", files[1]).code == 0
    assert [file.read_bytes()[:4] for file in files] == [b"%PDF", b"GIF8"]


def test_what_cannot_be_drawn_is_refused_before_any_work(tmp_path):
    for options, cause in [
        ([5, "--animation", tmp_path / "hunt.mp4"], "must end in .gif"),
        ([5, "--strip", tmp_path / "hunt.gif"], "must end in .svg, .png or .pdf"),
        ([2501, "--strip", tmp_path / "hunt.png"], "up to 2,500 holes"),
        ([5, "--strip", tmp_path / "a.png", "--plot", tmp_path / "a.png"], "two options name it"),
    ]:
        outcome = bunny("search", *options)
        assert (outcome.code, outcome.out, cause in outcome.err) == (2, "", True)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InputError, match="up to 2,500 holes"):
        hunt_animation(verify(Game(2501), "1"), "hunt.gif")
