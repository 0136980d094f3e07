"""The teller decides which pools of lines fit a round's facts, and what its tale puts first.

Released rounds must read the same for good, so a change in what is drawn here has to wait for a new printing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from django.utils.text import get_text_list

from insurgency.rules import PLAYERS_CELL, OperationReport, Order, WatcherReport
from insurgency.rules.defaults import BANDS
from tribes.names import local

from .facts import WATCHER_KINDS, RoundFacts, change_in
from .lore import lore_of
from .voice import ONE, SEVERAL, WE, Cast, Draw, Voice

# This many operations of one kind are told as one.
ALIKE = 3
# A longer list ends in "and five others".
LONGEST_LIST = 4
# A tale has room for this many Watcher moves, changes of mood, and lesser kinds of operation.
ROOM = 2

_WEIGHT_OF_A_LOSS = 40
_WEIGHT_OF_A_GAIN = {"hurt": 16, "founded": 18, "stirred": 8}
_WEIGHT_OF_A_KIND = {"assault": 12, "sabotage": 6, "purge": 4, "demonstration": 3}
_MOODS = {band.name: f"mood.{band.name.lower()}" for band in BANDS[1:-1]}


@dataclass(frozen=True)
class Topic:
    key: str
    draws: list[Draw]
    weight: int = 0
    # If this topic is the round's biggest, the title comes from the pool `title` and names the `cast`.
    title: str = "quiet"
    cast: Cast = field(default_factory=Cast)
    lost: Sequence[str] = ()
    order: Order | None = None


@dataclass(frozen=True)
class Outline:
    """An outline holds a round's lines as they were dealt, before anyone has reworded them."""

    facts: RoundFacts
    topics: dict[str, Topic]
    paragraphs: list[list[str]]


def order_key(order_id: str) -> str:
    return f"order:{order_id}"


def watchers_key(habitat: str) -> str:
    return f"watchers:{habitat}"


