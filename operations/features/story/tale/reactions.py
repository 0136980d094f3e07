"""These reactions publish the GM's wordings with the report, and take up new lines when a round opens."""

from operations.events.happening import Happening
from operations.events.log import latest
from operations.events.phases import RecordsKept, RoundOpened
from operations.state.game import Game

from .happenings import PassageReworded, PrintingTakenUp, TaleReworded, Wording
from .phrasebook import newest_printing


def react(game: Game, happening: Happening) -> None:
    if isinstance(happening, RecordsKept):
        # Reactions run once the service has finished, so the next round is open already.
        _publish_the_wordings(game, game.number - 1)
    elif isinstance(happening, RoundOpened) and (newest := newest_printing()) > 1:
        in_use = latest(game.events(), PrintingTakenUp)
        if in_use is None or in_use.printing < newest:
            game.record(PrintingTakenUp(happening.number, newest))


def _publish_the_wordings(game: Game, number: int) -> None:
    """Only the last wording of each passage goes out, so the GM's drafts stay the GM's."""
    last = {each.key: each.wording for each in game.all_in_round(number, PassageReworded)}
    if wordings := {key: wording for key, wording in last.items() if wording != Wording()}:
        game.record(TaleReworded(number, wordings))
