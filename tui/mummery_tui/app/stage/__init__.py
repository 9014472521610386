"""The first screen, where pieces are performed and reworked."""
