import os
import sys

import numpy as np
import pytest

from mummery_engine import Engine, SceneRequest, Settings, Speech
from mummery_engine.errors import WritingError
from mummery_engine.scenes import critic

needs_the_model = pytest.mark.skipif(
    not os.environ.get("MUMMERY_TEST_CRITIC"),
    reason="set MUMMERY_TEST_CRITIC to download the model",
)


class Partial:
    """A model with a feeling about one word."""

    def __init__(self, liking, word="that"):
        self.liking, self.word = liking, word

    def likelihoods(self, _context, texts):
        return [[self.liking if word == self.word else -2.5 for word in t.split()] for t in texts]

    def impressions(self, _context, passages):
        return np.array(
            [[self.liking * " ".join(own).split().count(self.word)] for own in passages]
        )


@pytest.fixture
def uses(monkeypatch):
    """Count the uses of a model's word in the scenes that it judges."""

    async def count(model, weights):
        monkeypatch.setattr(critic, "LanguageModel", lambda _name: model)
        monkeypatch.setattr(critic, "fitted_weights", lambda: {Settings().critic.model: weights})
        engine = Engine()
        pieces = [await engine.write(SceneRequest(seed=seed, critic=True)) for seed in range(8)]
        assert {len(piece.lines) for piece in pieces} == {16}
        lines = [line for piece in pieces for line in piece.lines if isinstance(line, Speech)]
        assert all(line.sources for line in lines)
        return sum(line.text.split().count(model.word) for line in lines)

    return count


async def test_a_model_that_was_never_fitted_chooses_among_the_chains_words(uses):
    assert await uses(Partial(-30), None) < await uses(Partial(0), None)


async def test_a_fitted_model_chooses_passages_by_its_impressions(uses):
    model = Partial(-2.5, "you")
    assert 1.5 * await uses(model, [0, 1]) < await uses(model, [0, -1])


async def test_the_critic_serves_characters_who_never_meet(engine, script, monkeypatch):
    monkeypatch.setattr(critic, "LanguageModel", lambda _name: Partial(0))
    other = script("\n".join(f"{'ANA' if n % 2 else 'BEN'}: Is it {n}?" for n in range(400)))
    piece = await engine.write(SceneRequest(corpus=("marigold", *other), seed=1, critic=True))
    assert {"ANA", "BEN"} & {line.speaker for line in piece.lines if isinstance(line, Speech)}


async def test_without_the_extra_the_message_says_what_to_install(engine, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(WritingError, match="--extra critic"):
        await engine.write(SceneRequest(critic=True))


@needs_the_model
def test_the_real_model_scores_each_text_as_if_it_were_alone():
    model = critic.LanguageModel(Settings().critic.model)
    texts = ['"It is ten past three."\n', '"Three past is ten it."\n']
    together = model.likelihoods('"What time is it?"\n', texts)
    assert sum(together[0]) > sum(together[1])
    assert together[1] == pytest.approx(
        model.likelihoods('"What time is it?"\n', texts[1:])[0], abs=0.01
    )


@needs_the_model
def test_the_real_model_prefers_a_passage_that_stands_alone():
    name = Settings().critic.model
    alone = ["Have you seen my umbrella?", "It is behind the door.", "It has a hole!", "Moths."]
    leaning = ["Nor did he, after that.", "Then the other?", "So she said.", "But both of them--"]
    impressions = critic.impressions(critic.LanguageModel(name), [alone, leaning])
    first, second = impressions @ critic.fitted_weights()[name][1:]
    assert first > second
