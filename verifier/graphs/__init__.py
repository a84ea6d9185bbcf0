"""Boards from their names and from files."""
