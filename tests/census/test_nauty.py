"""A census takes digraphs and tournaments as nauty writes them."""

import json
import shutil
import subprocess

import pytest

from bunnyproof import load_board
from tests.support import Rules, bunny, require_tool


def nauty(program, *arguments, given=None):
    path = shutil.which(f"nauty-{program}") or require_tool(program)
    return subprocess.run([path, *arguments], input=given, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("write_family", "count"),
    [
        (lambda: nauty("directg", given=nauty("geng", "-c", "3")), 13),
        (lambda: nauty("gentourng", "-z", "5"), 12),
    ],
    ids=["digraphs", "tournaments"],
)
@pytest.mark.parametrize("dead_end", ["stay", "caught"])
def test_each_row_agrees_with_brute_force(tmp_path, write_family, count, dead_end):
    family = tmp_path / "family.d6"
    family.write_bytes(write_family())
    printed = bunny("census", family, "--dead-end", dead_end, "--json", "--jobs", 1).out
    rows = list(map(json.loads, printed.splitlines()))
    assert len(rows) == count
    for row in rows:
        by_rules = Rules(load_board(f"g6:{row['graph6']}").to_graph(), dead_end=dead_end)
        assert row["rounds"] == by_rules.fewest_rounds(row["checks"])
        assert row["checks"] == 1 or by_rules.fewest_rounds(row["checks"] - 1) is None
