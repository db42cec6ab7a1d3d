"""Tool names."""
