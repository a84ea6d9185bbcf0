"""Many boards: families, workers and resuming. Start reading at `run`."""
