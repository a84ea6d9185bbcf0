import json

import networkx as nx
import pytest

from bunnyproof import Board, InputError, load_board

LINE = Board.from_graph(nx.path_graph([1, 2, 3, 4]))
ROOMS = Board.from_graph(nx.path_graph(["Salle à manger", "Hall", "New room", "Attic"]))


@pytest.mark.parametrize(
    "content",
    [
        "1 2\n2 3\n3 4",
        "3 4\n1 2\n3 2\n2 1\n",
        "1\t2\r\n2\t3\r\n3\t4\r\n",
        "1;2\r2;3\r3;4",
        "1 | 2\n2 | 3\n3 | 4",
        "1 -- 2\n2 -- 3\n3 -- 4",
        "1-2\n2-3\n3-4",
        '"1","2"\n"2","3"\n"3","4"',
        "1.0,2.0\n2,3.0\n3,4",
        "# a line\n1 2  # first\n\n% more\n2 3\n \n3 4",
        "1,2,,\n,,,\n2,3,,\n3,4,,",
        "from,to\n1,2\n2,3\n3,4",
        "left right\n1 2\n2 3\n3 4",
        "Node 1;Node 2;Weight\n1;2;0,5\n2;3;1,5\n3;4;2",
        "1 2 {}\n2 3 {'weight': 3}\n3 4 {}",
        "My little line of holes\n1 2\n2 3\n3 4",
        "Burrow, 2026\n\nsource,target\n1,2\n2,3\n3,4",
        "id,weight,source,target\n7,1,1,2\n8,1,2,3\n9,1,3,4",
        ",a,b\n0,1,2\n1,2,3\n2,3,4",
        "1.000e+00 2.000e+00\n2.000e+00 3.000e+00\n3.000e+00 4.000e+00",
        "```csv\n1,2\n2,3\n3,4\n```",
        "#,from,to\n0,1,2\n1,3,2\n2,3,4",
        "index,u,v\n0,1,2\n1,3,2\n2,3,4",
        "weight,u,v\n5,1,2\n5,3,2\n5,3,4",
        "1,2\n2,3\n#3,1\n3,4",
        "sep=;\n1;2\n2;3\n3;4",
        "from,to\n1,2\n2,3\n3,4".encode("utf-8-sig"),
        "from\tto\r\n1\t2\r\n2\t3\r\n3\t4".encode("utf-16"),
        "1 2\n2 3\n3 4".encode("utf-16-be"),
    ],
)
def test_edge_lists_as_people_save_them(load, content):
    assert load(content) == LINE


ROOM_ROWS = "Salle à manger,Hall\nHall,New room\nNew room,Attic\n"


@pytest.mark.parametrize(
    "content",
    [
        ROOM_ROWS,
        ROOM_ROWS.encode("cp1252"),
        ROOM_ROWS.replace("à", "a\u0300"),
        ROOM_ROWS.replace(",", "\t"),
        "Source,Target\n" + ROOM_ROWS,
        "My house\nfrom,to\n" + ROOM_ROWS,
        "My house\n\n" + ROOM_ROWS,
        "Raum,Nachbar,Meter\n" + ROOM_ROWS.replace("\n", ",3\n"),
        '"Salle à manger" Hall\nHall "New room"\n"New room" Attic',
    ],
)
def test_named_holes(load, content):
    assert load(content) == ROOMS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no edges"),
        ("from,to\n", "no edge below"),
        ("Raum,Nachbar\n" + ROOM_ROWS, "--header"),
        ("start,end\nend,x\nx,y", "--no-header"),
        ("The Hall and beyond\n" + ROOM_ROWS, "title"),
        ("New York Boston\nBoston New Haven", "quotes"),
        ("1 2\n2 3 x\n", "line 2"),
        ("1,2\n,3\n", "empty cell"),
        ("1 2 3\n2 4\n3 4\n", "neighbours"),
        ("node,neighbor1,neighbor2\n1,2,3\n2,1,3\n3,1,2", "neighbours"),
        ("i,j\na,b\nb,c", "--header"),
        ("a -> b\nb -> c", "--directed"),
        ("7 1\n07 2", "one hole or two"),
        ("07 1\n7 2", "one hole or two"),
        ("from,to,length\n-,-,m\n1,2,3", "not the name"),
        ("1,2\n#REF!,3\n3,4", "a comment or a row"),
        ('a,"b\nb,c', "quotation"),
        (b"PK\3\4\0\0\xff", "not a text file"),
        (b"from,to\nHall,Roof\0\nHall,Attic\n", "not a text file"),
    ],
)
def test_real_ambiguity_is_named(load, content, words):
    with pytest.raises(InputError) as refusal:
        load(content)
    assert words in str(refusal.value) and "board.txt" in str(refusal.value)


