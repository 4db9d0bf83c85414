"""Typed lines into commands, and events into sentences."""
