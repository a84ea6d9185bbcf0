"""Answers as people and scripts read them: terminal, JSON, plots and the page."""
