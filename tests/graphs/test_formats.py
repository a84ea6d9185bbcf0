"""Each format, in the forms that its definition allows and in those that people give it."""

import gzip
import json

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import Board, InputError, load_board
from verifier.graphs.readers import graph6


def described(board):
    """Such as "1-2 2>3 4": each two-way edge, each arc, and each hole with neither."""
    holes, arcs, words = board.holes, board.arcs, set()
    for a, targets in enumerate(arcs):
        if not board.neighbours[a]:
            words.add(str(holes[a]))
        for b in targets:
            if a not in arcs[b]:
                words.add(f"{holes[a]}>{holes[b]}")
            else:
                words.add("-".join(sorted((str(holes[a]), str(holes[b])))))
    return " ".join(sorted(words))


def graphml(body, default="undirected", keys=""):
    nodes = "".join(f'<node id="{node}"/>' for node in "abc" if f'id="{node}"' not in body)
    return f'<graphml>{keys}<graph edgedefault="{default}">{nodes}{body}</graph></graphml>'


def gexf(nodes, edges, graph="", keys=""):
    body = f"{keys}<nodes>{nodes}</nodes><edges>{edges}</edges>"
    return f'<gexf xmlns="http://gexf.net/1.3" xmlns:viz="v"><graph {graph}>{body}</graph></gexf>'


def saved_game(**changes):
    game = {"length": 3, "width": 1, "visits": 1, "poison_days": 0, "geometry": "grid"}
    return json.dumps(game | {"connection": "rectangular"} | changes)


