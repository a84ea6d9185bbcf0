"""Files that fit the shape of an edge list or of lists of neighbours, and mean something else."""

import json

import pytest

from tests.graphs.test_formats import as_options, described
from verifier import InputError

LINE = "1 2\n2 3\n3 4\n"


def node_link(edge=None, **fields):
    edges = [{"source": 1, "target": 2} | (edge or {})]
    return json.dumps({"nodes": [{"id": 1}, {"id": 2}], "edges": edges} | fields)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        # The columns of an edge's ends
        ("osmid,u,v,key\n1,5,6,0\n2,6,7,0", "5-6 6-7"),
        ("start_time,end_time,a,b\n1,2,x,y\n3,4,y,z", "x-y y-z"),
        ("time,i,j\n20,5,6\n40,6,7", "5-6 6-7"),
        ("line,from_stop,to_stop\n9,5,6\n9,6,7", "5-6 6-7"),
        ("start,end,source,target\n1,2,a,b\n3,4,b,c", "a-b b-c"),
        ("from_name,from_id,to_id,to_name\na,1,2,b\nb,2,3,c", "a-b b-c"),
        ("from,to,from_x,from_y\na,b,0,0\nb,c,0,1", "a-b b-c"),
        ("V1,V2,V3\n5,6,1\n6,7,1", "5-6 6-7"),
        ("from,to,weight\na,b,1\nb,c,0\nc,a,2", "a-b a-c b-c"),
        ("subject,predicate,object\n1,9,2\n2,9,3", "1-2 2-3"),
        (f"n=4\n{LINE}", "1-2 2-3 3-4"),
        ("Hole: Neighbours\n1: 2 3\n2: 3", "1-2 1-3 2-3"),
        # Direction
        ("from,to,direction\na,b,one-way\nb,c,both", "a>b b-c"),
        ("from,to,direction\na,b,north\nb,c,east", "a-b b-c"),
        ("from,to,type\na,b,arc\nb,c,edge", "a>b b-c"),
        ("from,link,to\na,->,b\nb,<->,c", "a>b b-c"),
        ("from,to,bidirectional\na,b,false\nb,c,true", "a>b b-c"),
        ("# is_directed: true\n1 2", "1>2"),
        ("# is_directed: false\n1 2", "1-2"),
        (node_link(type="directed"), "1>2"),
        (node_link(graph={"directed": True}), "1>2"),
        (node_link(graph={"directed": True}, directed=False), "1-2"),
        (node_link({"type": "Directed"}), "1>2"),
        (node_link({"type": "road"}), "1-2"),
        # A comment after a name, and names that only look so
        ("a,b # first\nb,c // second, and last", "a-b b-c"),
        ("from;to\nHall;Attic\nAttic;Roof  # a ladder", "Attic-Hall Attic-Roof"),
        ("from,to\na,Gate # North\nGate # North,b", "Gate # North-a Gate # North-b"),
        ("id,from,to\n1,a,b\n2,Gate # North,a", "Gate # North-a a-b"),
        ('from,to\na,"b # first"\nb,c', "a-b # first b-c"),
        # Names that are also marks
        ('from,to\na,"None"', "None-a"),
        ("1. FC Köln,Bonn\nBonn,Mainz", "1. FC Köln-Bonn Bonn-Mainz"),
        ("0 1\n1 2\n0 0", "0-0 0-1 1-2"),
        ("1 2\n0 2\n0 1", "0-1 0-2 1-2"),
        ('{"a": {"b": 2}, "b": {"a": {"weight": 2}}}', "a-b"),
    ],
)
def test_it_is_read_as_its_author_meant(load, content, expected):
    assert described(load(content)) == expected


def test_two_letters_before_a_number_may_be_an_edge_and_its_weight(load):
    with pytest.raises(InputError, match="between two letters"):
        load("AB 5\nBC 4")
    assert len(load("AB 5\nBC 4", format="edges").holes) == 4


def test_a_comment_after_a_name_is_noted(load):
    assert '"# first"' in load("a,b # first\nb,c").notes[0]


