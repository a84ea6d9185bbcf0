"""Families with letters, tables by size, and networkx graphs as a family."""

import re

import networkx as nx
import pytest
from markdown_it import MarkdownIt

from bunnyproof import Board, Captures, Game, InputError, load_board, run_census, verify
from tests.support import bunny
from verifier.census.families import read_family
from verifier.views.census.markup import Table, as_latex, as_markdown
from verifier.views.census.tables import Question, tabulation_for


@pytest.mark.parametrize(
    ("family", "names"),
    [
        ("grid:NxN,N=2..3", ["grid:2x2", "grid:3x3"]),
        ("grid:nxn n=3..2", ["grid:3x3", "grid:2x2"]),
        ("spider:N,N+1,2N-1 for N in 1..2", ["spider:1,2,1", "spider:2,3,3"]),
        ("grid:MxN, M=2..3, N=4", ["grid:2x4", "grid:3x4"]),
        ("cycle:K*path:1..2,K=3", ["cycle:3*path:1", "cycle:3*path:2"]),
    ],
)
def test_sizes_that_grow_together(family, names):
    found = read_family(family)
    assert [member.name for member in found.members] == names and found.size == len(names)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grid:NxN"], "has no range"),
        (["grid:3x3,N=1..2"], "no size of the board is N"),
        (["grid:NxN,N=1..2,N=3"], "two ranges"),
        (["grid:NxN-1,N=1..2"], "size of 0"),
        (["grid:NxN,N=1..999999999999"], "the limit"),
        (["trees:N,N=3"], "takes no letter"),
        (["3", "--table", "--csv"], "only one of"),
        (["3", "--latex", "--markdown"], "only one of"),
        (["3", "--value", "rounds"], "goes with --table"),
    ],
)
def test_refusals(arguments, words):
    result = bunny("census", *arguments)
    assert (result.code, result.out) == (2, "") and words in result.err


def test_two_ranges_make_a_matrix():
    result = bunny("census", "grid:1..2x3..4", "--checks", 1, "--markdown", "--jobs", 1)
    caption, _, _, _, *rows = result.out.splitlines()
    assert "The fewest rounds" in caption and "1 check a round" in caption
    assert rows == ["| 1 | 2 | 4 |", "| 2 | impossible | impossible |"]


def test_counts_by_holes_of_the_selected_boards():
    result = bunny("census", "graphs:2..4", "--latex", "--only", "checks>1", "--jobs", 1)
    rows = [line for line in result.out.splitlines() if "&" in line]
    assert rows[0] == r"Holes & 2 checks & 3 checks & Total \\"
    assert rows[1:] == [r"2 & 0 & 0 & 0 \\", r"3 & 1 & 0 & 1 \\", r"4 & 4 & 1 & 5 \\"]


def test_a_table_claims_no_more_than_is_proved():
    listing = tabulation_for([], Question("family", None, True, ["bunny: stay"]), None)
    row = {"board": "b", "holes": 9, "verdict": "unknown", "checks": 2, "lower_bound": 3}
    listing.add(row | {"rounds": None, "sequence": None}, True)
    listing.add(row | {"rounds": 5, "sequence": [[1]] * 5}, True)
    caption, _, rows = listing.table()
    assert rows == [["b", "9", "unknown", "unknown"], ["b", "9", "2", "3 to 5"]]
    assert "first sequence found" in caption and "bunny: stay" in caption


TEXT = r"g6:a|b\`*_x_*[l](u)<b>&amp;~~s~~^^M$x$%#{}\input"


def test_text_stays_text_in_markdown():
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(as_markdown(Table(f"In {TEXT}\n", ["a", "b"], [[TEXT, "1"]])))
    pieces = [piece for token in tokens for piece in token.children or []]
    assert {piece.type for piece in pieces} == {"text"}
    assert [piece.content for piece in pieces] == [f"In {TEXT}\\n", "a", "b", TEXT, "1"]


def test_text_stays_text_in_latex():
    line = as_latex(Table("", ["a"], [[TEXT + "\n"]])).splitlines()[-4].removesuffix(r" \\")
    unescaped = re.sub(r"\\text[a-z]+\{\}|\\[#$%&_{}]|\{[][*]\}", "", line)
    assert unescaped == "g6:abxl(u)bamp;sMxinputn"


def test_graphs_keep_their_nodes_and_resume(tmp_path):
    rooms = nx.Graph([("hall", "den"), ("den", "loft")], name="house")
    graphs = [rooms, nx.grid_2d_graph(2, 2), nx.null_graph(), load_board(4)]
    house, grid, nothing, line = run_census(iter(graphs), jobs=1, output=tmp_path / "rows")
    assert (house["board"], house["sequence"]) == ("house", (("den",), ("den",)))
    assert isinstance(verify(Game(graphs[1]), list(map(set, grid["sequence"]))), Captures)
    assert (nothing["error"], line["rounds"]) == ("input", 4)
    resumed = run_census(graphs, output=tmp_path / "rows", only="checks=2")
    assert [row["index"] for row in resumed] == [2]
    with pytest.raises(InputError, match="not about board 1"):
        list(run_census(nx.relabel_nodes(rooms, {"den": "attic"}), output=tmp_path / "rows"))


@pytest.mark.parametrize(
    ("graphs", "words"),
    [(["path:3"], "item 1"), ([], "no boards"), ([nx.Graph([(0.5, "0.5")])], "read the same")],
)
def test_what_is_no_family_of_graphs(graphs, words):
    with pytest.raises(InputError, match=words):
        list(run_census(graphs))


@pytest.mark.parametrize(
    "graph",
    [nx.grid_2d_graph(2, 3), nx.DiGraph([("a", "b"), ("b", "b")]), nx.empty_graph(2)],
)
def test_a_board_converts_back_to_its_graph(graph):
    back = Board.from_graph(graph).to_graph()
    assert type(back) is type(graph) and back.adj == graph.adj