AB, BC = '<edge source="a" target="b"/>', '<edge source="b" target="c"/>'
NODES = '<node id="a"/><node id="b"/><node id="c"><viz:color r="1"/></node>'
MATRIX = "%%MatrixMarket matrix "
READ = {
    "graph6": [
        ("&CO`_", "0>1 1>2 2>3 3>0"),
        (">>digraph6<<&DI?AO?", "0>2 0>4 3>1 3>4"),
        (":Fa@x^", "0-1 0-2 1-2 3 4 5-6"),
        ("# one hole\n@\n", "0"),
    ],
    "graphml": [
        (graphml('<edge source="a" target="b" directed="1"/>' + BC), "a>b b-c"),
        (graphml('<edge source="a" target="b" directed="false"/>' + BC, "directed"), "a-b b>c"),
        (graphml(f'<node id="a"><graph edgedefault="directed">{BC}</graph></node>{AB}'), "a-b b>c"),
        (graphml(AB).replace("<graphml", '<graphml xmlns="http://x/xmlns/graphml"'), "a-b c"),
        (graphml(AB, keys='<key id="w"/><key id="k" attr.type="boolean"/>'), "a-b c"),
        (graphml(f'<node id="a"><data key="k"> 1 <node id="x"/></data></node>{AB}'), "a-b c"),
        ('<!DOCTYPE graphml SYSTEM "graphml.dtd"><!-- x -->' + graphml(AB), "a-b c"),
    ],
    "gexf": [
        (gexf(NODES, AB + BC), "a-b b-c"),
        (
            gexf(NODES, AB + BC.replace("/", ' type="mutual"/'), 'defaultedgetype="directed"'),
            "a>b b-c",
        ),
        (gexf('<node id="a" label="X"/><node id="b" label="Y"/>', AB), "X-Y"),
        (gexf('<node id="a" label="X"/><node id="b" label="X"/>', AB), "a-b"),
        (gexf('<node id="a"><nodes><node id="b"/></nodes></node>', AB), "a-b"),
    ],
    "gml": [
        ("graph [ node [ id 1 depth -Inf ] node [ id 2 ] edge [ source 1 target 2 ] ]", "1-2"),
        ('Creator "x" graph [ edge [ source 1 target 1 ] node [ id 1 label "&#233;]" ] ]', "é]-é]"),
        ("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] directed 1 ]", "1>2"),
        ("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 directed 1 ] ]", "1>2"),
    ],
    "node-link": [
        ('{"nodes": [{"name": "x"}, {}], "links": [{"source": 0, "target": 1}]}', "0-1"),
    ],
    "dot": [
        ("graph{\na--b\nb--c\n}", "a-b b-c"),
        ("/* a */ strict DiGraph G { rankdir=LR; a -> b -> c [color=red] // d -> e\n}", "a>b b>c"),
        ("graph { a -- {b c}; {d e} -- f }", "a-b a-c d-f e-f"),
        ("graph { subgraph s { a } subgraph s { b } -- c }", "a-c b-c"),
        ("graph { a, b -- c:north:w; node [shape=box]; lone }", "a-c b-c lone"),
        (
            'graph { "x" + "y" -- <<b>z</b>>; "node" -- "q\\"" [label="a -- b"] }',
            '<b>z</b>-xy node-q"',
        ),
        (
            "digraph { a -> b [dir=both]; c -> d [dir=back]; {edge [dir=none] e -> f} g -> h }",
            "a-b d>c e-f g>h",
        ),
    ],
    "dimacs": [
        ("c a line\np edge 4 2\nn 1 7\ne 1 2\ne 2 3", "1-2 2-3 4"),
        ("p edge 2 1\ne 1 2\ne 2 1", "1-2"),
        ("p sp 3 2\na 1 2 7\na 2 3 9", "1>2 2>3"),
        ("p tw 3 2\n1 2\nc a remark\n2 3", "1-2 2-3"),
        ("p ocr 1 2 2\n1 2\n1 3", "1-2 1-3"),
    ],
    "matrix-market": [
        (MATRIX + "coordinate integer symmetric\n% x\n4 4 2\n2 1 1\n3 2 1", "1-2 2-3 4"),
        (MATRIX + "coordinate pattern general\n3 3 3\n1 2\n2 3\n3 3", "1>2 2>3 3-3"),
        (MATRIX + "coordinate pattern symmetric\n%3 3 1\n2 1", "1-2 3"),
        (MATRIX + "array real general\n2 2\n0\n0.0\n1.5\n0", "1>2"),
        (MATRIX + "array real skew-symmetric\n3 3\n1\n0\n-1", "1-2 2-3"),
    ],
    "pajek": [
        (
            '*Vertices 3\n1 "A b" 0.1 0.1\n2 x\n3 "y"\n*Arcs\n1 2 1.0\n*Edges\n2 3 c Red',
            "A b>x x-y",
        ),
        ("A title\n\n*vertices 4\n*Edgeslist\n1 2 3\n*Arcslist\n4 1", "1-2 1-3 4>1"),
        ("*Network n\n*Vertices 2\n*Matrix\n0 1\n0 0\n*Partition p\n*Vertices 2\n1\n2", "1>2"),
        ("*Vertices 3 1\n*Matrix\n1 1", "1-2 1-3"),
    ],
    "konect": [
        ("% asym unweighted\n% 2 4 4\n1 2\n2 3", "1>2 2>3 4"),
        ("% sym positive\n1 2 1 1167609600\n2 3 2 1167609601", "1-2 2-3"),
        ("% bip unweighted\n1 1\n1 2", "L1-R1 L1-R2"),
    ],
    "foxholes": [
        (saved_game(), "0-1 1-2"),
        (saved_game(geometry="circle"), "0-1 0-2 1-2"),
        (saved_game(length=2, width=2, connection="hexagonal"), "0-1 0-2 1-2 1-3 2-3"),
        (saved_game(length=2, width=2, geometry="triangle"), "0-1 1-2"),
    ],
    "map": [
        ("#####\n#...#\n#.#.#\n#####", "1-2 1-4 2-3 3-5"),
        (". .\n# .", "1-2 2-3"),
        ("####\n#  #\n## #\n####", "1-2 2-3"),
    ],
    "matrix": [
        ("0 1 0\n1 0 1\n0 1 0", "1-2 2-3"),
        ("3\n0 1 0\n1 0 1\n0 1 0", "1-2 2-3"),
        ("010\n001\n100", "1>2 2>3 3>1"),
        ("My burrow\n\n[0, 1, 0],\n[1, 0, 1],\n[0, 1, 0]", "1-2 2-3"),
        (",A,B,C\nB,1,,2\nA,,1,\nC,,2,", "A-B B-C"),
        ('"A" "B"\n"A" 0 1\n"B" 1 0', "A-B"),
        ("0 2.5 0 0\n2.5 0 3 0\n0 3 0 0\n0 0 0 0", "1-2 2-3 4"),
    ],
    "adjlist": [
        ("1: 2\n2: 1 3\n3: 2\n4:", "1-2 2-3 4"),
        (
            "Big hall: Attic, New room\nAttic: Big hall\nNew room: Big hall",
            "Attic-Big hall Big hall-New room",
        ),
        ("1:2,3\n2:3", "1-2 1-3 2-3"),
        ("#x.py\n# GMT Fri\n# \n(0, 0) (0, 1)\n(0, 1)", "(0, 0)-(0, 1)"),
        ("graph = {1: [2, 3], 2: [1], 3: {1}}", "1-2 1-3"),
        ('{"a": ["b"], "b": ["a"], "c": []}', "a-b c"),
    ],
    "edges": [
        ("from,to\nRoom #1,Room #2\nRoom #2,Room #3", "Room #1-Room #2 Room #2-Room #3"),
        ('from,to\n"#A","B"\n"% b","#A"', "#A-% b #A-B"),
        ("1,2 # first, and more\n2,3 // second", "1-2 2-3"),
        ("a,b,1 # first\nb,c,2", "a-b b-c"),
        ("a b # first, second\nb c #third", "a-b b-c"),
        ('from,to,note\na,b,"two\n# lines"\nb,c,x', "a-b b-c"),
        ("a b {'weight': 1, 'colour': 'red'}\nb c {'weight': 2, 'colour': 'red'}", "a-b b-c"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}", "(0, 0)-(0, 1) (0, 1)-(1, 1)"),
        ("from,to\n# ground\na,b\n# upstairs\nb,c", "a-b b-c"),
        ("1 2 3\n2 3 4\n3 4 1\n4 1 3", "1-2 1-4 2-3 3-4"),
        ("p-q-r-s\nq-t", "p-q q-r q-t r-s"),
        ("Big hall - Attic - Roof\nAttic - Room #2", "Attic-Big hall Attic-Roof Attic-Room #2"),
        ("a <-> b\nb <-> c", "a-b b-c"),
        ("# Directed graph: x\n# FromNodeId\tToNodeId\n0\t1\n1\t2", "0>1 1>2"),
        ("# Undirected graph\n0 1\n1 2", "0-1 1-2"),
        ("# directed: false\n# Films directed by x\n0 1\n1 2", "0-1 1-2"),
        ("Directed graph\n0 1\n1 2", "0>1 1>2"),
        ("directed\na b\nb c", "a>b b>c"),
        ("# directed\na -> b <- c -- d", "a>b c-d c>b"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected", "a>b b-c"),
        ("from,to,directed\na,b,TRUE\nb,c,FALSE", "a>b b-c"),
        ("A|B\nD|C\nB|C", "A-B B-C C-D"),
        ("1 0\n2 0\n3 0", "0-1 0-2 0-3"),
    ],
}


@pytest.mark.parametrize(
    ("format", "content", "expected"),
    [(format, *case) for format, cases in READ.items() for case in cases],
)
def test_the_content_shows_the_format(load, format, content, expected):
    for board in (
        load(content),
        load(gzip.compress(content.encode())),
        load(content, format=format),
    ):
        assert (board.format, described(board)) == (format, expected)


def as_options(flags):
    words = flags.split()
    options = {"format": words[1]} if words[0] == "--format" else {}
    if words[-1] in ("--header", "--no-header"):
        options["header"] = words[-1] == "--header"
    return options | {"directed": "--directed" in words}


def test_a_header_may_be_an_edge_as_well(load):
    assert described(load("start,end\nstart,end\nend,x", header=True)) == "end-start end-x"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("CF\nCU\nCV", "census"),
        (":CwI\n;ov", "census"),
        ("3 2\n0 1\n1 2\n\n4 3\n0 1\n1 2\n2 3\n\n0 0", "census"),
        ("1: 2\n2: 1\n\n1: 2\n2: 1", "census"),
        ("0 1 1\n1 0 0\n1 0 0\n\n0 1 0\n1 0 1\n0 1 0", "census"),
        ("graph { a } graph { b }", "census"),
        ("graph [ node [ id 1 ] ] graph [ node [ id 1 ] ]", "census"),
        ("graph { a -> b }", "expected --"),
        ("graph { 1a -- b }", "in quotes"),
        ("graph { a -- b", "end of the file"),
        ("graph { 1 -- 1.0 }", "same name"),
        ("graph " + "{" * 100 + "}" * 100, "nests"),
        (graphml("<hyperedge/>"), "hyperedges"),
        (graphml("<Edge/>"), "<Edge>"),
        (graphml(AB, "sideways"), "no direction"),
        (graphml('<node id="a"><graph><node id="a"/></graph></node>'), "twice"),
        (gexf(NODES, '<edge source="a" target="z"/>'), "only those nodes"),
        ("p edge 3 2\ne 1 2", "announces 2 edges and has 1"),
        ("p edge 3 1\ne 0 1", "from 1 to 3"),
        ("p edge 3 1\nq 1 2", "line 2"),
        ("p cnf 3 1\n1 2 0", "formula"),
        ("p edge 99999999 0", "limit"),
        (MATRIX + "coordinate pattern general\n2 3 1\n1 2", "square"),
        (MATRIX + "coordinate pattern general\n2 2 2\n1 2", "announces 2 entries"),
        (MATRIX + "coordinate real general\n2 2 1\n1 2 0.0", "entry of 0"),
        (MATRIX + "array real general\n2 2\n0\n1", "last entry"),
        ("*Vertices 2\n*Edges\n1 3", "from 1 to 2"),
        ("*Vertices 2\n*Hyperedges\n1 2", "not known"),
        ("% sym dynamic\n1 2 -1 5", "dynamic"),
        (saved_game(geometry="sphere"), "geometry"),
        (saved_game(offset=True), "offset"),
        (saved_game(moves=[[3]]), "day 1"),
        ("#####\n#S..#\n#####", 'row 2 has "S"'),
        (",A,B,C\nA,0,-1,1\nB,-1,0,1\nC,1,1,0", "matrix"),
        ("from,to\n#A,B\nB,C", "may be a comment or a row"),
        ("0,0 0,1\n0,1 1,1", "several holes"),
        ("1\n7\n3\n7", "no known format"),
        ("Source,Target,Type\na,b,Directed\nb,c,Directed.", "does not say"),
        ("from,to\n1,2 3", "several holes"),
        ("from,to\nNew York,a\nNew\xa0York,b", "one hole or two"),
        ("1>2\n2>3", "no known format"),
        ("1 A\n2 B\n#\n1 2", "TGF"),
        ("DL n=4\nformat = edgelist1\ndata:\n1 2", "UCINET"),
        ("nodedef>name\na\nedgedef>node1,node2\na,a", "GDF"),
        ("graph TD\nA-->B", "Mermaid"),
        ('<?xml version="1.0"?><gxl/>', "XML other than"),
        (b">>planar_code<<\3\2\3\0", "not a text file"),
        (gzip.compress(b"1 2\n2 3", mtime=0)[:-5], "damaged gzip"),
    ],
)
def test_refusals_name_their_cause(load, content, words):
    with pytest.raises(InputError) as refusal:
        load(content)
    assert words in str(refusal.value)


