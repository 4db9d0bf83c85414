"""A player's seat: what it is shown, what it may ask, and how each request is ruled on."""
