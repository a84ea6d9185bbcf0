"""Why is the answer right? These are the facts that `views/explain/` puts into words."""
