"""Widgets and painting. What both screens use is here; `gm` and `player` hold the rest."""
