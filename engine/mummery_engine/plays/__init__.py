"""Plays: a planned tale, acted by the characters of a script corpus."""
