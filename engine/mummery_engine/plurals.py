"""Numbers with their nouns, for messages."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun, such as "1 vote" or "1,200 votes"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
