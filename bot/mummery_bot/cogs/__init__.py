"""The commands and listeners, one subject a file."""
