"""Reachable-set propagation, escapes and their diagnosis."""
