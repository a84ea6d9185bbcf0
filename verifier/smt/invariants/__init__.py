"""The method of `prove`: an invariant for each case of N, which z3 must confirm.

The words that this package uses, from the largest thing to the smallest:

- A *class* is all N with one remainder, such as N mod 4 = 3. A *case* is a span of N in one class
  on which the game goes the same way.
- A *leg* is one loop of the strategy, and a *turn* is one pass through the loop's body.
- A *stretch* is a block of turns that is repeated some number of times, perhaps only once.
- A *state* is where the bunny can be before a round. It is made of *zones*, which are runs of
  evenly spaced holes.

Where to read:

- `arena` is the game, and `deciding` runs the whole method.
- `finding` searches for the invariant, with `numbers`, `zones` and `hops`. The search is not
  trusted: if it errs, z3 rejects what it found.
- `obligations` writes what z3 must confirm, with `terms`. `confirming` puts it to z3.
  `legality` checks that the strategy can be played at all. These four are trusted.
"""
