"""Input past a limit must be refused, with exit 2, in about a second and under a memory cap."""

import gzip
import json
import os
import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import bunny, heading, row
from strategies.limits import MAX_FILE_BYTES

SECONDS, CAP_BYTES = 1.5, 2**30
MANY_NODES = " ".join(map(str, range(4000)))
# Small files that announce or describe a board past a limit.
BOARD_FILES = {
    "billion.col": "p edge 1000000000 0",
    "billion.mtx": "%%MatrixMarket matrix coordinate pattern general\n1000000000 1000000000 0",
    "billion.net": "*Vertices 1000000000",
    "billion.metis": "999999999 0",
    "billion.s6": ":~~?zekg?",
    "billion-konect.txt": "% sym unweighted\n% 1 999999999 999999999\n1 2",
    "billion-contest.txt": "999999999 1\n1 2\n999999999 1\n1 2",
    "saved-game.json": '{"length": 100000, "width": 100000, "geometry": "grid"}',
    "all-pairs.dot": f"graph {{ {{ {MANY_NODES} }} -- {{ {MANY_NODES} }} }}",
    "nested.dot": "graph " + "{" * 10_000,
    "nested.gml": "graph [ " + "a [ " * 10_000,
    "nested.json": "[" * 100_000,
    "nested-pairs.txt": "edges = [" + "(" * 100_000,
    "entities.gexf": '<!DOCTYPE gexf [<!ENTITY e "hop">]><gexf>&e;</gexf>',
}
CASES = (
    "verify hypercube:40 1",
    "search complete:1000000",
    "verify 1000000000000 1..N",
    "odds grid:100000x100000 random",
    "optimize binary-tree:1000",
    "play spider:999999999,1 --html page.html",
    "census grid:3x3..1000000000",
    "census trees:1000000000",
    "verify 5 (1..5)x999999999",
    "verify 1000000 (1..N)x11",
    "verify 5 @brackets.txt",
    "prove @brackets.txt",
    "verify entities.graphml 1",
    "board 2000*2000",
    "board complete:3000,3000",
    "board triangle:100000",
    "census cycle:3..2000*2000",
    "search 5 --poison 1000000000",
    "hunters hypercube:40",
    "verify 3..1000000000 sweep",
    "board zeros.gz",
    *(f"board {name}" for name in BOARD_FILES),
    "check billion-holes.json",
    "check billion-rounds.json",
    "check huge.json",
    "verify huge.json 1",
    "verify 5 @huge.json",
)


def write_inputs() -> None:
    for name, content in BOARD_FILES.items():
        Path(name).write_text(content)
    # gzip files may follow each other, so this unpacks to 10 GB.
    Path("zeros.gz").write_bytes(gzip.compress(b"0" * 10**7) * 1000)
    Path("brackets.txt").write_text("(" * 10_000 + "1" + ")" * 10_000)
    entities = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(9))
    Path("entities.graphml").write_text(
        f'<!DOCTYPE graphml [<!ENTITY e0 "hop">{entities}]>'
        '<graphml><graph><node id="&e9;"/></graph></graphml>'
    )
    game = {"holes": [1, 2], "moves": [[1], [0]], "checks": 1, "bunny": "move", "start": [0]}
    for name, holes, rounds in (("holes", 10**9, 1), ("rounds", [1, 2], 10**9)):
        claim = {"kind": "captures", "sequence": [[]], "repeat_from": 0, "rounds": rounds}
        proof = {"format": "bunny-proof/1", "game": game | {"holes": holes}, "claim": claim}
        Path(f"billion-{name}.json").write_text(json.dumps(proof | {"evidence": {}}))
    with Path("huge.json").open("wb") as file:
        file.truncate(20 * MAX_FILE_BYTES)


def main() -> int:
    heading("`bunny`", "Exit code", "Seconds", "MB", "Met")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_inputs()
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
        for arguments in CASES:
            run = bunny(*arguments.split())
            met = run.code == 2 and run.seconds <= SECONDS
            all_met &= met
            row(f"`{arguments}`", run.code, run.seconds, round(run.megabytes), met)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