def test_an_extension_settles_what_the_content_leaves_open(load):
    assert described(load("0 1 2\n1\n2", "tree.adjlist.gz")) == "0-1 0-2"
    assert described(load("0 1\n1 1", "two.mat")) == "1-2 2-2"
    assert described(load("1 2\n2 3", "line.graph")) == "1-2 2-3"
    assert described(load("3 2 1\n2 7\n1 7 3 9\n2 9", "line.metis")) == "1-2 2-3"
    assert described(load("3 2\n2\n1 3\n2", "line.graph")) == "1-2 2-3"
    assert described(load("1 2\n2 3", "line.net")) == "1-2 2-3"


def test_the_declared_encoding_of_xml(load):
    content = '<?xml version="1.0" encoding="windows-1251"?>' + graphml('<node id="дом"/>')
    assert "дом" in load(content.encode("cp1251")).holes


def test_holes_without_names_are_numbered_as_the_base_says(load):
    assert load("0 1 0\n1 0 1\n0 1 0", base=0).holes == load("...", base=0).holes == (0, 1, 2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"format": "dto"}, "--format takes"),
        ({"format": "gml"}, "not valid as GML"),
        ({"directed": True}, "two-way"),
        ({"header": True}, "--header"),
        ({"attribute": "room"}, 'none of its nodes has the attribute "room"'),
    ],
)
def test_options_that_do_not_fit_the_file(load, options, words):
    with pytest.raises(InputError, match=words):
        load("graph { a -- b }", **options)


