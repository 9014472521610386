"""Ridge regression over several corpora, each of which tests the fit to the others."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from mummery_engine.corpus.arrays import Array

Table = Array | sparse.csr_array
"""A row for each example."""


def fit(tables: Sequence[Table], marks: Sequence[Array], restraints: Array) -> tuple[Array, float]:
    """Return weights, and the share of the variance that they explain within an unseen corpus.

    A scene chooses within one corpus, so how the corpora differ from each other is taken out.
    """
    squares = [_centred_square(table.astype(float)) for table in tables]
    products = [table.T @ (own - own.mean()) for table, own in zip(tables, marks, strict=True)]
    square, product = sum(squares) + np.diag(restraints), sum(products)
    unseen = (
        np.linalg.solve(square - own_square, product - own_product)
        for own_square, own_product in zip(squares, products, strict=True)
    )
    missed = sum(
        np.var(own - table @ weights) * len(own)
        for table, own, weights in zip(tables, marks, unseen, strict=True)
    )
    explained = 1 - missed / sum(own.var() * len(own) for own in marks)
    return np.linalg.solve(square, product), float(explained)


def _centred_square(table: Table) -> Array:
    means = table.mean(axis=0)
    return table.T @ table - table.shape[0] * np.outer(means, means)
