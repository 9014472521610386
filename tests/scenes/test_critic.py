import os
import sys

import pytest

from mummery_engine import Engine, SceneRequest, Settings, Speech
from mummery_engine.errors import WritingError
from mummery_engine.scenes import critic


class Partial:
    """A model with a feeling about one word."""

    def __init__(self, liking):
        self.liking = liking

    def likelihoods(self, _context, texts):
        return [[self.liking if word == "that" else -2.5 for word in t.split()] for t in texts]


async def test_the_critic_chooses_among_the_chains_words(monkeypatch):
    async def spoken(liking):
        monkeypatch.setattr(critic, "LanguageModel", lambda _name: Partial(liking))
        engine = Engine()
        pieces = [await engine.write(SceneRequest(seed=seed, critic=True)) for seed in range(8)]
        assert {len(piece.lines) for piece in pieces} == {16}
        lines = [line for piece in pieces for line in piece.lines if isinstance(line, Speech)]
        assert all(line.sources for line in lines)
        return sum(line.text.split().count("that") for line in lines)

    assert await spoken(-30) < await spoken(0)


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
