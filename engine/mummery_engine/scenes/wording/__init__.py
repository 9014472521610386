"""Rewords one line of the corpus by jumps, until it no longer copies."""
