"""Everything that is asked of z3. All of it goes through `solver`.

- One board: `bounded` decides a sequence, and `synthesis` finds the shortest. Both take the game
  from `rules`.
- Every N: the package `invariants`, with `sizes` for sets of N and `bounds` for bounds on rounds.
"""
