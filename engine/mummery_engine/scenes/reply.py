"""The `reply` method: a chain over exchanges, each speech of which is reworded by jumps."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from mummery_engine.corpus.turns import WHOLE
from mummery_engine.errors import WritingError
from mummery_engine.lines import Heading, Line, Speech
from mummery_engine.pieces import Draft
from mummery_engine.scenes.bridging import bridged
from mummery_engine.scenes.casting import are_strangers, share_of
from mummery_engine.scenes.conversing import Search
from mummery_engine.scenes.directions import directions_for
from mummery_engine.scenes.headings import heading_at, title_of
from mummery_engine.scenes.responding import responses
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Voiced, revoiced

if TYPE_CHECKING:
    from mummery_engine.scenes.critic import Critic

_AUDITIONS = 3
_SHIFT = 0.0022  # of the corpus, from one audition's start to the next
_FINALISTS = 6  # auditions that the critic hears, and how many openings from each
_OPENINGS = 3
_FEWEST_WITH_HEADING = 4
_LINES_TO_A_DIRECTION = 5


def reply_scene(
    set_stage: Callable[[float], Stage], seed: int, lines: int, critic: "Critic | None"
) -> Draft:
    """Plan a scene's first passages, which give it its title and heading, and leave the rest."""
    share = share_of(seed)
    stage = set_stage(share)
    has_heading = lines >= _FEWEST_WITH_HEADING
    has_directions = stage.corpus.is_directed
    directions = (lines - has_heading) // _LINES_TO_A_DIRECTION * has_directions
    speeches = lines - has_heading - directions
    if are_strangers(stage.corpus, stage.cast):
        plan = Talk(stage, critic).plan(speeches)
    else:
        count = critic.auditions if critic else _AUDITIONS
        shifts = [_SHIFT * (-1) ** place * ((place + 1) // 2) for place in range(1, count)]
        stages = [stage, *(set_stage(share + shift) for shift in shifts)]
        stage, plan = _audition(stages, speeches, critic)
    title, sources = title_of(stage, [words.positions for own in plan for words in own.wordings])
    heading = heading_at(stage, plan[0].passage.first) or Heading(title.upper(), sources)
    opening = [stage.show(heading)] if has_heading else []
    if critic:
        plan = [critic.polished(stage, plan[0])]
    return Draft(title, chain(opening, Talk(stage, critic).lines(speeches, directions, plan)))


def _audition(
    stages: list[Stage], speeches: int, critic: "Critic | None"
) -> tuple[Stage, list[Voiced]]:
    """Plan a scene on each of some stages, and return the one that promises most."""
    searches = sorted((Search(stage, speeches) for stage in stages), key=lambda own: own.outlook)
    planned = (
        (search.stage, option)
        for search in searches[: _FINALISTS if critic else None]
        for option in islice(search.options(whole=True), _OPENINGS)
    )
    finalists = list(planned if critic else islice(planned, 1))
    if not finalists:
        raise exhausted(stages[0])
    stage, option = finalists[critic.opening([own for _, own in finalists]) if critic else 0]
    return stage, option.plan


class Talk:
    """Writes speeches and directions onto a stage."""

    def __init__(self, stage: Stage, critic: "Critic | None" = None) -> None:
        self._stage = stage
        self._critic = critic
        self._are_strangers = are_strangers(stage.corpus, stage.cast)

    def plan(self, speeches: int) -> list[Voiced]:
        """Return one or more passages to go on with, when `speeches` are left to write."""
        stage, critic = self._stage, self._critic
        count = critic.options if critic else 1
        if self._are_strangers:
            options = responses(stage, self._next_speaker(), count, closes=speeches == 1)
        else:
            options = list(islice(Search(stage, speeches).options(whole=not critic), count))
        if not options:
            raise exhausted(stage)
        return [critic.choose(stage, options)] if critic else options[0].plan

    def lines(self, speeches: int, directions: int, plan: list[Voiced]) -> Iterator[Line]:
        """Yield exactly so many lines. A direction that can't be found becomes a speech."""
        stage, share = self._stage, directions / speeches
        while speeches or directions:
            if not speeches:
                speeches, directions = directions, 0
            if plan and any(own.words in stage.said for own in plan[0].wordings):
                plan = []  # a line that was new when it was planned has been said since
            voiced, *plan = plan or self.plan(speeches)
            voiced = voiced if self._critic else revoiced(stage, voiced)
            voiced = voiced if self._are_strangers else bridged(stage, voiced)
            passage = voiced.passage
            speeches -= len(passage.cuts)
            spoken = voiced.speeches()
            stage.remember(
                stage.corpus.terms.lookup(w for own in voiced.wordings for w in own.words)
            )
            take(stage, voiced)
            due = directions - int(share * speeches + 1e-9)
            actions = directions_for(stage, passage, due, closes=not speeches and due == 1)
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


def take(stage: Stage, voiced: Voiced) -> None:
    """Record that a passage is being played."""
    stage.spend(voiced.passage.first, voiced.passage.last)
    for wording in voiced.wordings:
        stage.said.add(wording.words)
        stage.habits.update(wording.added)
        if stage.owes_subject and not set(wording.positions).isdisjoint(stage.mentions.tolist()):
            stage.owes_subject = False


def exhausted(stage: Stage) -> WritingError:
    """Explain that the corpus has no more to give."""
    words = int(stage.corpus.turns.words[WHOLE].sum())
    return WritingError(
        f"This text has {words:,} spoken words: too few for that many new lines that copy at most "
        f"{stage.max_copy} words in a row. Add more text (5,000 words suit a 16-line scene), ask "
        "for fewer lines, raise --max-copy, or use --method plain, which may copy."
    )
