"""Behaviour hints."""
