"""A script corpus compiled to NumPy arrays, and the cache that keeps it."""
