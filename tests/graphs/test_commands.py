"""`bunny board`, saved games as strategies, and files of several boards in a census."""

import gzip
import json

import networkx as nx
import pytest

from tests.support import bunny
from verifier.census.families import read_family


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    with open(name, "wb") as file:  # noqa: PTH123
        file.write(content if isinstance(content, bytes) else content.encode())
    return name


def test_board_shows_what_was_read():
    file = write("b.txt", "# directed\nHall Attic\nAttic Attic\nAttic Roof")
    answer = bunny("board", file, "--json").json
    assert "says directed" in answer.pop("notes")[0]
    del answer["version"]
    assert answer == {
        "holes": ["Hall", "Attic", "Roof"],
        "moves": [[1], [1, 2], []],
        "directed": True,
        "format": "edges",
    }
    shown = bunny("board", file).prose
    for words in ("3 edges; directed", "Loops Attic", "No way out Roof", "Attic -> Attic, Roof"):
        assert words in shown


def test_a_large_board_is_shown_in_part():
    shown = bunny("board", "1000").prose
    assert "999 edges" in shown and "and 950 more holes" in shown


@pytest.mark.parametrize("command", [("search",), ("verify", "1"), ("odds", "1"), ("board",)])
def test_each_answer_counts_the_edges_and_takes_a_format(command):
    name, *strategy = command
    file = write("b.txt", "1 1 2\n2 3")
    assert "3 holes (1..3), 3 edges" in bunny(name, file, *strategy, "--format", "adjlist").prose


def saved(**changes):
    game = {"length": 4, "width": 1, "visits": 1, "poison_days": 0, "connection": "rectangular"}
    game |= {"geometry": "grid", "days": 4, "moves": [[1], [2], [2], [1]], "solved": True}
    return write("game.json", json.dumps(game | changes))


def test_a_saved_game_counts_holes_from_zero():
    file = saved()
    assert bunny("verify", file, f"@{file}").code == 0
    on_a_line = bunny("verify", 4, f"@{file}")
    assert on_a_line.code == 0
    assert "2, 3, 3, 2" in on_a_line.prose and "its hole 0 is 1 here" in on_a_line.prose


def test_a_saved_game_keeps_its_board_and_its_rules():
    assert "grid:1x4" in bunny("verify", 5, f"@{saved()}").err
    file = saved(length=3, poison_days=1, days=1, moves=[[1]])
    assert "give --checks 1 --poison 1" in bunny("verify", file, f"@{file}").err
    assert bunny("verify", file, f"@{file}", "--checks", 1, "--poison", 1).code == 0
    assert "--poison 1" in bunny("search", file).prose
    file = saved(visits=2, days=2, moves=[[1, 2], [1, 2]])
    assert "2 checks a round" in bunny("verify", file, f"@{file}").prose
    assert "give --checks 2" in bunny("verify", file, f"@{file}", "--checks", 1).err
    assert "no moves" in bunny("verify", 4, f"@{saved(moves=None, solved=False)}").err


def graph6_of(family):
    return [member.graph6 for member in read_family(family).members]


LINES = [nx.to_graph6_bytes(nx.path_graph(n), header=False).decode().strip() for n in (3, 4)]


@pytest.mark.parametrize(
    "content",
    [
        "3 2\n0 1\n1 2\n\n4 3\n0 1\n1 2\n2 3\n\n0 0",
        "2\n3 2\n1 2\n2 3\n4 3\n1 2\n2 3\n3 4",
        "2\n3\n1 2\n2 3\n4\n1 2\n2 3\n3 4",
        "1: 2\n2: 1 3\n3: 2\n\n1: 2\n2: 1 3\n3: 2 4\n4: 3",
        "3\n0 1 0\n1 0 1\n0 1 0\n4\n0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0",
        "graph { a -- b -- c }\ngraph { a -- b -- c -- d }",
        gzip.compress("\n".join(LINES).encode(), mtime=0),
    ],
)
def test_a_census_takes_the_files_that_a_board_refuses(content):
    file = write("boards.txt", content)
    assert "census" in bunny("search", file).err
    assert graph6_of(file) == LINES


def test_a_census_takes_one_case_and_no_edge_list():
    assert graph6_of(write("one.txt", "3 2\n1 2\n2 3")) == LINES[:1]
    assert "bunny search" in bunny("census", write("edges.txt", "1 2\n2 3\n3 4")).err


def test_incremental_sparse6_as_nauty_writes_it():
    incremental = graph6_of(write("i.s6", ">>sparse6<<:CwI\n;ov\n;y\n;pv\n;y\n;f\n"))
    assert incremental[0] == ":CwI"
    for line, whole in zip(
        incremental[1:], (":Co`", ":Co`V", ":CoKN", ":CoKI", ":CcKI"), strict=True
    ):
        graphs = nx.from_graph6_bytes(line.encode()), nx.from_sparse6_bytes(whole.encode())
        assert nx.utils.graphs_equal(*graphs)


def test_directed_boards_have_digraph6_in_their_rows():
    file = write("rings.dot", "digraph { a -> b -> c -> d -> a }")
    for family in (file, write("ring.d6", "&CO`_"), "g6:&CO`_"):
        row = bunny("census", family, "--json", "--jobs", 1).json
        assert (row["graph6"], row["checks"], row["rounds"]) == ("&CO`_", 1, 4)


def test_rows_that_hold_an_incremental_line_as_written_still_resume():
    command = ("census", write("i.s6", ":CwI\n;ov\n"), "--jobs", 1, "--output", "rows", "--json")
    first, second = map(json.loads, bunny(*command).out.splitlines())
    write("rows", "".join(json.dumps(row) + "\n" for row in (first, second | {"graph6": ";ov"})))
    assert json.loads(bunny(*command).out.splitlines()[1])["graph6"] == ";ov"


@pytest.mark.parametrize(
    ("family", "names"),
    [
        ("cycle:3..4*2", ["cycle:3*path:2", "cycle:4*path:2"]),
        ("g6:D{{*1..2", ["g6:D{{*path:1", "g6:D{{*path:2"]),
        ("grid:2..3*4", ["grid:2x4", "grid:3x4"]),
        ("complete:2,2..3", ["complete:2,2", "complete:2,3"]),
        ("hex-triangle:2..3", ["hex-triangle:2", "hex-triangle:3"]),
        ("heawood", ["heawood"]),
    ],
)
def test_families_of_named_boards(family, names):
    members = list(read_family(family).members)
    assert [member.name for member in members] == names
    assert all(member.board(1).name == member.name for member in members)


def test_a_census_does_not_take_the_edges_of_a_star_for_cases_with_no_edges():
    assert "bunny search" in bunny("census", write("star.txt", "1 0\n2 0\n3 0")).err


def test_a_census_keeps_the_whole_message_of_an_error():
    answer = bunny("census", "path:3", "--start", "1 $", "--json", "--jobs", 1)
    assert answer.json["reason"].endswith("^")
    assert answer.json["reason"] in answer.err


def test_a_census_says_how_to_get_what_was_probably_meant():
    assert "geng -c" in bunny("census", "connected:5").err
    assert "cat FOLDER" in bunny("census", ".").err
    assert "--csv" in bunny("census", "path:2", "--output", "rows.csv", "--jobs", 1).err


def test_a_listing_by_showg_is_refused_with_a_format_that_is_read(tmp_path):
    listing = tmp_path / "listing.txt"
    listing.write_text("\nGraph 1, order 2.\n  0 : 1;\n  1 : 0;\n")
    refusal = bunny("board", listing)
    assert refusal.code == 2 and "showg" in refusal.err and "graph6" in refusal.err
