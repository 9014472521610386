"""Slurs, which old books hold and which must not reach a reader.

Words whose usual sense is harmless ("spade", "cracker", "queer") are not listed.
"""

import re

_TAKING_S = """
    beaner blackamoor chinaman coolie coon dago darkey darkie dyke faggot golliwog gook gyp
    halfbreed halfcaste hottentot injun jap kaffir kafir kike mongoloid mulatto negroid nigga
    niggah nigger octoroon paki quadroon raghead redskin retard sambo shemale spastic spic squaw
    towelhead wetback wog wop yid
"""
_AS_THEY_STAND = """
    chinamen dagoes darky fag fags gipsies gipsy gypped gypsies gypsy jewess jewesses mulattoes
    negress negresses negro negroes negros piccaninnies piccaninny pickaninnies pickaninny
    retarded trannies tranny
"""

SLURS: frozenset[str] = frozenset(
    [word + ending for word in _TAKING_S.split() for ending in ("", "s")] + _AS_THEY_STAND.split()
)

_WORD = re.compile(r"half-(?:breed|caste)s?\b|[^\W\d_]+", re.IGNORECASE)


def _is_slur(word: str) -> bool:
    return word.lower().replace("-", "") in SLURS


def offensive(text: str) -> bool:
    """Say whether a slur stands in the text as a whole word, in any letter case."""
    return any(map(_is_slur, _WORD.findall(text)))


def masked(text: str) -> str:
    """Return the text, at the same length, with all but the first letter of each slur hidden."""
    return _WORD.sub(lambda m: m[0][0].ljust(len(m[0]), "*") if _is_slur(m[0]) else m[0], text)
