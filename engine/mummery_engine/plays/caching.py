"""Keeps what a play works out from a corpus, for the plays that follow."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from mummery_engine.corpus.compiled import Corpus

P = ParamSpec("P")
T = TypeVar("T")


def once_per_corpus(
    work: Callable[Concatenate[Corpus, P], T],
) -> Callable[Concatenate[Corpus, P], T]:
    """Cache a function's results. Unlike `functools.cache`, this lets an unused corpus be freed."""
    results = WeakKeyDictionary[Corpus, dict[object, T]]()

    @wraps(work)
    def remembered(corpus: Corpus, /, *args: P.args, **kwargs: P.kwargs) -> T:
        known, key = results.setdefault(corpus, {}), (args, *kwargs.items())
        if key not in known:
            known[key] = work(corpus, *args, **kwargs)
        return known[key]

    return remembered
