"""Runs gensim's decomposition of a term matrix in a process of its own.

Importing gensim takes as long as reading a million words, so the two happen side by side. This
file is that process's program too, and imports nothing of the engine.
"""

import gc
import os
import pickle
import subprocess
import sys
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_TURNS = 12


class Decomposer:
    """Does one decomposition. The process starts when it is first needed, or at `start`."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()

    def start(self) -> "subprocess.Popen[bytes]":
        """Let the import begin."""
        pipe, alone = subprocess.PIPE, {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=pipe, stdout=pipe, stderr=pipe, env=alone
        )
        return self._process

    def loadings(self, weights: Array, rows: Array, columns: Array, topics: int) -> Array:
        """Return each row's loading on each topic, given the cells of a matrix of documents."""
        process = self.start()
        answer, complaint = process.communicate(pickle.dumps((weights, rows, columns, topics)))
        if process.returncode:
            raise RuntimeError(f"Finding topics failed: {complaint.decode(errors='replace')}")
        loadings: Array = pickle.loads(answer)
        return loadings


def _serve() -> None:
    gc.disable()  # collecting would slow the imports, in a process that is about to end
    # LsiModel would call this, but without passing on the seed.
    from gensim.models.lsimodel import stochastic_svd
    from scipy.sparse import csc_matrix

    weights, rows, columns, topics = pickle.load(sys.stdin.buffer)
    matrix = csc_matrix((weights, (rows, columns)), dtype=np.float64)
    matrix = csc_matrix(matrix.multiply(1 / np.sqrt(matrix.power(2).sum(axis=0).clip(1e-9))))
    height = matrix.shape[0]
    left, _ = stochastic_svd(matrix, topics, height, extra_dims=16, power_iters=2, random_seed=1)
    pickle.dump(_varimax(left[:, :topics]), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # unloading SciPy would keep the caller waiting


def _varimax(loadings: Array) -> Array:
    """Turn the axes so that each has few strong terms, all positive, and so reads as a subject."""
    turned = loadings
    for _ in range(_TURNS):
        squares = turned * turned
        left, _, right = np.linalg.svd(loadings.T @ (turned * (squares - squares.mean(axis=0))))
        turned = loadings @ (left @ right)
    signed: Array = turned * np.sign((turned * np.abs(turned)).sum(axis=0))
    return signed


if __name__ == "__main__":
    _serve()
