"""Fuzz what we parse, with atheris (`pip install atheris`). See docs/internals/development.md.

    python tools/fuzz.py notation|names|boards|proofs [libFuzzer options, like -max_total_time=60]

The only outcomes allowed are an answer or an InputError. A finding becomes a test.
"""

import io
import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["strategies", "verifier"]):
    from strategies import limits

    # Large inputs are legal but slow, and have tests of their own.
    limits.MAX_HOLES = limits.MAX_MOVES = limits.MAX_ROUNDS = limits.MAX_CHECKS = 2000

    from strategies.errors import InputError
    from strategies.notation.writer import write_sequence
    from strategies.sequence import CheckSequence
    from verifier import checker
    from verifier.api.strategy.text import read_strategy
    from verifier.graphs.formats import FORMATS, read_board
    from verifier.graphs.load import load_board
    from verifier.graphs.readers import graph6
    from verifier.graphs.source import BoardFile
    from verifier.graphs.text import read_stream
    from verifier.model.board import Board

NAMED = Board(("New York", "N", "wait", "a-b", "é", "É", 7), ((),) * 7)
BOARDS = (load_board("5"), load_board("20"), load_board("20", base=0), NAMED)
FIXTURES = Path(__file__).parents[1] / "tests/checker/format-1"
PROOFS = [path.read_text() for path in sorted(FIXTURES.glob("*.json"))]


def notation(data: bytes) -> None:
    """What is understood is written, and read back as the same sequence."""
    for board in BOARDS:
        try:
            reading = read_strategy(
                board, data.decode(errors="replace"), checks=len(data) % 3 or None
            )
        except InputError:
            continue
        if isinstance(sequence := reading.strategy, CheckSequence):
            text = write_sequence(sequence, reading.board.holes)
            if read_strategy(reading.board, text, renumber=False).strategy != sequence:
                raise RuntimeError(f"{text!r} does not read back")


def names(data: bytes) -> None:
    # A name with a slash could be any file on this machine.
    with suppress(InputError):
        load_board(data.decode(errors="surrogateescape").replace("/", ""))


def boards(data: bytes) -> None:
    """The bytes as a file whose format is recognised, and then as a file of each format."""
    try:
        text = read_stream(io.BytesIO(data), "file")
    except InputError:
        return
    directed = len(data) % 2 == 0
    files = [BoardFile("file", text, directed, header) for header in (None, True, False)]
    files.append(BoardFile("file", text, attribute="room"))
    files += [BoardFile("file", text, format=each.own_name or each.name) for each in FORMATS]
    for file in files:
        try:
            board = read_board(file)
        except InputError:
            continue
        if len(set(board.holes)) != len(board.arcs):
            raise RuntimeError("two holes have one name")
        if (
            len(board.holes) < 20
            and graph6.board_of_line(graph6.encode(board.arcs)).arcs != board.arcs
        ):
            raise RuntimeError("the board's row in a census is another board")


def proofs(data: bytes) -> None:
    """The bytes as a file, and as edits to the values of a real proof."""
    checker.check_bytes(data, seconds=0.2)
    choose = atheris.FuzzedDataProvider(data)
    proof = json.loads(choose.PickValueInList(PROOFS))
    for _ in range(choose.ConsumeIntInRange(1, 4)):
        container, key = proof, choose.PickValueInList(["game", "claim", "evidence"])
        while (
            isinstance(inner := container[key], dict | list)
            and inner
            and choose.ConsumeIntInRange(0, 5)
        ):
            container = inner
            key = choose.PickValueInList(
                list(inner if isinstance(inner, dict) else range(len(inner)))
            )
        others = [None, True, 0.5, 10**30, "", "ff", "sets", "flee", [], [[]], [0], [[0]], {}]
        container[key] = choose.PickValueInList([*others, *range(-1, 12)])
    checker.check_bytes(json.dumps(proof).encode(), seconds=0.2)


SEEDS = {
    notation: [
        "2..N-1 by 3, repeat",
        "Day 1: box 2\nDay 2: 1 and 3\nrepeat",
        "My plan\n\nround,hole,remark\n1,2,x\n2,{1,3}",
        "[[1, 3], [], [2]] twice; then (n-1), (n-2), …, 2",
        '1. New York → "wait" - a-b\n2) é x3',
        "B→C→D, repeat(2-3-4, wait)",
        "432432",
        "ucb(c=1.5, belief=leaky)",
    ],
    names: [
        "100",
        "grid:4x5",
        "spider:3,3,3",
        "binary-tree:4",
        "petersen*2",
        "g6:Dhc",
        "triangle:4",
    ],
    boards: [
        "Title\n\nfrom,to,weight\n1,2,0.5\n2,3,1",
        '# c\n"a b" c {}\nc d\ne',
        "sep=;\n,a;b\n01;2e+00",
        "# directed\na -> b <- c -- d",
        'Source,Target,Type\n#a,"b\nc",Directed\nb,#a,Undirected # x',
        ":CwI\n;ov",
        "&CO`_",
        '<graphml><key id="room"><default>1</default></key><graph edgedefault="directed">'
        '<node id="a"><data key="room">2</data></node><edge source="a" target="a"/></graph>'
        "</graphml>",
        '<gexf><graph><attributes><attribute id="room"/></attributes><nodes><node id="a" label="b">'
        '<attvalues><attvalue for="room" value="1"/></attvalues></node></nodes><edges>'
        '<edge source="a" target="a" type="mutual"/></edges></graph></gexf>',
        'graph [ directed 1 node [ id 1 label "&#233;" room 2 ] edge [ source 1 target 1 ] ]',
        'digraph { node [room=1]; a:n -> subgraph s { "b" + "c", <d> } [dir=both] }',
        '{"nodes": [{"id": 1, "room": 2}, [2]], "links": [{"source": 1, "target": [2]}]}',
        '{"length": 3, "width": 2, "geometry": "circle", "days": 1, "moves": [[1]]}',
        "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 1",
        "%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0",
        "c x\np edge 3 2\ne 1 2\na 2 3 1",
        '*Vertices 3 1\n1 "a"\n*Arcs\n1 2\n*Edgeslist\n1 2 3\n*Matrix\n1 0',
        "% bip unweighted\n% 2 1 3\n1 1\n1 2",
        "3 2 1\n2 7\n1 7 3 9\n2 9",
        "####\n#..#\n#.##",
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0",
        "3\n010\n101\n010",
        "1: 2, 3\n2: [1]\n3: 1",
        "E = [(0, 1, 0.5), ('a', (1, 2), {'weight': 2})]",
        "a b {'weight': 2}\nb c {}",
        "{1: [2], 2: [1]}",
        "#x\n# GMT x\n# \n0 1 2\n1\n2",
        "2\n3 2\n0 1\n1 2\n2 1\n0 1\n0 0",
    ],
    proofs: PROOFS,
}

if __name__ == "__main__":
    target = {function.__name__: function for function in SEEDS}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[target]):
            Path(corpus, str(number)).write_text(seed)
        options = ["-max_len=400", "-timeout=10", "-seed=1", *sys.argv[2:]]
        atheris.Setup([sys.argv[0], corpus, *options], target)
        atheris.Fuzz()
