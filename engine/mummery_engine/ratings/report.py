"""What the votes show: the table, its findings in words, and the best-rated pieces."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import repeat
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Select, func, literal, select, union_all

from mummery_engine.ratings.arms import Arm, Variant
from mummery_engine.ratings.findings import findings_of
from mummery_engine.ratings.records import SCORES, Kept
from mummery_engine.ratings.results import Rated, Row, tabulate
from mummery_engine.ratings.schema import pieces, votes
from mummery_engine.ratings.store import Store

# Ranking adds a few middling votes to each piece, so that one 5 doesn't beat twenty 4s and 5s.
_PRIOR_VOTES = 2
_PRIOR_SCORE = 3.0

_FACTS = pieces.c["kind", "method", "settings", "corpus", "length"]
_TALLIES = (
    func.count().filter(votes.c.blind),
    func.sum(votes.c.score).filter(votes.c.blind),
    *(func.count().filter(votes.c.score == score) for score in SCORES),
)

_Query = Select[*tuple[Any, ...]]


class Report(Struct, frozen=True):
    """`pieces` and `votes` count what the rows hold: rated pieces that nobody edited."""

    pieces: int
    votes: int
    rows: tuple[Row, ...]
    findings: tuple[str, ...]
    best: tuple[Kept, ...]


async def build_report(
    store: Store, audience: int | None = None, best: int = 5, trials_until: datetime | None = None
) -> Report:
    """Return the figures for everyone's votes, and the best pieces of one audience or of all.

    Trials served after `trials_until` stay out of the figures while they are blind, since the
    row that a vote lands in would give the method away.
    """
    counted = [~pieces.c.edited]
    if trials_until:
        counted.append(~pieces.c.blind | (pieces.c.created <= trials_until.timestamp()))
    found = await store.database.rows(union_all(_kept_once(*counted), _queued(*counted)))
    rows = await asyncio.to_thread(tabulate, _rated(found))
    return Report(
        pieces=sum(row.pieces for row in rows),
        votes=sum(row.votes for row in rows),
        rows=rows,
        findings=tuple(findings_of(rows)),
        best=await _best(store, audience, best),
    )


def _kept_once(*counted: ColumnElement[bool]) -> _Query:
    """Select each pattern of votes with how many pieces have it, which spares most of the rows."""
    by_piece = select(votes.c.piece, *_TALLIES).group_by(votes.c.piece).subquery()
    pattern = (*by_piece.c[1:], *_FACTS)
    return (
        select(func.count(), *pattern)
        .join_from(by_piece, pieces, by_piece.c.piece == pieces.c.id)
        .where(pieces.c.queued_as.is_(None), *counted)
        .group_by(*pattern)
    )


def _queued(*counted: ColumnElement[bool]) -> _Query:
    """Select the same for queued scenes. Each is one piece, however many servers were shown it."""
    return (
        select(literal(1), *_TALLIES, *_FACTS)
        .join_from(pieces, votes)
        .where(pieces.c.queued_as.is_not(None), *counted)
        .group_by(pieces.c.queued_as, *_FACTS)
    )


def _rated(rows: Iterable[Sequence[Any]]) -> Iterator[Rated]:
    for alike, blind_votes, blind_total, *histogram, kind, method, settings, corpus, length in rows:
        blind_mean = blind_total / blind_votes if blind_votes else None
        arm = _arm(kind, method, settings)
        yield from repeat(Rated(arm, (corpus, length), histogram, blind_votes, blind_mean), alike)


@cache
def _arm(kind: str, method: str, settings: str) -> Arm:
    return Arm(kind, method, msgspec.json.decode(settings, type=Variant))


async def _best(store: Store, audience: int | None, count: int) -> tuple[Kept, ...]:
    merit = (func.sum(votes.c.score) + _PRIOR_SCORE * _PRIOR_VOTES) / (func.count() + _PRIOR_VOTES)
    query = select(pieces.c.id).join_from(pieces, votes).where(~pieces.c.taken_down)
    if audience is not None:
        query = query.where(pieces.c.audience == audience)
    query = query.group_by(pieces.c.id).order_by(merit.desc(), pieces.c.id.desc()).limit(count)
    ids = [row.id for row in await store.database.rows(query)]
    found = await store.find(pieces.c.id.in_(ids))
    rated = [kept for kept in found if kept.votes]  # a last vote may have just been withdrawn
    return tuple(sorted(rated, key=lambda kept: ids.index(kept.id)))