@pytest.mark.parametrize(
    ("content", "cause", "remedy", "expected"),
    [
        # Columns
        (
            "parent,child1,child2\n1,2,3\n2,4,5",
            "child2",
            "--format adjlist --header",
            "1-2 1-3 2-4 2-5",
        ),
        ("node,left,right\n1,2,3\n2,4,", "right", "--format adjlist --header", "1-2 1-3 2-4"),
        ("from_x,from_y,to_x,to_y\n5,5,5,6\n5,6,6,6", "from_y", None, None),
        ("id,x,y\n1,2,5\n2,5,7", "table of nodes", "--format edges", "2-5 5-7"),
        ("from,to,connected\na,b,1\nb,c,0", "no edges", "--format edges", "a-b b-c"),
        ("from,to,n\na,a,0\na,b,1\nb,a,1", "every pair", "--format edges", "a-a a-b"),
        ("graph,from,to\n1,a,b\n2,a,c", "several boards", "--format edges", "a-b a-c"),
        ("id,parent\n1,-1\n2,1", "no hole", "--format edges", "-1-1 1-2"),
        ("from,to\na,b\nc,NULL", "no value", None, None),
        ('from,to\n1,"2,3"\n2,4', "more than one hole", "--format edges", "1-2,3 2-4"),
        ("a,b\n1,x\n2,1\n3,1", "title or an edge", "--header", "1-2 1-3 1-x"),
        # Counts
        (f"n=5\n{LINE}", "in no row", None, None),
        (f"Nodes: 1 2 3 4 5\n{LINE}", "in no row", None, None),
        ("from,to\na,b\nb,c\nTotal,2", "closing mark", "--format edges", "2-Total a-b b-c"),
        (f"Input:\n5 3\n{LINE}", "may count", "--format edges", "1-2 2-3 3-4 3-5"),
        ("5;3\n1;2\n2;3\n3;4\n;", "may count", "--format contest", "1-2 2-3 3-4 5"),
        ('"5","3"\n"1","2"\n"2","3"\n"3","4"', "may count", "--format contest", "1-2 2-3 3-4 5"),
        (f"5 3\n{LINE}2", "may count", "--no-header", "1-2 2-3 3-4 3-5"),
        ("4 3 1\n1 2 7\n2 3 9\n1 4 7", "may count", "--header", "1-2 1-4 2-3"),
        ("3\na\nb\nc\na b", "may count", "--no-header", "3 a-b c"),
        ("0,1\na,b\nb,c", "number the columns", "--header", "a-b b-c"),
        ("1.5 2.5\n1 2\n2 3", "title or an edge", "--no-header", "1-2 1.5-2.5 2-3"),
        ("1\n0 2\n1 3\n2", "neighbours of one hole", "--format edges", "0-2 1-3"),
        ("3\n2\n1 3\n2", "neighbours of one hole", "--format edges", "1-3 2"),
        # Prose and drawings
        ("- a, b\n- b, c", "bullet", "--format edges", "- a-b - b-c"),
        ("1. a - b\n2. b - c", "item's number", None, None),
        ("a-b.\nb-c.", "full stop", "--format edges", "a-b. b-c."),
        ("edge(a,b).\nedge(b,c).", "stray bracket", None, None),
        ("Edges:\na b\nb c", "heading", "--format edges", "Edges: a-b b-c"),
        (f"{LINE}0 0", "closing mark", "--format edges", "0-0 1-2 2-3 3-4"),
        ("from,to\na,b\n(1 row)", "closing mark", None, None),
        ("# graph 1\n1 2\n# graph 2\n1 3", "several boards", "--format edges", "1-2 1-3"),
        ("Graph A\n1 2\n\nGraph B\n1 3", "several boards", None, None),
        ("1-2-3\n|   |\n4-5-6", "drawing", None, None),
        ("3 3\n...\n.#.\n...", "drawing", None, None),
        ("a-b-...-z", "left out", None, None),
        ("ab\nbc", "nothing between", "--format edges", "ab bc"),
        ("v1v2\nv2v3", "nothing between", "--format edges", "v1v2 v2v3"),
        ("# one-way streets\n1 2", "unclear", "--directed", "1>2"),
        (
            "1 1 1 1\n1 0 0 1\n1 0 0 1\n1 1 1 1",
            "matrix",
            "--format matrix",
            "1-1 1-2 1-3 1-4 2-4 3-4 4-4",
        ),
        # Lists of neighbours
        ('{"from": [1, 2], "to": [2, 3]}', "may not be holes", None, None),
        ("{'a': {'neighbours': 2}, 'b': {'neighbours': 1}}", "may not be holes", None, None),
        ("{'a': {'north': 'b'}, 'b': {'south': 'a'}}", "not neighbours", None, None),
        ("a: b 5\nb: c", "weight", "--format adjlist", "5-a a-b b-c"),
        ("Graph:\n1: 2\n2: 1", "title", "--format adjlist", "1-2 Graph"),
        ("1: 2-4\n2: 1\n3: 1\n4: 1", "in quotes", None, None),
    ],
)
def test_it_is_refused_and_the_option_offered_works(load, content, cause, remedy, expected):
    with pytest.raises(InputError) as refusal:
        load(content)
    assert cause in str(refusal.value)
    if remedy:
        assert remedy in str(refusal.value)
        assert described(load(content, **as_options(remedy))) == expected


def test_nodes_by_key_have_their_attributes(load):
    content = '{"nodes": {"a": {"room": 1}, "b": {"room": 2}}, "edges": []}'
    assert load(content, attribute="room").labels == (1, 2)
