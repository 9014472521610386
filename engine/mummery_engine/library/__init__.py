"""The corpora that are installed, and those that can be fetched."""
