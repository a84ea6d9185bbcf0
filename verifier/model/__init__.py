"""What every other part speaks of: a board, a game and its rules, the answers, and the budget."""
