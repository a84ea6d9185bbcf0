"""Does a strategy guarantee capture?

`decide` gives the verdict, and `one_board` adds the notes and what else an answer shows. `ranges`
does that for many boards, `marking/` for many sequences, and `asserting` for a user's own test.
"""
