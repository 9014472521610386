"""The Textual app: a stage to write on, and rooms for history, corpora and ratings."""
