import tracemalloc

from mummery_corpora import FOLDER
from mummery_engine.background import unreported
from mummery_engine.corpus.compiling import compile_origins
from mummery_engine.reading.files import origin_of


def test_trying_many_copy_limits_does_not_keep_an_index_for_each():
    corpus = compile_origins([origin_of(FOLDER / "marigold" / "ep01.txt")], unreported)
    originality, line = corpus.originality, "nobody in the episode says this"
    originality.copies(line, 7)
    tracemalloc.start()
    assert not any(originality.copies(line, limit) for limit in range(3, 60))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10 * originality.usual_windows.nbytes