ROOM_KEY = '<key id="k" for="node" attr.name="room"/><key id="e" for="edge" attr.name="room"/>'
ROOMS = {"a": "Hall", "b": " 7 "}
WITH_ROOMS = {
    "graphml": graphml(
        "".join(f'<node id="{n}"><data key="k">{r}</data></node>' for n, r in ROOMS.items()),
        keys=ROOM_KEY,
    ),
    "gexf": gexf(
        "".join(
            f'<node id="{n}"><attvalues><attvalue for="0" value="{r}"/></attvalues></node>'
            for n, r in ROOMS.items()
        )
        + '<node id="c"/>',
        "",
        keys='<attributes class="node"><attribute id="0" title="room"/></attributes>',
    ),
    "gml": 'graph [ node [ id "a" room "Hall" ] node [ id "b" room 7 ] node [ id "c" ] ]',
    "dot": "graph { c; node [room=Hall]; a -- b [room=no]; b [room=7]; c }",
    "node-link": json.dumps(
        {"nodes": [{"id": "a", "room": "Hall"}, {"id": "b", "room": 7.0}, "c"], "links": []}
    ),
}


@pytest.mark.parametrize("format", WITH_ROOMS)
def test_a_node_attribute(load, format):
    board = load(WITH_ROOMS[format], attribute="room")
    assert dict(zip(board.holes, board.labels, strict=True)) == {"a": "Hall", "b": 7, "c": None}
    assert load(WITH_ROOMS[format]).labels is None


def test_attributes_follow_their_holes_and_have_defaults(load):
    assert load("graph { 2 [room=x]; 1 [room=y] }", attribute="room").labels == ("y", "x")
    keys = '<key id="k" attr.name="room"><default>Yard</default></key>'
    content = graphml('<node id="c"><data key="k">Hall</data></node>', keys=keys)
    assert load(content, attribute="room").labels == ("Yard", "Yard", "Hall")


def test_boards_that_have_no_attributes(load):
    with pytest.raises(InputError, match="GraphML"):
        load("1 2", attribute="room")
    with pytest.raises(InputError, match="built-in"):
        load_board("5", attribute="room")


@settings(max_examples=40)
@given(st.sampled_from([1, 2, 4, 8, 16, 62, 63, 201]), st.booleans(), st.data())
def test_a_line_of_graph6_reads_back(size, directed, data):
    graph, hole = (
        nx.empty_graph(size, nx.DiGraph if directed else nx.Graph),
        st.integers(0, size - 1),
    )
    graph.add_edges_from(data.draw(st.lists(st.tuples(hole, hole), max_size=8)))
    board = Board.from_graph(graph)
    assert graph6.board_of_line(graph6.encode(board.arcs)) == board