def test_the_header_is_reported_and_can_be_overridden(load):
    assert "header" in load("from,to\n1,2").notes[0]
    assert load("from,to\n1,2", header=False, format="edges").holes == ("from", "to", 1, 2)
    assert load("8,9\n1,2", header=True).holes == (1, 2)
    assert load("Raum,Nachbar\n" + ROOM_ROWS, header=True) == ROOMS


def test_arcs_loops_and_lone_holes(load):
    assert load("target,source\n2,1\n2,2\n3,3", directed=True).arcs == ((1,), (1,), (2,))
    assert load("from to\n1 2\n3\n").arcs == ((1,), (0,), ())
    assert load("a -> b", directed=True).arcs == ((1,), ())


WRITERS = {
    "graphml": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "gml": lambda graph: "\n".join(nx.generate_gml(graph)),
    "json": lambda graph: json.dumps(nx.node_link_data(graph, edges="links")),
}


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_structured_formats_by_suffix_and_by_content(load, suffix, kind, encoding):
    graph = kind([("é é", 2), (2, 3), (2, 3), (3, 3)])
    graph.add_node("alone")
    for name in (f"board.{suffix}", "board"):
        assert load(WRITERS[suffix](graph).encode(encoding), name) == Board.from_graph(graph)


@pytest.mark.parametrize("write", [nx.to_graph6_bytes, nx.to_sparse6_bytes])
@pytest.mark.parametrize("size", [10, 70])
def test_graph6(load, write, size):
    graph = nx.cycle_graph(size)
    assert load(write(graph), "board.g6") == Board.from_graph(graph)


LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 12))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (
            "b.graphml",
            f'<!DOCTYPE g [<!ENTITY a0 "x">{LAUGHS}]><graphml>&a11;</graphml>',
            "entities",
        ),
        ("b.graphml", "<graphml><graph>", "not valid as GraphML"),
        ("b.graphml", '<graphml><graph><edge source="a" target="b"/></graph></graphml>', "nodes"),
        ("b.gml", "graph [ node [ id ", "not valid as GML"),
        ("b.json", '{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]}', "only those"),
        ("b.json", '{"nodes": [{"id": 1}, {"id": "1"}], "links": []}', "same name"),
        ("b.json", '{"nodes": [], "links": []}', "no holes"),
        ("b.json", '{"edges": [], "nodes": ' + "[" * 100_000, "nests"),
        ("b.g6", "Bw\nBw", "census"),
        ("b.g6", "Bww", "not valid as graph6"),
        ("b.g6", ":~~~~~~~~", "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_damaged_files(load, name, content, words):
    with pytest.raises(InputError, match=words):
        load(content, name)


def test_a_long_path_is_shortened_but_keeps_the_name_of_the_file(tmp_path):
    board = tmp_path / ("folder" * 30) / "board.csv"
    board.parent.mkdir()
    board.write_text('a,"b\nb,c')
    with pytest.raises(InputError, match=r"\.\.\.\w+/board\.csv: line 1"):
        load_board(str(board))
