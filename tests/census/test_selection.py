"""--only, --minimal, and the boards that the summary names."""

import csv
from pathlib import Path

import networkx as nx
import pytest

from bunnyproof import Board, CensusOptions, Game, InputError, load_board, run_census, shortest
from tests.census.watching import rows_of
from tests.support import bunny
from verifier.census.families import Named
from verifier.census.journal import line_of
from verifier.census.minimal import is_minimal
from verifier.census.rows import solve_all
from verifier.census.selection import Selection
from verifier.graphs.shapes import built_in_name

ROWS = [
    {"verdict": "proved", "holes": 4, "checks": 1, "rounds": 4},
    {"verdict": "proved", "holes": 5, "checks": 2, "rounds": 6},
    {"verdict": "refuted", "holes": 6, "checks": 2, "rounds": None},
    {"verdict": "unknown", "holes": 7, "checks": 2, "rounds": 9},
    {"verdict": "unknown", "holes": None, "checks": None, "rounds": None},
]


@pytest.mark.parametrize(
    ("texts", "kept"),
    [
        (["impossible"], [2]),
        (["Refuted", "unknown"], [2, 3, 4]),
        (["checks=2"], [1]),
        (["checks=1, checks==2"], [0, 1]),
        (["rounds>4"], [1]),
        (["rounds>=4,rounds<6"], [0]),
        (["holes<=5"], [0, 1]),
        (["holes=7..5", "solved"], [1]),
    ],
)
def test_conditions(texts, kept):
    selection = Selection.read(texts, minimal=False)
    assert [at for at, row in enumerate(ROWS) if selection.keeps(row)] == kept


@pytest.mark.parametrize("text", ["", "rare", "checks", "checks=-1", "holes<2..3", "edges=2", "2"])
def test_a_condition_that_is_not_understood_is_refused(text):
    with pytest.raises(InputError, match="--only does not know"):
        Selection.read([text], minimal=False)


def test_the_rare_board_is_named_and_any_selection_resumes_from_one_file(tmp_path):
    output = tmp_path / "rows"
    command = ("census", "trees:10", "--checks", 1, "--any", "--jobs", 1, "--output", output)
    heading, spider = csv.reader(bunny(*command, "--only", "impossible", "--csv").out.splitlines())
    assert (heading[0], spider[4]) == ("index", "refuted")
    written = output.read_text()
    assert len(rows_of(written)) == 106
    assert "1 board Board spider:3,3,3 (board" in bunny(*command).prose
    assert bunny(*command, "--minimal", "--json").json["graph6"] == spider[2]
    assert output.read_text() == written


def test_the_only_minimal_tree_that_takes_two_checks_is_the_spider():
    options = CensusOptions(any_sequence=True)
    one_hole, spider = run_census("trees:1..11", options, minimal=True)
    found = nx.from_graph6_bytes(spider["graph6"].encode())
    assert (one_hole["holes"], spider["checks"]) == (1, 2)
    assert nx.is_isomorphic(found, load_board("spider:3,3,3").to_graph())


def test_rows_of_the_first_format_resume_with_a_selection(tmp_path):
    first = Path(__file__).with_name("format-1.jsonl").read_text()
    (tmp_path / "rows").write_text(first)
    result = bunny("census", "path:3..6", "--output", tmp_path / "rows", "--minimal", "-j", 1)
    assert result.code == 0 and "Selected 0 boards" in result.prose
    text = (tmp_path / "rows").read_text()
    assert text.startswith(first)
    assert [row.get("minimal") for row in rows_of(text)] == [None, None, False, False]


def fewest_checks(graph, rules):
    return shortest(Game(graph, **rules), any_sequence=True).checks if graph else 0


@pytest.mark.parametrize("rules", [{}, {"bunny": "stay"}, {"bunny": "flee"}, {"jump": 2}])
def test_minimal_boards_against_the_definition(rules):
    arcs = [[(0, 1), (1, 2), (2, 0), (0, 0), (1, 1), (2, 2)], [(0, 1), (1, 0), (1, 2), (2, 0)]]
    graphs = [*nx.graph_atlas_g()[1:19], nx.cycle_graph(6), *map(nx.DiGraph, arcs)]
    answers = []
    for graph in graphs:
        smaller = [nx.restricted_view(graph, [hole], []) for hole in graph]
        smaller += [nx.restricted_view(graph, [], [edge]) for edge in graph.edges]
        fewest = fewest_checks(graph, rules)
        answers.append(all(fewest_checks(each, rules) < fewest for each in smaller))
        assert is_minimal(Game(graph, **rules), None, 60, 2000) == answers[-1], graph.edges
    assert answers.count(True) > 1 and False in answers


def test_a_start_and_resting_places_lose_the_hole_that_is_removed():
    assert is_minimal(Game("cycle:5", start=[1]), None, 60, 2000) is False
    assert is_minimal(Game("path:2", stay_at=[1, 2]), None, 60, 2000) is True


def test_a_board_that_may_be_minimal_is_shown_as_unknown_and_keeps_its_row(tmp_path):
    (solved,) = solve_all([Named("cycle:5")], CensusOptions(), with_proofs=False)
    output = tmp_path / "rows"
    command = ("census", "cycle:5", "--time-limit", "1e-9", "--output", output, "--json", "-j", 1)
    # The row is made that of a finished search, whatever the first run has managed in its time.
    output.write_text(line_of(bunny(*command).json | solved.row))
    written = output.read_text()
    result = bunny(*command, "--minimal")
    assert (result.code, result.json["verdict"]) == (3, "unknown")
    assert "whether the board is minimal: the time limit" in result.err
    assert output.read_text() == written


def test_a_recognised_name_is_that_of_the_same_graph():
    names = set()
    for graph in nx.graph_atlas_g()[1:209]:
        if name := built_in_name(Board.from_graph(graph)):
            assert nx.is_isomorphic(graph, load_board(name).to_graph())
            names.add(name)
    assert names >= {"path:1", "cycle:6", "star:4", "spider:1,2,2", "complete:5", "complete:2,3"}
    assert built_in_name(Board.from_graph(nx.cycle_graph(3, nx.DiGraph))) is None
