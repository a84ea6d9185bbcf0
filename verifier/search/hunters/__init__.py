"""The fewest checks a round.

`known_bounds` holds a lower and an upper bound. Each module named `by_...` is one way to tighten
them, and `bracket` gives those their turns.

docs/internals/search.md explains the methods. These words are used throughout:

- A *piece* is a strong component of the board in which a bunny can stay for ever.
- A piece's holes fall into *classes*, such that every move leads to the next class. A tree or a
  grid has two. Bunnies that start in different classes never meet.
- A *plan* is a sequence that catches the bunnies that start in one class of one piece.
- A *part* is a sub-board of a piece.
- A *refutation* shows that some number of checks loses. The holes that it rests on are its
  *obstruction*.
"""
