"""The `reply` method: a chain over exchanges, each speech of which is reworded by jumps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from mummery_engine.lines import Heading, Line, Speech
from mummery_engine.pieces import Draft
from mummery_engine.scenes.casting import are_strangers, partners
from mummery_engine.scenes.conversing import Search
from mummery_engine.scenes.directions import directions_for
from mummery_engine.scenes.headings import heading_at
from mummery_engine.scenes.responding import responses
from mummery_engine.scenes.stage import Stage, exhausted
from mummery_engine.scenes.titles import title_of
from mummery_engine.scenes.turning import has_arrivals, turning_points
from mummery_engine.scenes.voicing import Voiced, revoiced, take

if TYPE_CHECKING:
    from mummery_engine.scenes.critic import Critic

_LEEWAY = 0.0058  # of the corpus; with more, a run of scenes would share its passages
_HALF_A_SCENE = 23  # turns of that which its own passages take up
_MOST_LEEWAY = 80  # turns
_TOO_FEW_LINES = "There are too few lines for the whole cast to speak."
_FEWEST_WITH_HEADING = 4
_LINES_TO_A_DIRECTION = 5


def reply_scene(stage: Stage, lines: int, critic: "Critic | None") -> Draft:
    """Plan a scene's first passages, which give it its title and heading, and leave the rest."""
    has_heading = lines >= _FEWEST_WITH_HEADING
    directions = (lines - has_heading) // _LINES_TO_A_DIRECTION * stage.corpus.is_directed
    speeches = lines - has_heading - directions
    room = int(_LEEWAY * len(stage.corpus.turns.lines)) - _HALF_A_SCENE
    leeway = max(min(room, _MOST_LEEWAY), stage.leeway)
    stage.leeway, stage.flow = (leeway * critic.reach, critic.flow) if critic else (leeway, 1)
    talk = Talk(stage, critic)
    stage.has_entrances = directions > 0 and not talk.goes_by_speech and has_arrivals(stage.corpus)
    plan = talk.plan(speeches)
    stage.admit(who for own in plan for who in own.passage.speakers)
    title, sources = title_of(stage, [words.positions for own in plan for words in own.wordings])
    heading = heading_at(stage, plan[0].passage.first) or Heading(title.upper(), sources)
    opening = [stage.show(heading)] if has_heading else []
    notes = (_TOO_FEW_LINES,) if len(stage.owes_speech) > speeches else ()
    return Draft(title, chain(opening, talk.lines(speeches, directions, plan)), notes=notes)


class Talk:
    """Writes speeches and directions onto a stage."""

    def __init__(self, stage: Stage, critic: "Critic | None" = None) -> None:
        self._stage = stage
        self._critic = critic
        self.goes_by_speech = are_strangers(stage.corpus, stage.cast)

    def plan(self, speeches: int) -> list[Voiced]:
        """Return one or more passages to go on with, when `speeches` are left to write."""
        if self.goes_by_speech:
            return self._next_speech(speeches)
        plan = self._passages(speeches)
        if not _lacks_voices(self._stage, plan, speeches):
            return plan
        self._go_by_speech(plan[0].passage.speakers)
        return self._next_speech(speeches)

    def _passages(self, speeches: int) -> list[Voiced]:
        search = Search(self._stage, speeches)
        if self._critic:
            search.consult(self._critic.merits)
        if not (plan := search.best()):
            raise exhausted(self._stage)
        return plan

    def _go_by_speech(self, speakers: Sequence[int]) -> None:
        """Give up passages, which would leave someone unheard, but keep their speakers."""
        stage = self._stage
        stage.admit(speakers)
        if len(stage.cast) == 1:
            stage.admit(partners(stage.corpus, stage.cast[0], stage.near))
        self.goes_by_speech, stage.has_entrances = True, False

    def _next_speech(self, speeches: int) -> list[Voiced]:
        stage, critic = self._stage, self._critic
        count = critic.options if critic else 1
        if not (options := responses(stage, self._next_speaker(), count, closes=speeches == 1)):
            raise exhausted(stage)
        return [(critic.choose(stage, options) if critic else options[0]).voiced]

    def lines(self, speeches: int, directions: int, plan: list[Voiced]) -> Iterator[Line]:
        """Yield exactly so many lines. A direction that can't be found becomes a speech."""
        stage, share = self._stage, directions / speeches
        while speeches or directions:
            if not speeches:
                speeches, directions = directions, 0
            if plan and any(own.words in stage.said for own in plan[0].wordings):
                plan = []  # a line that was new when it was planned has been said since
            voiced, *plan = plan or self.plan(speeches)
            voiced = (self._critic.polished if self._critic else revoiced)(stage, voiced)
            passage = voiced.passage
            speeches -= len(passage.cuts)
            spoken = voiced.speeches()
            stage.remember(
                stage.corpus.terms.lookup(w for own in voiced.wordings for w in own.words)
            )
            take(stage, voiced)
            due = directions - int(share * speeches + 1e-9)
            turning = turning_points(stage, passage, due, directions)
            actions = directions_for(stage, passage, turning, due, closes=not speeches and due == 1)
            directions -= len(actions)
            for slot, speech in enumerate([*spoken, None]):
                if slot in actions:
                    yield stage.show(actions[slot])
                if speech:
                    yield stage.show(speech)

    def _next_speaker(self) -> int:
        """Return whoever has said least, give or take a speech, but not the last speaker."""
        stage = self._stage
        spoken = Counter(line.speaker for line in stage.shown if isinstance(line, Speech))
        others = [who for who in stage.cast if who != stage.last_speaker] or stage.cast
        return min(others, key=lambda who: spoken[stage.name(who)] * stage.rng.uniform(1, 2))


def _lacks_voices(stage: Stage, plan: list[Voiced], speeches: int) -> bool:
    """Whether a plan is needlessly a monologue, or leaves no room for someone who was asked for."""
    planned = [who for own in plan for who in own.passage.speakers]
    could_converse = speeches > 1 and len(stage.corpus.cast.characters) > 1
    is_monologue = could_converse and len({*stage.heard, *planned}) == 1
    return is_monologue or len(stage.owes_speech - {*planned}) > speeches - len(planned)
