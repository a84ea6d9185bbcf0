"""Fuzz what we parse, with atheris (`pip install atheris`). See docs/development.md.

    python tools/fuzz.py notation|names|edges|proofs [libFuzzer options, such as -max_total_time=60]

The only outcomes allowed are an answer or an InputError. A finding becomes a test.
"""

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
    from verifier.api.reading import read_strategy
    from verifier.game import Board
    from verifier.graphs.edge_list import read_edge_list
    from verifier.graphs.load import load_board
    from verifier.graphs.text import decode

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


def edges(data: bytes) -> None:
    for header in (None, True, False):
        with suppress(InputError):
            read_edge_list(decode(data, "file"), "file", len(data) % 2 == 0, header)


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
    names: ["100", "grid:4x5", "spider:3,3,3", "binary-tree:4", "petersen", "hypercube:4"],
    edges: [
        "Title\n\nfrom,to,weight\n1,2,0.5\n2,3,1",
        '# c\n"a b" c {}\nc d\ne',
        "sep=;\n,a;b\n01;2e+00",
        "a -> b",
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
