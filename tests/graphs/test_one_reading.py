"""A file has one reading, or it is refused with the option that gives each reading."""

import json

import pytest

from bunnyproof import InputError
from tests.graphs.test_formats import as_options, described
from tests.support import bunny

LINE = "1 2\n2 3\n3 4\n"


def node_link(edge=None, **fields):
    edges = [{"source": 1, "target": 2} | (edge or {})]
    return json.dumps({"nodes": [{"id": 1}, {"id": 2}], "edges": edges} | fields)


def d3(key, names, links):
    nodes = [{key: name} for name in names]
    return json.dumps({"nodes": nodes, "links": [{"source": a, "target": b} for a, b in links]})


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        # Only one shape fits, or all that fit agree.
        ("1 2\n2 3", "1-2 2-3"),
        ("0 1 2\n1 3 4", "0-1 1-3"),
        (f"4 3\n{LINE}", "1-2 2-3 3-4"),
        ("5\n1 2\n2 3", "1-2 2-3 4 5"),
        ("1\n3 2\n1 2 7\n2 3 9", "1-2 2-3"),
        ("4 2\n2\n1 3\n2\n\n", "1-2 2-3 4"),
        ("from,to,weight\n1,2,0.5\n2,3,1\n3,4,2", "1-2 2-3 3-4"),
        # The columns of an edge's ends
        ("osmid,u,v,key\n1,5,6,0\n2,6,7,0", "5-6 6-7"),
        ("time,i,j\n20,5,6\n40,6,7", "5-6 6-7"),
        ("line,from_stop,to_stop\n9,5,6\n9,6,7", "5-6 6-7"),
        ("start,end,source,target\n1,2,a,b\n3,4,b,c", "a-b b-c"),
        ("from_name,from_id,to_id,to_name\na,1,2,b\nb,2,3,c", "a-b b-c"),
        ("from,to,weight\na,b,1\nb,c,0\nc,a,2", "a-b a-c b-c"),
        ("Hole: Neighbours\n1: 2 3\n2: 3", "1-2 1-3 2-3"),
        # Direction
        ("from,to,direction\na,b,one-way\nb,c,both", "a>b b-c"),
        ("InEdgeView([(0, 1), (1, 2)])", "0>1 1>2"),
        ("# directed: yes\n1 2", "1>2"),
        ("from,link,to\na,->,b\nb,<->,c", "a>b b-c"),
        ("from,to,bidirectional\na,b,false\nb,c,true", "a>b b-c"),
        ("# is_directed: true\n1 2", "1>2"),
        ("# is_directed: false\n1 2", "1-2"),
        (node_link(type="directed"), "1>2"),
        (node_link(graph={"directed": True}), "1>2"),
        (node_link(graph={"directed": True}, directed=False), "1-2"),
        (node_link({"type": "Directed"}), "1>2"),
        (node_link({"type": "directed"}, directed=False), "1-2"),
        # Names and comments
        ("a,b\nb\u200b,c", "a-b b-c"),
        ("-2 -1\n-1 0\n0 5", "-1--2 -1-0 0-5"),
        ("a - Big hall - b", "Big hall-a Big hall-b"),
        ("from,to\n001,002\n002,010", "001-002 002-010"),
        ('from,to\na,"b # first"\nb,c', "a-b # first b-c"),
        ('from,to\na,"None"', "None-a"),
        ('from,to\n"Paris, France",Lyon', "Lyon-Paris, France"),
        ("1. FC Köln,Bonn\nBonn,Mainz", "1. FC Köln-Bonn Bonn-Mainz"),
        ('{"a": {"b": 2}, "b": {"a": {"weight": 2}}}', "a-b"),
        # Formats with a signature
        (d3("id", "abc", [(0, 1), (1, 2)]), "a-b b-c"),
        (d3("id", [2, 0, 1], [(0, 1)]), "0-1 2"),
        (d3("key", "ab", [("a", "b")]), "a-b"),
        (d3("name", [1, 2, 3], [(0, 1), (1, 2)]), "1-2 2-3"),
        ("%%MatrixMarket matrix array integer general\n% 2024 1 15\n2 2\n0\n1\n1\n0", "1-2"),
        ("*Vertices 3\n*Edges\n1: 1 2\n2: 2 3", "1-2 2-3"),
        ("#make.py\n# GMT Mon\n# \n1,2,3,4\n2,3,5\n3\n4\n5", "1-2 1-3 1-4 2-3 2-5"),
    ],
)
def test_one_reading(load, content, expected):
    assert described(load(content)) == expected


