"""Fairy tales: learning from books, planning a plot, and telling it."""
