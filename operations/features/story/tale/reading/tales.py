"""A round's title, tale and lines. They are made from public events alone, so everyone reads the same."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q

from insurgency.rules import Execution, Ruleset, keep_records
from operations.events import phases as h
from operations.events.corrections import Correction
from operations.events.happening import KINDS, Happening, decode
from operations.events.log import last_news
from operations.features.story.tale.facts import RoundFacts
from operations.features.story.tale.happenings import (
    CellSpoke,
    PassageReworded,
    PrintingTakenUp,
    TaleReworded,
    Wording,
)
from operations.features.story.tale.phrasebook import phrasebook
from operations.features.story.tale.teller import Teller, watchers_key
from operations.features.story.tale.voice import Voice
from operations.features.story.tale.wording import Passage, Tale, worded
from operations.play.recording import reports_of
from operations.reading.report import RoundReport
from operations.state.reusing import cached
from operations.state.scene import Scene
from tribes.names import Names
from tribes.positions import fresh_cells
from tribes.viewers import Audience

# The decks are dealt afresh after this many rounds, so that no tale has to read more rounds than that.
VOLUME = 32

_TOLD = (h.UnrestRolled, h.OperationReported, h.WatchersReported, h.RecordsKept, Correction)
_NEWS = (h.WatchersBroken, h.WatchersMended)


def tales(scene: Scene, first: int = 1, last: int | None = None) -> dict[int, Tale]:
    return {tale.number: tale for tale in _TaleSources(scene, first, last or scene.number).tales()}


def tale_of(scene: Scene, number: int) -> Tale | None:
    """A round has no tale until its report is out."""
    return _public_tale(scene.public, number)


@cached
def _public_tale(scene: Scene, number: int) -> Tale | None:
    """Every beat of a telling asks for the tale again, and making it deals all of its volume's lines."""
    return next(_TaleSources(scene, number, number).tales(), None)


def coming_tale(sheet: RoundReport) -> Tale | None:
    """Return the tale as it would go out now, if the viewer may read the rolls before the report."""
    facts = _coming_facts(sheet)
    if facts is None:
        return None
    sources = _TaleSources(sheet.scene, sheet.number, sheet.number)
    sources.rounds[sheet.number] = facts
    sources.wordings[sheet.number] = {each.key: each.wording for each in sheet.every(PassageReworded)}
    return next(sources.tales())


def tale_for_the_telling(sheet: RoundReport) -> Tale | None:
    """Return the published or the coming tale, with lines for unseen Watcher moves that the viewer knows."""
    tale = tale_of(sheet.scene, sheet.number) if sheet.latest(h.RecordsKept) else coming_tale(sheet)
    if tale is None or sheet.secret is None:
        return tale
    voice = Voice(phrasebook(), "hidden")
    teller, passages = Teller(voice, RoundFacts(sheet.number, sheet.names, []), None), dict(tale.passages)
    for card in sheet.secret.watchers:
        if (key := watchers_key(card.habitat)) not in passages:
            passages[key] = Passage(
                key, voice.read(teller.hidden(card.habitat, card.name or ""), sheet.number)
            )
    return replace(tale, passages=passages)


def _coming_facts(sheet: RoundReport) -> RoundFacts | None:
    scene, sealed, executed = sheet.scene, sheet.sealed, sheet.latest(h.Executed)
    if not (sheet.secret and sealed and executed and scene.watchers) or sheet.latest(h.RecordsKept):
        return None
    ruleset, capacity = Ruleset(scene.rules, scene.watchers.rules), scene.watchers.capacity
    whole = sheet.secret.execution
    # A mission that is still to be played has no line yet.
    decided = Execution(tuple(each for each in whole.outcomes if each.success is not None), whole.watchers)
    records = keep_records(ruleset, scene.position, capacity, decided)
    happenings: list[Happening] = [
        *(entry.happening for entry in sheet.log if entry.audience == Audience.ALL and not entry.undone),
        *reports_of(ruleset, sealed, h.Executed(decided), sheet.latest(h.MissionDecided)),
        h.RecordsKept(scene.position, records.position, records.lost, records.recruits),
    ]
    if bool(capacity) != bool(records.capacity):
        happenings.append(h.WatchersMended() if records.capacity else h.WatchersBroken())
    known = scene.names.cells
    new = {cell: home for cell, home in records.position.cells.items() if cell not in known}
    names = Names(scene.rules, [*known.values(), *fresh_cells(scene.campaign, new)])
    return RoundFacts(sheet.number, names, happenings)


class _TaleSources:
    """The sources are all that the tales of the rounds `first` to `last` are made from."""

    def __init__(self, scene: Scene, first: int, last: int) -> None:
        self.first = first
        public = scene.events().filter(audience=Audience.ALL, undone=False)
        kinds = [kind for kind, each in KINDS.items() if issubclass(each, _TOLD)]
        # The round before the volume is read too, since the volume's first tale may recall it.
        told = Q(kind__in=kinds, round__gte=(first - 1) // VOLUME * VOLUME)
        rows = public.filter(told | Q(kind__in=[each.kind for each in _NEWS]), round__lte=last)
        logs = defaultdict(list)
        for number, kind, data in rows.values_list("round", "kind", "data"):
            logs[number].append(decode(kind, data))
        self._news = {number: news for number, log in logs.items() if (news := last_news(log))}

        def names(number: int) -> Names:
            if number < first:
                # An earlier round only moves the decks on, so its cells need not be read.
                return Names(scene.names_in(number).rules, ())
            return scene.names_for_one_round(number) if first == last else scene.names_in(number)

        self.rounds = {
            number: RoundFacts(number, names(number), log)
            for number, log in logs.items()
            if any(isinstance(each, h.RecordsKept) for each in log)
        }
        self.printings: list[PrintingTakenUp] = []
        self.wordings: dict[int, dict[str, Wording]] = defaultdict(dict)
        self.spoken: dict[int, dict[str, CellSpoke]] = defaultdict(dict)
        own = public.filter(kind__in=(PrintingTakenUp.kind, TaleReworded.kind, CellSpoke.kind))
        for kind, data in own.values_list("kind", "data"):
            match decode(kind, data):
                case PrintingTakenUp() as taken_up:
                    self.printings.append(taken_up)
                case TaleReworded(number, wordings):
                    self.wordings[number] = wordings
                case CellSpoke() as spoke:
                    self.spoken[spoke.round][spoke.cell] = spoke

    def tales(self) -> Iterator[Tale]:
        voices: dict[int, Voice] = {}
        for number, facts in sorted(self.rounds.items()):
            volume = (number - 1) // VOLUME
            if volume < (self.first - 1) // VOLUME:
                continue
            news = last_news(each for earlier, each in self._news.items() if earlier < number)
            facts = replace(facts, afterwards=isinstance(news, h.WatchersBroken))
            book = phrasebook(max((p.printing for p in self.printings if p.round <= number), default=1))
            voice = voices.setdefault(volume, Voice(book, facts.seed))
            voice.book = book.afterwards() if facts.afterwards else book
            outline = Teller(voice, facts, self.rounds.get(number - 1)).outline()
            if number >= self.first:
                yield worded(voice, outline, self.wordings[number], self.spoken[number])