def _biggest(topics: Iterable[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: -topic.weight)


class Teller:
    """A teller tells one round. `voice` and `last` carry over what was said and done before."""

    def __init__(self, voice: Voice, facts: RoundFacts, last: RoundFacts | None) -> None:
        self.voice, self.book, self.facts, self.names = voice, voice.book, facts, facts.names
        self.last = last if last and last.number == facts.number - 1 else None
        self._recalled: set[str] = set()
        self._lore = cache(lambda tribe: lore_of(facts.names.habitats[tribe], self.book))

    def outline(self) -> Outline:
        facts = self.facts
        opening = self._plain("opening", "opening")
        # The mission is dealt last, so the lines that the GM has read before it is played stay as they are.
        beats = {r.order.id: self._operation(r) for r in facts.operations if not r.order.is_mission}
        watchers = [self._watchers(report) for report in facts.watchers]
        mission = [self._operation(report) for report in facts.operations if report.order.is_mission]
        others = self._resistance(beats) if facts.operations else [self._plain("still", "still")]
        fates, moves, moods = list(self._fates()), _biggest(watchers)[:ROOM], _biggest(self._moods())[:ROOM]
        others += self._also_lost([*others, *mission, *moves])
        parts = [part for part in (fates, others, mission, moves, moods) if part]
        # The biggest thing has the first paragraph to itself. The rest keep their order in the second.
        first = max(parts, key=lambda part: part[0].weight)
        rest = [topic for part in parts if part is not first for topic in part]
        title = Topic("title", [self.voice.draw(f"title.{first[0].title}", first[0].cast)])
        closing = self._closing(first[0])
        topics = [title, *first, *rest, closing, opening, *beats.values(), *watchers]
        if facts.corrected:
            topics.append(self._plain("corrected", "corrected"))
        paragraphs = [first, [*rest, closing]] if rest else [[*first, closing]]
        return Outline(facts, {t.key: t for t in topics}, [[t.key for t in each] for each in paragraphs])

    def hidden(self, habitat: str, name: str) -> Draw:
        """Draw a line for a Watcher operation that left no trace, for those who may know of it."""
        pool = f"hidden.{WATCHER_KINDS.get(name)}"
        cast = self._cast([habitat], operation=local(name))
        return self.voice.draw(pool if pool in self.book.pools else "hidden.other", cast)

    def _plain(self, key: str, pool: str, weight: int = 0, title: str = "quiet") -> Topic:
        return Topic(key, [self.voice.draw(pool, Cast())], weight, title)

    def _also_lost(self, told: list[Topic]) -> list[Topic]:
        """A tale leaves much out, but never one of the fallen."""
        named = {cell for topic in told for cell in topic.lost}
        unnamed = [cell for cell in self.facts.kept.lost if cell not in named]
        if not unnamed:
            return []
        draw = self.voice.draw("lost.elsewhere", self._with_cells(Cast(), unnamed))
        return [Topic("also-lost", [draw], lost=unnamed)]

    def _operation(self, report: OperationReport) -> Topic:
        order, facts = report.order, self.facts
        kind, helpers = facts.kind(report), [cell for cell in order.cells if cell != PLAYERS_CELL]
        new = self.names.cell(facts.founded[order.id]) if order.id in facts.founded else ""
        scene = self._cast([order.habitat], operation=self.names.operation(order.type), new=new)
        cast = self._with_cells(scene, [PLAYERS_CELL] if order.is_mission else order.cells)
        draws = [self.voice.draw(f"deed.{kind}", cast), *self._recollection(report, cast)]
        if order.is_mission and helpers:
            draws.append(self.voice.draw("helpers", self._with_cells(scene, helpers)))
        draws += [self.voice.draw(pool, cast) for pool in self._results(report)]
        if report.lost:
            pool = "lost.won" if report.success else "lost.failed"
            cast = self._with_cells(scene, report.lost)
            draws.append(self.voice.draw(pool, cast))
        weight = self._weight(report) + (30 if order.is_mission else 0) + (15 if report.grade else 0)
        title = self._title(report)
        return Topic(order_key(order.id), draws, weight, title, cast, report.lost, order)

    def _results(self, report: OperationReport) -> Iterator[str]:
        facts, kind = self.facts, self.facts.kind(report)
        if not report.success:
            yield f"failed.{kind}"
            return
        yield f"won.{kind}" if facts.went_as_usual(report) else f"gain.{facts.gain(report)}"
        if change_in("population", report) < 0:
            yield "toll.purge" if kind == "purge" and not report.grade else "toll.other"
        elif report.grade:
            yield f"grade.{report.grade}"

    def _title(self, report: OperationReport) -> str:
        if report.lost:
            return "price" if report.success else "fallen"
        if not report.success:
            return "failed"
        return f"won.{self.facts.kind(report)}" if self.facts.went_as_usual(report) else "done"

    def _weight(self, report: OperationReport) -> int:
        gain = _WEIGHT_OF_A_GAIN.get(self.facts.gain(report), 4) if report.success else 0
        return _WEIGHT_OF_A_LOSS * len(report.lost) + gain + _WEIGHT_OF_A_KIND.get(self.facts.kind(report), 1)

    def _recollection(self, report: OperationReport, cast: Cast) -> list[Draw]:
        """Draw at most one line about the round before. Each kind of recollection comes once a round."""
        if self.last is None:
            return []
        order = report.order
        there = [each for each in self.last.operations if each.order.habitat == order.habitat]
        visits = [each for each in self.last.watchers if each.habitat == order.habitat]
        tries = [each.success for each in there if each.order.type == order.type]
        fallen = [cell for each in there for cell in each.lost if cell not in self.facts.kept.before.cells]
        links = {
            "fallen": fallen,
            "taken": any(change_in("population", visit) < 0 for visit in visits),
            "first": set(order.cells) <= set(self.last.founded.values()),
            "failed": tries and not any(tries),
            "scouted": report.pool.scouting > 0,
            "misled": report.pool.disinformation > 0,
        }
        link = next((link for link, so in links.items() if so and link not in self._recalled), None)
        if link is None or len(self._recalled) >= 2:
            return []
        self._recalled.add(link)
        return [
            self.voice.draw(f"before.{link}", self._with_cells(cast, fallen) if link == "fallen" else cast)
        ]

    def _resistance(self, beats: dict[str, Topic]) -> list[Topic]:
        """Tell the biggest kind of operation in full, and in one sentence each what the next ones gained."""
        alike = defaultdict(list)
        for report in self.facts.operations:
            if report.order.id in beats:
                alike[report.order.type].append(report)
        if not alike:
            return []
        biggest, *lesser = sorted(alike.values(), key=lambda reports: -self._weight_of_all(reports))
        told = _biggest(beats[report.order.id] for report in biggest)
        if len(biggest) >= ALIKE:
            told = [self._many(biggest, told[0])]
        won = [reports for reports in lesser if any(report.success for report in reports)]
        sums: dict[tuple[str, str], Topic] = {}
        for reports in won[:ROOM]:
            draw = self._sum(reports)
            # The same gain in the same place is told once, whichever kinds of operation made it.
            news = draw.pool, draw.cast.words["tribe"]
            sums.setdefault(news, Topic(f"sum:{reports[0].order.type}", [draw]))
        return [*told, *sums.values()]

    def _weight_of_all(self, reports: list[OperationReport]) -> int:
        biggest = max(reports, key=self._weight)
        more_lost = sum(len(report.lost) for report in reports) - len(biggest.lost)
        return self._weight(biggest) + _WEIGHT_OF_A_LOSS * more_lost + 2 * (len(reports) - 1)

    def _sum(self, reports: list[OperationReport]) -> Draw:
        """Draw a line for the greatest gain of these operations, and where it was made."""
        gains, founded = defaultdict(list), self.facts.founded
        for report in reports:
            if report.success:
                gains[self.facts.gain(report)].append(report.order)
        if not gains:
            return self.voice.draw("sum.failed", Cast())
        gain = max(gains, key=lambda gain: _WEIGHT_OF_A_GAIN.get(gain, 0))
        where = self._cast([order.habitat for order in gains[gain]])
        new = [founded[order.id] for order in gains[gain] if order.id in founded]
        return self.voice.draw(f"sum.{gain}", self._with_cells(where, new))

    def _many(self, reports: list[OperationReport], biggest: Topic) -> Topic:
        type_, cells = reports[0].order.type, sum(len(report.order.cells) for report in reports)
        crowd = Cast({"count": self.book.number(cells), "operation": self.names.operation(type_)})
        draws = [self.voice.draw(f"many.{self.facts.kind(reports[0])}", crowd), self._sum(reports)]
        lost = [cell for report in reports for cell in report.lost]
        title, cast = biggest.title, biggest.cast
        if lost:
            fallen = self._with_cells(Cast({"back": self.book.number(cells - len(lost))}), lost)
            counted = len(lost) > LONGEST_LIST and 1 < cells - len(lost) <= len(lost)
            pool = "lost.all" if len(lost) == cells else "lost.counted" if counted else "lost.some"
            draws.append(self.voice.draw(pool, fallen))
        if len(lost) >= ALIKE:
            title, cast = "massacre", Cast({"count": self.book.number(len(self.facts.kept.lost))})
        return Topic(f"many:{type_}", draws, self._weight_of_all(reports), title, cast, lost)

    def _watchers(self, report: WatcherReport) -> Topic:
        taken, habitat = -change_in("population", report), report.habitat
        cast = self._cast([habitat], operation=local(report.name or ""), count=self.book.number(taken))
        kind = WATCHER_KINDS.get(report.name or "", "other") if report.name else "unseen"
        if f"watchers.{kind}" not in self.book.pools or (
            kind == "abandon-checkpoint" and not report.abandoned_checkpoint
        ):
            kind = "other"
        pools, weight, title = [f"watchers.{kind}"], 10, "watchers"
        if self.last and any(each.habitat == habitat and each.name for each in self.last.watchers):
            pools += ["before.watchers"] if kind in ("abductions", "raid", "other") else []
        if report.abandoned_checkpoint:
            pools, weight, title = [*pools, "checkpoint"], 34, "checkpoint"
        if taken > 0:
            # No number is told for a tribe that died out, since the roll may exceed the Population that was
            # left.
            pools.append("taken.counted" if taken > 1 and habitat not in self.facts.gone else "taken.some")
            weight, title = 30 + min(2 * taken, 24), "taken"
        elif habitat not in self.facts.gone and not report.lost:
            stir = change_in("insurgency", report)
            pools += ["spared"] if any(not roll.moot for roll in report.dangers) else []
            pools += ["cowed"] if stir < 0 else ["angered"] if stir > 0 and not report.dangers else []
            if kind in ("raid", "handouts") and not report.abandoned_checkpoint:
                weight, title = 25 if kind == "raid" else 14, kind
        draws = [self.voice.draw(pool, cast) for pool in pools]
        if report.lost:
            cast = self._with_cells(cast, report.lost)
            draws.append(self.voice.draw("lost.home", cast))
            weight, title = weight + 15 + _WEIGHT_OF_A_LOSS * len(report.lost), "fallen"
        return Topic(watchers_key(habitat), draws, weight, title, cast, report.lost)

    def _fates(self) -> Iterator[Topic]:
        if self.facts.broken:
            yield self._plain("broken", "broken", 10**6, "broken")
        if self.facts.gone:
            cast = self._cast(self.facts.gone)
            yield Topic("gone", [self.voice.draw("gone", cast)], 10**5, "gone", cast)
        if self.facts.mended:
            yield self._plain("mended", "mended", 10**4, "mended")

    def _moods(self) -> Iterator[Topic]:
        turns = defaultdict(list)
        for tribe, (old, new) in self.facts.moods.items():
            rise = "mood.revolt" if new == self.names.rules.revolt else _MOODS.get(new.name, "mood.up")
            turns[rise if new.lowest > old.lowest else "mood.down"].append(tribe)
        for pool, tribes in turns.items():
            cast = self._cast(tribes)
            weight = {"mood.revolt": 60, "mood.defiant": 20, "mood.down": 12}.get(pool, 9) + len(tribes)
            title = pool if pool in ("mood.revolt", "mood.down") else "mood.up"
            yield Topic(pool.replace(".", ":"), [self.voice.draw(pool, cast)], weight, title, cast)

    def _closing(self, biggest: Topic) -> Topic:
        facts = self.facts
        if facts.broken:
            pool = "free"
        elif any(facts.kept.before.cells.values()) and not any(facts.kept.after.cells.values()):
            pool = "alone"
        elif facts.kept.lost or facts.gone or biggest.title == "taken":
            pool = "grief"
        else:
            pool = "hope" if any(report.success for report in facts.operations) else "waiting"
        return self._plain("closing", f"closing.{pool}")

    def _cast(self, tribes: Sequence[str], **words: str) -> Cast:
        """Name the tribes, and pick a place, a local and something of the machines' from the first one."""
        lore, pick = self._lore(tribes[0]), self.voice.pick
        place = lore.places[pick(f"{tribes[0]}/places", len(lore.places))]
        someone = lore.locals[pick(f"{tribes[0]}/locals", len(lore.locals))]
        words |= {"place": place.name, "at": place.at, "local": someone.name}
        for case, name in enumerate(("tribe", "tribe_dat", "tribe_gen")):
            declined = [self._lore(tribe).cases[case] for tribe in dict.fromkeys(tribes)]
            words[name] = self._listed(declined, str, f"more.{name}")
        targets = self.book.pools["targets"]
        forms = targets[pick(f"{tribes[0]}/targets", len(targets))].split(" | ") * 3
        words |= dict(zip(("target", "target_acc", "target_dat"), forms, strict=False))
        return Cast(words, own=lore.pools)

    def _with_cells(self, cast: Cast, cells: Sequence[str]) -> Cast:
        """The narrator belongs to the players' cell, so that cell is "we"."""
        if list(cells) == [PLAYERS_CELL]:
            subject, object_ = self.book.word("we").split(" | ")
            return Cast({**cast.words, "cells": subject, "them": object_}, WE, cast.own)
        names = self._listed(cells, self.names.cell)
        return Cast({**cast.words, "cells": names, "them": names}, SEVERAL if cells[1:] else ONE, cast.own)

    def _listed(self, keys: Iterable[str], name: Callable[[str], str], more: str = "more.cells") -> str:
        keys = list(keys)
        names = [name(key) for key in keys[: LONGEST_LIST - 1 if len(keys) > LONGEST_LIST else None]]
        if rest := len(keys) - len(names):
            names.append(self.book.word(more).replace("{count}", self.book.number(rest)))
        return str(get_text_list(list(names), self.book.word("and")))
