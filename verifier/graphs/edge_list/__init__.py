"""The edge list, which is what a file is taken for when it is in no other format.

Nearly any text fits that shape, so most of this package looks for signs that a file means
something else, and then refuses it. Start reading at `reader`. `layout` finds the titles and the
header. `counts`, `other_tables`, `columns`, `prose` and `names` each look for one kind of sign.

A lone hole is a row with a single name: a hole that may have no edge.
"""
