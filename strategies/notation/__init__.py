"""Strategies as text.

`parser.parse` takes a text through these steps, in this order:

1. `names` puts the board's names in quotes, and `markup` takes off comments, Markdown and LaTeX.
2. `headings` takes off titles and the numbers of a list.
3. `grammar` parses what is left by the rules in `notation.lark`.
4. `rounds` decides which holes share a round, with `holes` for formulas and `ellipses` for dots.

The result is a `syntax.Program`, in which N is still a symbol. `expand` turns it into the sequence
on one board. `plain` is a short cut past all of this for the plainest lists. `writer` and `folding`
go the other way, from a sequence to a short text.
"""
