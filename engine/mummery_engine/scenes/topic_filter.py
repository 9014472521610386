"""The script paper's test of whether a line keeps to the topic (Rodrigo 2017, "Topic Modelling").

The paper fits two LDA models for every attempt. Here a model's seed is fixed, so its topics depend
on its text alone, and three shortcuts accept exactly the same lines:

- the context is modelled once for all attempts;
- a candidate with none of the context's topic words can't match, and gets no model;
- texts whose words repeat in the same pattern share a model.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from Stemmer import Stemmer

from mummery_engine.corpus import english
from mummery_engine.corpus.words import words_of

TOPICS = 3
WORDS_PER_TOPIC = 3

# The paper names no stop list. With a longer one than this, few scripts get past their first line.
_STOP_WORDS = (
    english.SUBJECTS | english.OBJECTS | english.DETERMINERS | english.AUXILIARIES
    | english.PREPOSITIONS | english.MALE_PRONOUNS | english.FEMALE_PRONOUNS
    | {"and", "but", "or", "nor", "if", "as", "so", "than", "then", "not", "all", "very", "too"}
    | {"what", "who", "how", "when", "where", "why", "which", "there", "here"}
)  # fmt: skip

Bags = tuple[tuple[tuple[int, int], ...], ...]
"""For each line, its words' numbers with their counts."""


def first_match(candidates: Sequence[str], context: Sequence[str], matches: int) -> int | None:
    """Return the first candidate whose topics match those of the context's lines often enough."""
    wanted = topic_words(context)
    for place, candidate in enumerate(candidates):
        if wanted.keys().isdisjoint(_content_words(candidate)):
            continue
        if count_matches(topic_words([candidate]), wanted) >= matches:
            return place
    return None


def count_matches(ours: Counter[str], theirs: Counter[str]) -> int:
    """Compare each word of one list of topics with each of the other, and count the equal pairs."""
    return sum(count * theirs[word] for word, count in ours.items())


def topic_words(lines: Sequence[str]) -> Counter[str]:
    """Return the leading words of some lines' topics, and how many topics each leads."""
    words, bags = bags_of_words(lines)
    return Counter(words[number] for number in _remembered_fit(bags))


def bags_of_words(lines: Sequence[str]) -> tuple[list[str], Bags]:
    """Number the content words of some lines, and count them in each line that has any."""
    numbers: dict[str, int] = {}
    bags = []
    for line in lines:
        content = Counter(_content_words(line))
        bags.append(tuple((numbers.setdefault(w, len(numbers)), n) for w, n in content.items()))
    return list(numbers), tuple(filter(None, bags))


def fit(bags: Bags) -> tuple[int, ...]:
    """Fit a fresh LDA model, and return the numbers of each topic's leading words."""
    if not bags:
        return ()
    from gensim.models import LdaModel

    logging.getLogger("gensim").setLevel(logging.ERROR)  # it warns that every such text is short
    names = {number: str(number) for bag in bags for number, _ in bag}
    model = LdaModel(bags, num_topics=TOPICS, id2word=names, eval_every=None, random_state=0)
    topics = model.show_topics(TOPICS, WORDS_PER_TOPIC, formatted=False)
    return tuple(int(name) for _, leading in topics for name, _ in leading)


_remembered_fit = lru_cache(maxsize=1024)(fit)


def _content_words(line: str) -> Iterator[str]:
    return chain.from_iterable(map(_stems, line.split()))


@lru_cache(maxsize=2**16)
def _stems(token: str) -> tuple[str, ...]:
    words = [word for word in words_of(token) if word not in _STOP_WORDS]
    return tuple(Stemmer("english", 0).stemWords(words))
