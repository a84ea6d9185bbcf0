"""Strategies as text: tokens, then labels, then a program with N symbolic, then a sequence."""
