"""The rules engine: frozen state in, new state and events out. It names no game."""
