"""The theme, and the pictures and shapes that every window draws with."""
