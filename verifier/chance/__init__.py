"""The random bunny: exact odds, sampling, the lowest mean and bounds on it."""
