"""What a JSON Schema means: its keywords, its validity, and the values that it accepts."""
