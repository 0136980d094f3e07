"""The book is a campaign as one document to print or keep. It needs no script, stylesheet or picture."""

import re
from base64 import b64encode
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from insurgency import paths
from operations.events.phases import CapacityRecorded
from operations.features.story.chronicle.reading.lines import ChronicleLine
from operations.features.story.chronicle.reading.pages import by_round_told, with_steps_taken_back
from operations.features.story.chronicle.reading.stories import stories_in
from operations.features.story.history import players
from operations.features.story.history.annals import Annal, Annals, Totals, small_map
from operations.features.story.history.chapters import Cause, Timeline
from operations.features.story.history.lives import Life, lives
from operations.features.story.history.sketches import Sketches
from operations.features.story.history.stretch import stretch
from operations.features.story.history.timeline import timeline
from operations.features.story.history.turning_points import moves, turning_points
from operations.reading.endings import parting_view, result_of
from operations.reading.headlines import Headline
from operations.reading.picture import ground_of
from operations.reading.report import RoundReport
from operations.state.reusing import cached
from operations.state.scene import Scene
from tribes.models import Role
from tribes.valley.picture import with_symbols

STYLES = (
    *("tokens", "base", "layout", "controls", "components", "game", "valley"),
    *("endings", "report", "history", "chapters"),
)
MOST_MOVES = 3


class TurningPoint(NamedTuple):
    annal: Annal
    headlines: list[Headline]
    # Each move comes with the name of its operation.
    moves: list[tuple[Cause, str]]


@cached
def draw(scene: Scene, online: bool = False) -> bytes:
    past, sheets = timeline(scene), _sheets(scene)
    shelf = Annals(scene, past)
    annals = shelf.read(shelf.numbers)
    ground, cast = ground_of(scene), lives(past)
    context = {
        "viewer": scene.viewer,
        "scene": scene,
        "names": scene.names,
        "online": online,
        "styles": styles(),
        "ground": ground and b64encode(ground).decode(),
        "map": small_map(scene, scene.rules, parting_view(scene)),
        "players": [seat.name for seat in scene.seats_of(Role.PLAYER)],
        "opening": past.opening.position,
        "opening_rules": scene.names_in(past.opening.round + 1).rules,
        "tally": Totals(past.rounds),
        "annals": annals,
        "result": result_of(scene),
        "turning_points": [
            _turning_point(annal, sheets[annal.number])
            for annal in turning_points(annals, past.opening.capacity)
        ],
        "missions": players.missions(annals),
        "records": players.records(scene, annals),
        "fallen": _fallen(list(cast.values()), annals),
        "dead": {key for key, life in cast.items() if life.end},
        "dossiers": _dossiers(list(sheets.values())),
        "log": _log(scene, sheets, shelf.numbers),
    }
    head, tag, body = render_to_string("exports/book.html", context | _charts(scene, past)).partition("<body")
    return (head + tag + with_symbols(body)).encode()


def _sheets(scene: Scene) -> dict[int, RoundReport]:
    rounds = groupby(with_steps_taken_back(scene, by_round_told(scene)), lambda event: event.told)
    return {number: RoundReport(scene, number, events) for number, events in rounds}


def _turning_point(annal: Annal, sheet: RoundReport) -> TurningPoint:
    headlines = [each for each in sheet.headlines if each.kind not in ("watchers", "tally")]
    return TurningPoint(annal, headlines, [(m, m.words(annal.names)) for m in moves(annal)[:MOST_MOVES]])


def _fallen(cast: list[Life], annals: list[Annal]) -> list[tuple[Life, str]]:
    """List the fallen cells in the order of their ends, each with its epitaph if it has one."""
    epitaphs = {annal.number: annal.tale.epitaphs for annal in annals if annal.tale}
    fallen = sorted((life for life in cast if life.end), key=lambda life: life.turns[-1].round)
    return [(life, epitaphs.get(life.turns[-1].round, {}).get(life.cell, "")) for life in fallen]


def _charts(scene: Scene, past: Timeline) -> dict[str, Any]:
    if not (past.public.rounds or past.earlier):
        return {}
    return {
        "charts": Sketches(scene.rules, stretch(scene, past.public)),
        "capacity": Sketches(scene.rules, stretch(scene, past)).capacity(),
    }


def _dossiers(sheets: list[RoundReport]) -> list[tuple[RoundReport, set[str]]]:
    """List the rounds whose secrets the reader may know, with the habitats where the Watchers were seen."""
    known = (sheet for sheet in sheets if sheet.secret and sheet.changes)
    return [(sheet, {card.habitat for card in sheet.watchers if card.name}) for sheet in known]


def _log(
    scene: Scene, sheets: dict[int, RoundReport], chapters: list[int]
) -> list[tuple[RoundReport, list[ChronicleLine]]]:
    """Leave out of the log its bookkeeping, a Capacity that did not move, and the chapters' own stories."""
    stories = stories_in(scene.events())

    def is_news(line: ChronicleLine) -> bool:
        told = line.entry.happening
        unmoved = isinstance(told, CapacityRecorded) and told.before == told.after
        return not (unmoved or line.weight == "minor" or (line.story and line.round in chapters))

    lines = ((sheet, [ChronicleLine.of(entry, stories) for entry in sheet.log]) for sheet in sheets.values())
    return [(sheet, news) for sheet, own in lines if (news := list(filter(is_news, own)))]


@cache
def styles() -> SafeString:
    def read(name: str) -> str:
        return re.sub(r'url\("\.\.[^)]*\)', "", (paths.STATIC / f"css/{name}.css").read_text("utf-8"))

    return SafeString("\n".join([*map(read, STYLES), f"@media print {{ {read('print')} }}", read("book")]))
