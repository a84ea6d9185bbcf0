"""The answers of `bunny prove`: for a text, and for code."""

from verifier.views.prove import code, theorem

__all__ = ["code", "theorem"]
