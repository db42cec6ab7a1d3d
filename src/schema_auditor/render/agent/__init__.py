"""Answers for an agent: short, worst first, with the next step."""
