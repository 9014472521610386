"""The engine behind every front end."""
