"""Each format's reader must take a million edges in 30 s and 1.5 GB.

Give the names of some files, such as `grid.dot`, to measure only those.
"""

import gzip
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import heading, row, run_once

SECONDS, MEGABYTES = 30, 1536
# A square grid with just over a million edges. Formats that have an entry for each pair of holes
# get a complete graph with as many.
SIDE, COMPLETE_HOLES = 708, 1415
HOLES, EDGES = SIDE**2, 2 * SIDE * (SIDE - 1)
READ = """
import sys, time
from bunnyproof import load_board
board = load_board(sys.argv[1])
print(board.format, sum(map(len, board.arcs)) // 2, time.process_time())
"""


def later_neighbours(hole: int) -> list[int]:
    """Holes are numbered from 1."""
    right = [hole + 1] if hole % SIDE else []
    return [*right, hole + SIDE] if hole + SIDE <= HOLES else right


def neighbours(hole: int) -> str:
    earlier = [to for to in (hole - SIDE, hole - 1) if to > 0 and hole in later_neighbours(to)]
    return " ".join(map(str, earlier + later_neighbours(hole)))


def each_hole(template: str) -> Iterator[str]:
    return (template.format(hole) for hole in range(1, HOLES + 1))


def each_edge(template: str) -> Iterator[str]:
    return (template.format(a, b) for a in range(1, HOLES + 1) for b in later_neighbours(a))


def each_list(template: str) -> Iterator[str]:
    return (template.format(hole, neighbours(hole)) for hole in range(1, HOLES + 1))


def matrix_rows(separator: str) -> Iterator[str]:
    size = range(COMPLETE_HOLES)
    return (separator.join("0" if a == b else "1" for b in size) for a in size)


def six_bits(bits: str, padding: str) -> str:
    bits += padding * (-len(bits) % 6)
    return "".join(chr(63 + int(bits[at : at + 6], 2)) for at in range(0, len(bits), 6))


def sparse6() -> str:
    width, steps = (HOLES - 1).bit_length(), []
    for hole in range(2, HOLES + 1):
        earlier = [int(to) for to in neighbours(hole).split() if int(to) < hole]
        steps += [f"{int(at == 0)}{to - 1:0{width}b}" for at, to in enumerate(earlier)]
    return ":~~" + six_bits(f"{HOLES:036b}", "0") + six_bits("".join(steps), "1")


def node_link() -> str:
    nodes, links = each_hole('{{"id": {}}}'), each_edge('{{"source": {}, "target": {}}}')
    return f'{{"nodes": [{", ".join(nodes)}], "links": [{", ".join(links)}]}}'


COMPLETE_SIZE = "~" + six_bits(f"{COMPLETE_HOLES:018b}", "0")
XML_NODE, XML_EDGE = '<node id="n{}"/>', '<edge source="n{}" target="n{}"/>'
# For each file, a function that gives its lines.
FILES = {
    "grid.txt": lambda: each_edge("{} {}"),
    "grid.txt.gz": lambda: each_edge("{} {}"),
    "grid.csv": lambda: ["from,to,weight", *each_edge('"Room #{}","Room #{}",0.5')],
    "data.txt": lambda: each_edge("{} {} {{'weight': 2}}"),
    "list.txt": lambda: ["[", *each_edge("({}, {}),"), "]"],
    "chains.txt": lambda: each_edge("n{} -- n{}"),
    "grid.s6": lambda: [sparse6()],
    "complete.g6": lambda: [
        COMPLETE_SIZE + six_bits("1" * (COMPLETE_HOLES * (COMPLETE_HOLES - 1) // 2), "0")
    ],
    "complete.d6": lambda: ["&" + COMPLETE_SIZE + six_bits("".join(matrix_rows("")), "0")],
    "grid.graphml": lambda: [
        "<graphml><graph>",
        *each_hole(XML_NODE),
        *each_edge(XML_EDGE),
        "</graph></graphml>",
    ],
    "grid.gexf": lambda: [
        "<gexf><graph><nodes>",
        *each_hole(XML_NODE),
        "</nodes><edges>",
        *each_edge(XML_EDGE),
        "</edges></graph></gexf>",
    ],
    "grid.gml": lambda: [
        "graph [",
        *each_hole('  node [\n    id {0}\n    label "n{0}"\n  ]'),
        *each_edge("  edge [\n    source {}\n    target {}\n  ]"),
        "]",
    ],
    "grid.dot": lambda: ["graph {", *each_edge("  {} -- {};"), "}"],
    "grid.json": lambda: [node_link()],
    "saved-game.json": lambda: [json.dumps({"length": SIDE, "width": SIDE, "geometry": "grid"})],
    "grid.mtx": lambda: [
        "%%MatrixMarket matrix coordinate real symmetric",
        f"{HOLES} {HOLES} {EDGES}",
        *each_edge("{1} {0} 0.5"),
    ],
    "grid.col": lambda: [f"p edge {HOLES} {EDGES}", *each_edge("e {} {}")],
    "grid.gr": lambda: [f"p tw {HOLES} {EDGES}", *each_edge("{} {}")],
    "grid.net": lambda: [
        f"*Vertices {HOLES}",
        *each_hole('{0} "n{0}"'),
        "*Edges",
        *each_edge("{} {} 1.0"),
    ],
    "out.grid": lambda: ["% sym unweighted", f"% {EDGES} {HOLES} {HOLES}", *each_edge("{} {}")],
    "grid.metis": lambda: [f"{HOLES} {EDGES}", *each_list("{1}")],
    "map.txt": lambda: ["." * SIDE] * SIDE,
    "complete.txt": lambda: matrix_rows(" "),
    "grid.adjlist": lambda: each_list("{} {}"),
    "grid.lst": lambda: each_list("{}: {}"),
    "contest.txt": lambda: [f"{HOLES} {EDGES}", *each_edge("{} {}")],
}


def write(path: Path) -> None:
    content = "\n".join(FILES[path.name]()).encode()
    path.write_bytes(gzip.compress(content, 1) if path.suffix == ".gz" else content)


def main(names: list[str]) -> int:
    heading("File", "Format", "Edges", "Seconds", "CPU seconds", "MB", "Met")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in names or FILES:
            path = Path(folder, name)
            # A child's peak memory is never less than ours, so another process writes the file.
            run_once([sys.executable, "-m", "benchmarks.reading", "--write", path])
            # One case of a contest is read only when its format is named.
            read = READ.replace("[1])", "[1], format='contest')") if "contest" in name else READ
            run = run_once([sys.executable, "-c", read, path], limit=10 * SECONDS)
            format, edges, cpu_seconds = run.output.split() or ("refused", "0", "0")
            met = int(edges) >= 10**6 and run.seconds <= SECONDS and run.megabytes <= MEGABYTES
            all_met &= met
            cells = (f"{int(edges):,}", run.seconds, float(cpu_seconds), round(run.megabytes))
            row(name, format, *cells, met)
            path.unlink()
    return 0 if all_met else 1


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        write(Path(sys.argv[2]))
    else:
        sys.exit(main(sys.argv[1:]))
