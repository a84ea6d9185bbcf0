"""Everything that is asked of z3. All of it goes through `solver`.

- One board: `bounded` decides a sequence, and `synthesis` finds the shortest. Both take the game
  from `rules`.
- Every N, by summaries of sweeps: `all_lines` runs the method. `following` and `piecewise` are its
  search, which is not trusted. `lemmas` and `obligations` are what z3 must confirm.
- Every N, by an invariant: the package `invariants`.
- Both methods for every N use `sizes` for sets of N, and `bounds` for the bound on rounds.
"""
