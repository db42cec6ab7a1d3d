"""Facts derived from a definition, shared by rules and advice."""
