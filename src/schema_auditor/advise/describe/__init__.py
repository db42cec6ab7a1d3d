"""Writes a tool's description from known facts, asks for the missing ones, and reviews a draft."""
