"""The search's hot loops, compiled by Numba. Here a set is a row of 64-bit words.

Each kernel that Python calls begins by *borrowing* its arrays. See `borrowing.py`.
"""
