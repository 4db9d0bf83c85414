"""Laying out and painting a card of the GM's board."""
