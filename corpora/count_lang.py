"""Rebuilds the bundled counts: python corpora/count_lang.py FOLDER_OF_THE_FAIRY_BOOKS"""

import sys
from pathlib import Path

from mummery_corpora import FOLDER
from mummery_engine.reading.files import origin_of
from mummery_engine.settings import CorporaSettings
from mummery_engine.stories.learning import learn


def show(task: str, done: int, total: int) -> None:
    print(f"\r{task}: {done}/{total}", end="\n" * (done == total), file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    learn(origin_of(Path(sys.argv[1])), FOLDER / "lang.counts", CorporaSettings().spacy_model, show)
