"""The players' screen, drawn from the player view alone."""
