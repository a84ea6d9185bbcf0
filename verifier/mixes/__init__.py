"""The duel: a hunter with coins against a bunny that knows the plan, but not the tosses.

A *mix* gives a whole weight to each of some sequences, or of some walks. The *score* is what the
bunny wants high and the hunter low: the mean round of capture or, with a deadline, the chance of
still being free after it. A mix *secures* a score if no reply of the other side does better.

Methods may guess in floating point. What a mix secures is always worked out exactly.

`arena` has the game and the mixes, `bounds` keeps each side's best, and `solve` gives the methods
their turns. `bunny_reply` and `hunter_reply` find what a mix secures. Small boards are solved by
`double_oracle`, with `matrix_game`, `beam` and `symmetries`. Large ones get `strides` for the
hunter, and `spreading` and `patches` for the bunny. `fresh_draws` rates a mix that the user gives.
"""
