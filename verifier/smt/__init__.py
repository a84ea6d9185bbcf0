"""Everything that is asked of z3."""
