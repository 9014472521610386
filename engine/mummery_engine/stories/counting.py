"""Counts the words and relations in parsed sentences, as the story paper did with RASP."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from mummery_engine.decency import offensive
from mummery_engine.stories.lore import Chains, Lore, Table, Usage, make_lore

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Observation = tuple[str, str, str]  # a table of `Usage` or `Chains`, its row and its column

_PRONOUNS = {
    form: forms[0]
    for forms in (("he", "him", "his", "himself"), ("she", "her", "herself"), ("it", "its"))
    for form in forms
}
_DEGREES = ("very", "so", "too", "quite", "rather", "pretty")  # RG in the paper's tag set
_PRONOUN_REACH = 12  # tokens


def count(sentences: Iterable["Doc"]) -> Counter[Observation]:
    """Count everything in some sentences, leaving out any that holds a slur."""
    decent = (sentence for sentence in sentences if not offensive(sentence.text))
    return Counter(seen for sentence in decent for seen in _observe(sentence))


def tabulate(counts: Counter[Observation], words: int, tales: int) -> Lore:
    """Sort counts into their tables, without what was seen only once."""
    tables: dict[str, Table] = defaultdict(lambda: defaultdict(dict))
    for (table, row, column), times in counts.items():
        if times > 1:
            tables[table][row][column] = times
    tables["names"] = {
        name: row for name, row in tables["names"].items() if name.lower() not in tables["common"]
    }
    usage = Usage(*(dict(tables[name]) for name in Usage.__struct_fields__))
    chains = Chains(*(dict(tables[name]) for name in Chains.__struct_fields__))
    return make_lore(words, tales, usage, chains)


def _observe(sentence: "Doc") -> Iterator[Observation]:
    tokens = [token for token in sentence if token.norm_.isalpha()]
    yield from _sequences([token.norm_ for token in tokens])
    for token in tokens:
        yield "tags", token.norm_, "RG" if _is_degree(token) else token.tag_
        if token.is_lower:
            yield "common", token.text, ""  # so that "Beauty" and "Ring" are not taken for names
        if _is_noun(token):
            yield from _noun(token)
        elif token.pos_ == "VERB":
            yield from _verb(token)


def _sequences(words: list[str]) -> Iterator[Observation]:
    for size in (2, 3):
        for start in range(len(words) - size + 1):
            run = words[start : start + size]
            yield "forward", " ".join(run[:-1]), run[-1]
            yield "backward", " ".join(run[1:]), run[0]


def _noun(token: "Token") -> Iterator[Observation]:
    noun = _lemma(token)
    yield "nouns", noun, "plural" if token.tag_.endswith("S") else "singular"
    for child in token.lefts:
        if child.dep_ == "amod" and child.is_alpha:
            yield "adjectives", noun, _compound(child)
    if token.dep_ == "nsubj":
        yield "deeds", noun, _lemma(token.head)
        is_name = token.tag_ == "NNP" and token.is_title and not token.n_lefts
        if is_name and (pronoun := _next_pronoun(token)):
            yield "names", token.text, pronoun


def _verb(token: "Token") -> Iterator[Observation]:
    verb = _lemma(token)
    if token.tag_ == "VBD":
        yield "pasts", verb, token.norm_
    for thing in _nouns_under(token, "dobj"):
        yield "objects", verb, _lemma(thing)
        for subject in token.lefts:
            if subject.dep_ == "nsubj" and subject.is_alpha:
                yield "clauses", verb, f"{subject.lower_} {thing.lower_}"
    for link in token.rights:
        if link.dep_ == "prep":
            for thing in _nouns_under(link, "pobj"):
                yield "prepositions", verb, f"{link.lower_} {_lemma(thing)}"


def _next_pronoun(subject: "Token") -> str:
    """Return the pronoun that follows a subject before anyone else is named."""
    for token in subject.doc[subject.i + 1 : subject.i + _PRONOUN_REACH]:
        if token.is_quote or token.pos_ == "PROPN":
            break
        if token.lower_ in _PRONOUNS and token.dep_ in ("nsubj", "poss"):
            return _PRONOUNS[token.lower_]
    return ""


def _compound(adjective: "Token") -> str:
    """Keep "one-eyed" whole, though the parser cuts it at the hyphen."""
    before = adjective.doc[max(adjective.i - 2, 0) : adjective.i + 1]
    joined = len(before) == 3 and before[1].text == "-" and " " not in before.text
    return before.text.lower() if joined else adjective.lower_


def _nouns_under(head: "Token", relation: str) -> list["Token"]:
    return [child for child in head.rights if child.dep_ == relation and _is_noun(child)]


def _is_noun(token: "Token") -> bool:
    return token.pos_ in ("NOUN", "PROPN") and token.is_alpha


def _is_degree(token: "Token") -> bool:
    return token.lower_ in _DEGREES and token.head.tag_ == "JJ" and token.head.i == token.i + 1


def _lemma(token: "Token") -> str:
    return token.lemma_.lower()
