import os
import subprocess
import sys
from itertools import compress, repeat
from math import isnan

import networkx as nx
import pytest
from defusedxml.ElementTree import fromstring
from matplotlib.figure import Figure

from bunnyproof import Game, InputError, load_board, verify
from strategies.sequence import unroll
from tests.rules.combinations import COMBINATIONS, name_of, random_games, random_sequence
from tests.support import BUNNY, ROOT
from verifier.model.verdict import Impossible, InternalError, Solved, Unfinished
from verifier.views.plots import hunt, hunt_plot, require_plot_support
from verifier.views.plots.scene import scene_of


def verdict_on(board, strategy):
    return verify(Game(load_board(board)), strategy)


def drawn(verdict):
    figure = Figure(layout="constrained")
    hunt.draw(figure, scene_of(verdict))
    return figure.axes[0]


def words_in(verdict):
    return " ".join(" ".join(fromstring(hunt_plot(verdict, "plot.svg")).itertext()).split())


def test_the_diagram_holds_the_parities_the_checks_and_the_walk():
    verdict = verdict_on(5, "sweep")
    axes = drawn(verdict)
    rows = ["".join(map(str, row)) for row in axes.images[0].get_array()]
    assert rows == ["12121", "01212", "10121", "01010", "10100", "01000"]
    checks, walk = (line.get_xydata().tolist() for line in axes.lines[:2])
    assert checks == [[1, 1], [2, 2], [3, 3], [3, 4], [2, 5], [1, 6]]
    assert walk == [[hole - 1, number] for number, hole in enumerate(verdict.walk, 1)]


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_the_diagram_agrees_with_brute_force_under_every_rule(combination):
    for by_rules, chance in random_games(combination, 5, most_holes=6):
        sequence = random_sequence(by_rules, 2, chance)
        if by_rules.can_play(2, sequence.rounds, sequence.repeat_from):
            break
    verdict = verify(by_rules.game(2), sequence)
    axes = drawn(verdict)
    across = [int(label.get_text()) for label in axes.get_xticklabels()]
    image = axes.images[0].get_array()
    rounds, states = (*sequence.first(len(image)).rounds, ()), by_rules.start
    for at, row in enumerate(image):
        assert set(compress(across, row)) == set(map(by_rules.hole, states)) - {None}
        states = by_rules.step(states, rounds[at], rounds[:at])
    walk = next(line for line in axes.lines if line.get_zorder() == 3)
    points = {(int(y), across[int(x)]) for x, y in walk.get_xydata() if not isnan(x)}
    shown = scene_of(verdict).walk
    assert shown.holes[: len(verdict.walk)] == verdict.walk
    holes = map(by_rules.hole, unroll(shown.holes, shown.loop_start))
    rows = range(1, int(axes.get_ylim()[0]) + 1)
    assert points == {pair for pair in zip(rows, holes, strict=False) if pair[1] is not None}


def test_poison_is_marked_and_the_landing_in_it_has_a_row():
    axes = drawn(verify(Game(load_board(3), start=[1], poison=2), "3, wait"))
    _, poison, walk = (line.get_xydata().tolist() for line in axes.lines[:3])
    assert poison == [[2, 2], [2, 3]]
    assert walk == [[0, 1], [1, 2], [0, 3]]
    assert [int(cell > 0) for cell in axes.images[0].get_array()[-1]] == [1, 0, 0]
    assert axes.yaxis.get_major_formatter()(3, 0) == "end"


def test_a_dead_end_that_catches_has_a_line():
    verdict = verify(Game(nx.DiGraph([(1, 2), (2, 3)]), dead_end="caught"), "1, wait, wait")
    assert "dead end: catches the bunny" in words_in(verdict)
    (line,) = drawn(verdict).collections[-1].get_segments()
    assert line[:, 0].tolist() == [2, 2]


def test_a_large_hunt_is_gathered_into_bounded_cells_that_keep_its_shape():
    axes = drawn(verdict_on(3000, "sweep"))
    image = axes.images[0].get_array()
    assert image.shape == (300, 500)
    # Both parities ahead of the first sweep, one behind it, and none behind the second.
    assert (image[75, 400], image[75, 100], image[225, 100], image[225, 400]) == (3, 1, 1, 0)
    assert max(len(line.get_xdata()) for line in axes.lines) < 700
    assert "2 of every 20 rounds" in axes.figure.legends[0].get_title().get_text()


