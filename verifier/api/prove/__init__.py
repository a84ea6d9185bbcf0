"""Does a strategy win for every N?

`claims` has the question and its answers, and `read_claim` reads the question. `decide` answers it
with z3, and with the runs of `verify` in `single_boards`.
"""
