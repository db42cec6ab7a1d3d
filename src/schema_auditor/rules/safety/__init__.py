"""Hygiene of every string that a model reads."""
