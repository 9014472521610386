"""The store of pieces and votes, blind trials, and what the votes show."""