def test_a_line_from_a_file_is_drawn_in_its_own_order():
    axes = drawn(verify(Game(nx.path_graph([2, 4, 1, 3])), [4, 1]))
    assert [label.get_text() for label in axes.get_xticklabels()] == ["2", "4", "1", "3"]
    assert axes.lines[0].get_xdata().tolist() == [1, 2]


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")]
)
def test_the_name_picks_the_format_and_the_bytes_are_repeatable(name, start):
    verdict = verdict_on(4, "sweep")
    first = hunt_plot(verdict, name)
    assert first.startswith(start)
    assert hunt_plot(verdict, name) == first


def test_every_verdict_is_put_in_words():
    proof = verdict_on(5, "sweep")
    game, sequence = proof.game, proof.sequence
    for verdict, words in [
        (verdict_on(4, "1, repeat(2, 3)"), "the checks of rounds 2 to 3 repeat"),
        (verify(game, repeat(1), horizon=9), "Unknown: the strategy has not won after 9 rounds"),
        (Solved(game, sequence, 6, True, {}), "the bunny caught last"),
        (Solved(game, sequence, 4, True, {}), "No sequence takes fewer than 4"),
        (Unfinished("time ran out", game, None, 4, True, {}), "Unknown: time ran out"),
        (Impossible(Game(nx.cycle_graph(4), 1), {}), "There is no sequence to draw."),
    ]:
        assert words in words_in(verdict)


def test_a_false_solution_is_never_drawn():
    loser = verdict_on(5, "1, 2")
    with pytest.raises(InternalError):
        hunt_plot(Solved(loser.game, loser.sequence, 2, True, {}), "plot.svg")


@pytest.mark.filterwarnings("error")
def test_names_stay_text():
    names = ["$x$", r"$\frac{$", "</svg>&", "東京", "a\x1b"]
    words = words_in(verify(Game(nx.path_graph(names)), ["$x$"]))
    assert r"$x$ $\frac{$ </svg>& 東京 a\x1b" in words


def test_an_unknown_format_and_a_missing_library_are_bad_input(monkeypatch):
    with pytest.raises(InputError, match=r"must end in \.svg, \.png or \.pdf"):
        require_plot_support("plot.jpg")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match=r'pip install "\.\[plot\]"'):
        require_plot_support("plot.svg")


def test_the_key_has_the_letters_of_the_explanation():
    assert "group A, started in 2, 4, ..., 16" in words_in(verdict_on(16, "sweep"))
    assert "group A, started in 1, 3, ..., 15" in words_in(verdict_on(16, "1, 2..15, 15..2"))
    assert "group" not in words_in(verify(Game(16, start=[2]), "sweep"))


def test_names_gain_no_backslashes():
    words = words_in(verify(Game(nx.path_graph(['a"b', "c\\d"])), ['a"b']))
    assert 'started in "a"b"' in words and 'started in "c\\d"' in words
    assert '("a"b", "c\\d")' in words


def plot_in(folder, **settings):
    command = [*BUNNY, "verify", "5", "sweep", "--plot", "plot.svg"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | settings
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_users_settings_of_matplotlib_are_no_internal_error(tmp_path):
    assert plot_in(tmp_path, MPLBACKEND="nosuch").returncode == 0
    assert (tmp_path / "plot.svg").read_bytes() == hunt_plot(verdict_on(5, "sweep"), "plot.svg")
    (tmp_path / "matplotlibrc").write_bytes(b"\xff\xfe")
    refused = plot_in(tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "matplotlib cannot be loaded" in refused.stderr


def test_the_users_own_plots_keep_their_backend():
    script = (
        "import os, verifier.views.plots as plots; plots.require_plot_support('a.svg');"
        "import matplotlib; print(matplotlib.get_backend(), os.environ['MPLBACKEND'])"
    )
    environment = os.environ | {"MPLBACKEND": "pdf"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == "pdf pdf\n"


def test_heavy_libraries_load_only_when_needed():
    script = (
        "import sys, verifier.views.page, verifier.views.plots as plots;"
        "plots.can_plot();"
        "print({'matplotlib', 'networkx', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
