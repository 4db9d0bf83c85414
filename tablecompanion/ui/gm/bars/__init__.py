"""The strips above, below and beside the board."""
