"""The `reply` method: a chain over exchanges, each speech of which is reworded by jumps."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from mummery_engine.errors import WritingError
from mummery_engine.lines import Heading, Line
from mummery_engine.pieces import Draft
from mummery_engine.scenes.casting import are_strangers
from mummery_engine.scenes.conversing import continuations
from mummery_engine.scenes.directions import directions_for
from mummery_engine.scenes.headings import heading_at, title_of
from mummery_engine.scenes.responding import responses
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Voiced

if TYPE_CHECKING:
    from mummery_engine.scenes.critic import Critic

_FEWEST_WITH_HEADING = 4
_LINES_TO_A_DIRECTION = 5


def reply_scene(stage: Stage, lines: int, critic: "Critic | None") -> Draft:
    """Plan a scene's first passages, which give it its title and heading, and leave the rest."""
    has_heading = lines >= _FEWEST_WITH_HEADING
    body = lines - has_heading
    talk = Talk(stage, critic)
    directions = body // _LINES_TO_A_DIRECTION * stage.corpus.has_directions
    plan = talk.plan(body - directions)
    title, sources = title_of(stage, [words.positions for own in plan for words in own.wordings])
    heading = heading_at(stage, plan[0].passage.first) or Heading(title.upper(), sources)
    opening = [stage.show(heading)] if has_heading else []
    return Draft(title, chain(opening, talk.lines(body - directions, directions, plan)))


class Talk:
    """Writes speeches and directions onto a stage."""

    def __init__(self, stage: Stage, critic: "Critic | None" = None) -> None:
        self._stage = stage
        self._critic = critic
        self._are_strangers = are_strangers(stage.corpus, stage.cast)

    def plan(self, speeches: int) -> list[Voiced]:
        """Return one or more passages to go on with, when `speeches` are left to write."""
        stage, count = self._stage, self._critic.options if self._critic else 1
        if self._are_strangers:
            options = responses(stage, self._next_speaker(), count, closes=speeches == 1)
        else:
            options = continuations(stage, speeches, count)
        if not options:
            raise exhausted(stage)
        return [self._critic.choose(stage, options)] if self._critic else options[0][0]

    def lines(self, speeches: int, directions: int, plan: list[Voiced]) -> Iterator[Line]:
        """Yield exactly so many lines. A direction that can't be found becomes a speech."""
        stage, share = self._stage, directions / speeches
        while speeches or directions:
            if not speeches:
                speeches, directions = directions, 0
            voiced, *plan = plan or self.plan(speeches)
            passage = voiced.passage
            speeches -= len(passage.cuts)
            spoken = voiced.speeches()
            stage.remember(
                stage.corpus.terms.lookup(w for own in voiced.wordings for w in own.words)
            )
            due = directions - int(share * speeches + 1e-9)
            actions = dict(directions_for(stage, passage, due, closes=not speeches and due == 1))
            directions -= len(actions)
            take(stage, voiced)
            for slot, speech in enumerate([*spoken, None]):
                yield from map(stage.show, filter(None, (actions.get(slot), speech)))

    def _next_speaker(self) -> int:
        stage = self._stage
        others = [who for who in stage.cast if who != stage.last_speaker]
        waiting = [
            who for who in others if who in stage.owes_speech or not stage.habits[stage.name(who)]
        ]
        who = (
            waiting[0]
            if waiting
            else min(others, key=lambda w: stage.habits[stage.name(w)] + 2 * stage.rng.random())
        )
        stage.habits[stage.name(who)] += 1
        return who


def take(stage: Stage, voiced: Voiced) -> None:
    """Record that a passage is being played."""
    stage.spend(voiced.passage.first, voiced.passage.last)
    for wording in voiced.wordings:
        stage.habits.update(wording.added)
        if stage.owes_subject and not set(wording.positions).isdisjoint(stage.mentions.tolist()):
            stage.owes_subject = False


def exhausted(stage: Stage) -> WritingError:
    """Explain that the corpus has no more to give."""
    words = int(stage.corpus.turns.words[0].sum())
    return WritingError(
        f"This text has {words:,} spoken words: too few for that many new lines that copy at most "
        f"{stage.max_copy} words in a row. Add more text (5,000 words suit a 16-line scene), ask "
        "for fewer lines, raise --max-copy, or use --method plain, which may copy."
    )
