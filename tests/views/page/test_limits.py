import pytest

from bunnyproof import Game, InputError, load_board, verify
from verifier.views.page import require_page_support, verdict_page


def test_a_board_is_refused_just_past_the_limit():
    require_page_support(load_board(2500))
    with pytest.raises(InputError, match="up to 2,500 holes, and this one would need 2,501"):
        require_page_support(load_board(2501))
    with pytest.raises(InputError, match="up to 50,000 moves"):
        require_page_support(load_board("complete:225"))


def test_only_the_rounds_that_are_shown_count():
    game = Game(load_board(3))
    with pytest.raises(InputError, match="up to 25,000 rounds, and this one would need 25,001"):
        verdict_page(verify(game, [1] * 25_001))
    assert "caught within 2 rounds" in verdict_page(verify(game, [2] * 25_001))
