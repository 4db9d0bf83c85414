"""Refusals, limits, words, dice and formulas. Nothing here knows of a fight."""