@pytest.mark.parametrize(
    ("content", "remedies"),
    [
        # Two readers accept.
        (
            "0.9 0.1\n0.2 0.8",
            {"--format matrix": "1-1 1-2 2-2", "--format edges": "0.1-0.9 0.2-0.8"},
        ),
        ("0 2 0\n2 0 3\n0 3 0", {"--format matrix": "1-2 2-3", "--format edges": "0-2 0-3"}),
        ("0 1\n0 0", {"--format edges": "0-0 0-1"}),
        ("4 2\n1 2\n2 3", {"--format contest": "1-2 2-3 4", "--format edges": "1-2 2-3 2-4"}),
        ("3 2\n0 1\n1 2\n0 0", {"--format contest": "0-1 1-2"}),
        (f"Input:\n5 3\n{LINE}", {"--format contest": "1-2 2-3 3-4 5"}),
        ('"5";"3"\n1;2\n2;3\n3;4\n;', {"--format contest": "1-2 2-3 3-4 5"}),
        ("2 1\n1 2\n2 1\n1 2", {"--format edges": "1-2"}),
        ("Big hall-Attic\nBig room-Attic", {"--format chains": "Attic-Big hall Attic-Big room"}),
        # The shape fits, and the direction is open.
        ("4 5 0\n2 3\n3\n4\n1\n", {"--directed": "1>2 1>3 2>3 3>4 4>1"}),
        ("1: 2 3\n2: 1\n3:", {"--directed": "1-2 1>3"}),
        ("0 1 0\n0 0 1\n0 0 0", {"--directed": "1>2 2>3"}),
        ("a -> b -> c", {"--directed": "a>b b>c"}),
        ("# was directed, now undirected\n1 2", {"--directed": "1>2"}),
        ("# one-way streets\n1 2", {"--directed": "1>2"}),
        ("1 2\n# directed from here\n2 3", {"--directed": "1>2 2>3"}),
        ("1 2 % directed\n2 3", {"--directed": "1>2 2>3"}),
        ("1 2 #directed\n2 3", {"--directed": "1>2 2>3"}),
        ("Arcs:\n1 2", {"--directed": "1>2"}),
        ("# one way\n1 2", {"--directed": "1>2"}),
        ("# directed=F\n1 2", {"--directed": "1>2"}),
        ("dag = {1: [2], 2: [3]}", {"--directed": "1>2 2>3"}),
        ("directed_edges = [(1, 2), (2, 3)]", {"--directed": "1>2 2>3"}),
        # No reader accepts.
        ("from,to,direction\na,b,1\nb,c,2", {"--format edges": "a-b b-c"}),
        ("from,to,value\na,b,1\nb,c,0", {"--format edges": "a-b b-c"}),
        ("from,to,status\na,b,open\nb,c,closed", {"--format edges": "a-b b-c"}),
        ("from,to,wall\na,b,x\nb,c,", {"--format edges": "a-b b-c"}),
        ("id,parent\n1,-1\n2,1", {"--format edges": "-1-1 1-2"}),
        ("from,to\na,<NA>", {"--format edges": "<NA>-a"}),
        ("from,to\na,b & c\nb,c", {"--format edges": "a-b & c b-c"}),
        ("from,to\na,Room 1\nb,Room1", {"--format edges": "Room 1-a Room1-b"}),
        ("a,b;b,c", {"--format edges": "a,b-b,c"}),
        ("e1: a b\ne2: b c", {"--format adjlist": "a-e1 b-e1 b-e2 c-e2"}),
        ("a-b\nb-Big hall-c", {"--format chains": "Big hall-b Big hall-c a-b"}),
        (
            "0 1 2\n1 3 4\n2\n3\n4",
            {"--format adjlist": "0-1 0-2 1-3 1-4", "--format edges": "0-1 1-3 2 4"},
        ),
        ("parent,child1,child2\n1,2,3\n2,4,5", {"--format adjlist --header": "1-2 1-3 2-4 2-5"}),
        ("node,left,right\n1,2,3\n2,4,", {"--format adjlist --header": "1-2 1-3 2-4"}),
        ("a: b 5\nb: c", {"--format adjlist": "5-a a-b b-c"}),
        ("1,2,4,1289241911\n1,3,2,1289241941", {"--format edges": "1-2 1-3"}),
        ("3\n1 2 0\n2 9 1", {"--format edges": "1-2 2-9 3"}),
        ("Shed\nHall,Attic", {"--format edges": "Attic-Hall Shed"}),
        ("x,y\n0,0\n0,1\n1,0\n1,1", {"--format edges": "0-0 0-1 1-1"}),
        ("from,to,open\n1,2,yes\n2,3,yes\n1,3,no", {"--format edges": "1-2 1-3 2-3"}),
        ("from,to\nHall,Kitchen\nhall,Attic", {"--format edges": "Attic-hall Hall-Kitchen"}),
        ("from,to\nHall,\nAttic,", {"--format edges": "Attic Hall"}),
        ("from,to\na,NULL", {"--format edges": "NULL-a"}),
        ('from,to\n1,"2,3"\n2,4', {"--format edges": "1-2,3 2-4"}),
        ("from,to\na,b\nTotal,2", {"--format edges": "2-Total a-b"}),
        ("7 8\n07 9", {"--format edges": "07-9 7-8"}),
        ("1 2\n2 3\n3 4o", {"--format edges": "1-2 2-3 3-4o"}),
        ("AB 5\nBC 4", {"--format edges": "4-BC 5-AB"}),
        ("# Nodes: 4 Edges: 2\n1 2\n2 3", {"--format edges": "1-2 2-3"}),
        ("% sym unweighted\n% 3 3 3\n1 2\n2 3", {"--format konect": "1-2 2-3"}),
        (
            "1 2 4\n2 1 3\n3 2 4\n4 1 3",
            {"--format edges": "1-2 1-4 2-3", "--format adjlist": "1-2 1-4 2-3 3-4"},
        ),
        # The first row
        ("start,end\nstart,hall\nhall,end", {"--header": "end-hall hall-start"}),
        ("Room,Door\na,b", {"--header": "a-b", "--no-header": "Door-Room a-b"}),
        ("3 2\na b\nb c", {"--header": "a-b b-c"}),
    ],
)
def test_a_refusal_offers_the_option_for_each_reading(load, content, remedies):
    with pytest.raises(InputError) as refusal:
        load(content)
    for flags, expected in remedies.items():
        assert flags in str(refusal.value)
        assert described(load(content, **as_options(flags))) == expected


