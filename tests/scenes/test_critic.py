import os
import sys

import pytest

from mummery_engine import SceneRequest, Settings, Speech
from mummery_engine.errors import WritingError
from mummery_engine.scenes import critic


class Fussy:
    """A model that can't bear one word."""

    def __init__(self, _name):
        pass

    def likelihoods(self, _context, texts):
        return [[-30.0 if word == "that" else -3.0 for word in text.split()] for text in texts]


async def test_the_critic_chooses_among_the_chains_words(scene, monkeypatch):
    monkeypatch.setattr(critic, "LanguageModel", Fussy)

    async def spoken(**settings):
        pieces = [await scene(seed=seed, **settings) for seed in range(10)]
        assert {len(piece.lines) for piece in pieces} == {16}
        return [line for piece in pieces for line in piece.lines if isinstance(line, Speech)]

    free, judged = await spoken(), await spoken(critic=True)
    assert sum(" that " in line.text for line in judged) < sum(
        " that " in line.text for line in free
    )
    assert all(line.sources for line in judged)


async def test_without_the_extra_the_message_says_what_to_install(engine, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(WritingError, match="--extra critic"):
        await engine.write(SceneRequest(critic=True))


@pytest.mark.skipif(
    not os.environ.get("MUMMERY_TEST_CRITIC"),
    reason="set MUMMERY_TEST_CRITIC to download the model",
)
def test_the_real_model_scores_each_text_as_if_it_were_alone():
    model = critic.LanguageModel(Settings().critic.model)
    texts = ['"It is ten past three."\n', '"Three past is ten it."\n']
    together = model.likelihoods('"What time is it?"\n', texts)
    assert sum(together[0]) > sum(together[1])
    assert together[1] == pytest.approx(
        model.likelihoods('"What time is it?"\n', texts[1:])[0], abs=0.01
    )
