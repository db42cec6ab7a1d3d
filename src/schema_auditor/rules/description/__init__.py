"""Tool descriptions."""
