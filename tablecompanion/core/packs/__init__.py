"""Checking a pack, trying its conditions, and standing in for one that has gone."""
