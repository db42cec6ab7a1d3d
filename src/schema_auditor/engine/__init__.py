"""Runs the rules and turns what they raise into a report."""
