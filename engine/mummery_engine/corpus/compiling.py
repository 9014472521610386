"""Turns files into a compiled corpus."""

from collections.abc import Sequence

from mummery_engine.background import Progress, unreported
from mummery_engine.corpus.chains import ORDERS, build_chains
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import index_text
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin, Script


def compile_origins(origins: Sequence[Origin], progress: Progress) -> Corpus:
    """Read and compile one corpus, or several as a blend."""
    return compile_scripts([read_script(origin, progress) for origin in origins], progress)


def compile_scripts(scripts: Sequence[Script], progress: Progress = unreported) -> Corpus:
    """Compile scripts that have been read."""
    text = index_text(scripts)
    chains = dict(zip(ORDERS, build_chains(text), strict=True))
    return Corpus(text, chains, tuple(note for script in scripts for note in script.notes))
