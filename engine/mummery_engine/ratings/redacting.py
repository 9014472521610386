"""Takes out of a piece or a report whatever must not be published, wherever it stands."""

from collections.abc import Callable
from typing import Any

import msgspec


def redacted(value: object, redact: Callable[[str], str]) -> Any:
    """Return a value as the plain data of its JSON, with `redact` applied to every string."""

    def throughout(data: Any) -> Any:
        if isinstance(data, dict):
            return {key: throughout(part) for key, part in data.items()}
        if isinstance(data, list | tuple):
            return [*map(throughout, data)]
        return redact(data) if isinstance(data, str) else data

    return throughout(msgspec.to_builtins(value))
