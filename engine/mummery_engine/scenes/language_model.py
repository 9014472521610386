"""Asks a causal language model how likely some texts are, and what it makes of them."""

import threading
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from mummery_engine.corpus.arrays import Array

_LONGEST_CONTEXT = 160  # tokens
_LONGEST_TEXT = 70
_DEPTH = 0.6  # of the layers: later ones are busy with the next token


class LanguageModel:
    """Runs on the processor. PyTorch is an extra, and is imported only here."""

    def __init__(self, name: str) -> None:
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).eval()
        self._turn = threading.Lock()

    def likelihoods(self, context: str, texts: Sequence[str]) -> list[list[float]]:
        """Return the log probability of each token of each text, were it to follow the context."""
        import torch

        with self._turn, torch.inference_mode():
            shared = self._encode(f"\n{context}")[-_LONGEST_CONTEXT:]
            own = [self._encode(text)[:_LONGEST_TEXT] for text in texts]
            # The context's last token is repeated for each text, to predict its first.
            inputs = _side_by_side(shared[:-1], [[shared[-1], *tokens[:-1]] for tokens in own])
            targets = torch.tensor([token for tokens in own for token in tokens])
            logits = self._model(**inputs, logits_to_keep=len(targets)).logits[0, -len(targets) :]
            losses = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
        values: list[float] = (-losses).tolist()
        return [values[a:b] for a, b in pairwise([0, *accumulate(map(len, own))])]

    def impressions(self, context: str, passages: Sequence[Sequence[str]]) -> Array:
        """Return for each passage the model's inner state over and after its first text, and over
        and after the whole."""
        import torch

        with self._turn, torch.inference_mode():
            shared = self._encode(f"\n{context}")
            own = [[self._encode(text)[:_LONGEST_TEXT] for text in texts] for texts in passages]
            joined = [[token for tokens in texts for token in tokens] for texts in own]
            states = self._states(_side_by_side(shared, joined))[len(shared) :]
        wholes = np.split(states, np.cumsum([*map(len, joined)])[:-1])
        firsts = [whole[: len(texts[0])] for whole, texts in zip(wholes, own, strict=True)]
        return np.array(
            [
                np.hstack((first.mean(axis=0), first[-1], whole.mean(axis=0), whole[-1]))
                for first, whole in zip(firsts, wholes, strict=True)
            ]
        )

    def _states(self, inputs: dict[str, Any]) -> Array:
        """Return each token's state at `_DEPTH`. Most kinds of model then skip the later layers."""
        config = self._model.config
        layers, depth = config.num_hidden_layers, int(_DEPTH * config.num_hidden_layers)
        config.num_hidden_layers = depth + 1
        try:
            outputs = self._model.base_model(**inputs, output_hidden_states=True)
        finally:
            config.num_hidden_layers = layers
        states: Array = outputs.hidden_states[depth][0].numpy()
        return states

    def _encode(self, text: str) -> list[int]:
        tokens: list[int] = self._tokenizer.encode(text, add_special_tokens=False)
        return tokens


def _side_by_side(shared: list[int], texts: list[list[int]]) -> dict[str, Any]:
    """Return one sequence for a model, in which each text sees only the `shared` and itself."""
    import torch

    parts = [shared, *texts]
    owners = torch.tensor([owner for owner, part in enumerate(parts) for _ in part])
    places = [*range(len(shared)), *(len(shared) + at for own in texts for at in range(len(own)))]
    sees = ((owners[:, None] == owners) | (owners == 0)).tril()
    return {
        "input_ids": torch.tensor([[token for part in parts for token in part]]),
        "position_ids": torch.tensor([places]),
        "attention_mask": torch.where(sees, 0.0, torch.finfo(torch.float32).min)[None, None],
        "use_cache": False,
    }
