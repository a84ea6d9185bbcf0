"""Strategies as text.

`parser.parse` takes a text through these steps, in this order:

1. `markup` takes off Markdown, LaTeX and quotes.
2. `tokens` splits the text, and `control` joins phrases such as `for i in` into one token.
3. `lengths`, `labels` and `ordinals` take off a number of rounds, titles, and labels like "Day 1".
4. `entries` and `arithmetic` read holes, ranges and brackets, with what stands between them.
5. `separators`, `ellipses` and `parser` decide what belongs to which round.

The result is a `syntax.Program`, in which N is still a symbol. `expand` turns it into the sequence
on one board. `writer` and `folding` go the other way, from a sequence to a short text.
"""
