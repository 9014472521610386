"""Writes pieces out as files."""
