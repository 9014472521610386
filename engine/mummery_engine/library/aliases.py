"""A user's corrections to who is who."""

from collections.abc import Mapping

from mummery_engine.reading.decoding import clean
from mummery_engine.reading.names import tidy_name


def corrected(aliases: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """Apply changes in order. Whoever was read as a renamed speaker follows the new name."""
    result = dict(aliases)
    for typed_other, typed_name in changes.items():
        other, name = tidy_name(clean(typed_other)), tidy_name(clean(typed_name))
        if not name:
            result.pop(other, None)
            continue
        if other not in (name, result.get(name)):
            name = result.get(name, name)  # the new name may itself have been renamed
        result = {old: name if new == other else new for old, new in result.items()}
        result[other] = name
    return result
