"""Asks a causal language model how likely some texts are."""

import threading
from collections.abc import Sequence
from itertools import accumulate, pairwise

_LONGEST_CONTEXT = 160  # tokens
_LONGEST_TEXT = 120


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
        """Return the log probability of each token of each text, were it to follow the context.

        All go through the model as one sequence, in which a text sees only the context and itself.
        """
        import torch

        with self._turn, torch.inference_mode():
            shared = self._encode(f"\n{context}")[-_LONGEST_CONTEXT:]
            own = [self._encode(text)[:_LONGEST_TEXT] for text in texts]
            # The context's last token is repeated for each text, to predict its first.
            parts = [shared[:-1], *([shared[-1], *tokens[:-1]] for tokens in own)]
            owners = torch.tensor([owner for owner, part in enumerate(parts) for _ in part])
            start = len(parts[0])
            places = [*range(start), *(start + at for part in parts[1:] for at in range(len(part)))]
            sees = ((owners[:, None] == owners) | (owners == 0)).tril()
            logits = self._model(
                input_ids=torch.tensor([[token for part in parts for token in part]]),
                position_ids=torch.tensor([places]),
                attention_mask=torch.where(sees, 0.0, torch.finfo(torch.float32).min)[None, None],
                logits_to_keep=len(owners) - start,
                use_cache=False,
            ).logits[0, start - len(owners) :]
            targets = torch.tensor([token for tokens in own for token in tokens])
            losses = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
        values: list[float] = (-losses).tolist()
        return [values[a:b] for a, b in pairwise([0, *accumulate(map(len, own))])]

    def _encode(self, text: str) -> list[int]:
        tokens: list[int] = self._tokenizer.encode(text, add_special_tokens=False)
        return tokens
