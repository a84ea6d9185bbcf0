"""What is the shortest guaranteed sequence? `jobs` has what `hunters` needs too."""
