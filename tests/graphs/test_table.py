import pytest

from verifier.graphs.table import read_table


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("a,b\nc,d\n", []),
        ("a; b\n\n;\nc; d", []),
        ("sep=:\na:b\nc:d\n", []),
        ("My house\na\tb\n# a remark\nc\td\n", ["My house"]),
        (",My house,\n,a,b\n,c,d\n", ["My house"]),
        ("My old house\n a   b\n c\td \n", ["My old house"]),
        ('"a","b"\n"c","d"\n', []),
        ("Rooms\n\n| **a** | b |\n|:--|--|\n| `c` | d |\n", ["Rooms"]),
    ],
)
def test_a_table_however_it_is_saved(text, titles):
    table = read_table(text)
    assert (table.titles, [row.cells for row in table.rows]) == (titles, [["a", "b"], ["c", "d"]])


@pytest.mark.parametrize("text", ["", "a\nb\n", "a,\nb,\n", "a,b,c\nd,e\n", "1 2 3\n4 5\n", '"a,b'])
def test_what_is_no_table(text):
    assert read_table(text) is None


def test_a_quoted_cell_may_hold_anything():
    table = read_table('#,note\n"#1","two\n# lines"\n2,x\n')
    assert table.rows == [(1, ["#", "note"]), (2, ["#1", "two\n# lines"]), (4, ["2", "x"])]
