"""The static site that runs bunnyproof in a browser. See docs/playground.md."""
