"""What the hunter does: sequences, their notation and the catalog. Plain data in and out."""
