"""Shortest sequences, and the evidence that none is shorter. Start reading at `solve`."""
