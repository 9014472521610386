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


def test_a_run_into_the_next_cue_is_a_copy_though_the_speech_holds_a_direction(tmp_path):
    talk = (
        "ANA. It is dark, Ben. [She sits down.] Where did you put the old lamp?\n\nBEN. Here.\n\n"
    )
    (tmp_path / "play.txt").write_text(talk * 12, "utf-8")
    corpus = compile_origins([origin_of(tmp_path / "play.txt")], unreported)
    assert corpus.originality.copies("where did you put the old lamp , ben ?", 7)
