"""Small modal screens, each of which asks or shows one thing."""