@pytest.mark.parametrize(
    "content",
    [
        "from_x,from_y,to_x,to_y\n5,5,5,6\n5,6,6,6",
        "from,to\n1,2,0.5\n2,3,1\n3,4,1",
        "1 2 0,5\n2 3 1,5\n3 4 2,5",
        "0,0 0,1\n0,1 1,1",
        "1-2, 2-3\n3-4, 4-1",
        "e 1 2\ne 2 3",
        f"n=5\n{LINE}",
        f"Nodes: 1 2 3 4 5\n{LINE}",
        f"{LINE}end",
        "Graph A\n1 2\n\nGraph B\n1 3",
        '"from" "to"\n"1" 1 2\n"2" 2 3\n"3" 3 1',
        "from,to\n1,2\nfrom,to\n2,3",
        "from,to\na,b\n(1 row)",
        "from,to\n#A,B\nB,C",
        "from,to\na,Gate # North\nGate # North,b",
        "a,b # first\nb,c",
        "a-b # first",
        "a|b|c\n| # x y|\nb|c",
        "from\tto\na,b",
        "1 2\n#N/A\n2 3",
        "- a, b\n- b, c",
        "1. a - b\n2. b - c",
        "edge(a,b).\nedge(b,c).",
        "1-2-3\n|   |\n4-5-6",
        "a-b-...-z",
        "Hall -- Attic 5\nAttic -- Roof 7",
        "# hub\nnorth 1\nsouth 2",
        '{"from": [1, 2], "to": [2, 3]}',
        "{'a': {'north': 'b'}, 'b': {'south': 'a'}}",
        "{1: [2], 2: [1], 1: [3]}",
        "{0: [(1, 5)], 1: [(0, 5)]}",
        "{1: {1: 0, 2: 1}, 2: {1: 1, 2: 0}}",
        "id,parent,depth\n2,1,1\n3,1,1\n4,2,2",
        "a-b b-c",
        "digraph { a <-> b }",
        "digraph { a -> b [dir=Both] }",
        "1: 2-4\n2: 1\n3: 1\n4: 1",
        "1: 2(5)\n2: 1",
        "strict graph { a -- b [dir=forward]; a -- b }",
        node_link({"directed": True}, directed=False),
        d3("name", [1, 2, 3], [(1, 2)]),
    ],
)
def test_text_that_no_shape_fits_is_refused(load, content):
    with pytest.raises(InputError, match=r"board\.txt: "):
        load(content)


@pytest.mark.parametrize(
    "content",
    [d3("name", [1, 2], [(0, 1)]), '*Vertices 2\n1 "1 "\n2 "2 "\n*Edges\n1 2'],
)
def test_a_strategy_names_the_holes_as_the_file_does(tmp_path, content):
    (tmp_path / "board").write_text(content)
    assert bunny("verify", tmp_path / "board", "2,2").code == 0


def test_nodes_by_key_have_their_attributes(load):
    content = '{"nodes": {"a": {"room": 1}, "b": {"room": 2}}, "edges": []}'
    assert load(content, attribute="room").labels == (1, 2)


@pytest.mark.parametrize("content", ["from,to", "(1,2)\n(2,3)"])
def test_a_refusal_offers_no_option_that_would_not_help(load, content):
    with pytest.raises(InputError) as refusal:
        load(content)
    assert " --" not in str(refusal.value)
