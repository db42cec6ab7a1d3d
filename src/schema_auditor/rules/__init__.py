"""The rule library: one file per rule, in a folder per category."""
