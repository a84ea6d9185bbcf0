"""Shortest sequences, and the evidence that none is shorter. Start reading at `solve`.

These words are used throughout the package:

- A *set* is a reachable set: the holes in which the bunny may be. It is stored as a *mask*, an
  integer with bit i set for hole i. A hole that is not in the set is *clear*.
- A *successor* of a set is a set that one round can leave. A set's *depth* is the number of rounds
  that led to it.
- A hole's *sources* are the holes from which the bunny can move to it. Its *guard* is those of its
  sources that are in the set. The hole is clear in the next round only if all its guard is checked.
- A stored set *covers* every set that contains it. A covered set is no easier to clear than the
  stored one, so a search drops it.
- A board has two *sides* if every move crosses from one to the other, as on a line or a grid. The
  *parts* of a set are its holes on each side.
- `NEVER` stands for the number of rounds where no sequence wins.
- *Work* is counted in a `Budget`. The numbers in calls of `spend` are rough estimates, in
  operations on sets. They decide whose turn it is and when a method gives up, never what is true.
"""
