"""The duel: `question` is the door, to `best_play` for both sides or to `given_mix`."""
