"""Carrying out a command on an encounter."""
