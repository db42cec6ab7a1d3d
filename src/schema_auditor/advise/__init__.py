"""Descriptions, tool search and comparison."""
