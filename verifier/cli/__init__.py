"""The `bunny` command: a thin module for each subcommand, which reads, calls and shows."""
