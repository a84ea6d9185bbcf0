import pytest

from bunnyproof import load_board


@pytest.fixture
def load(tmp_path):
    def from_content(content, name="board.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_board(str(path), **options)

    return from_content
