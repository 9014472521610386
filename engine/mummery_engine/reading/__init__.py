"""Turns the files that people have into one model of a script."""
