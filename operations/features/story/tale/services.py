"""People's own words in a tale: the GM's before the report goes out, and the leaders' after it."""

from django.utils.translation import gettext as _

from operations.events.log import every
from operations.state import policy
from operations.state.game import acting
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Viewer

from .happenings import CellSpoke, PassageReworded, Wording
from .reading.parts import parts_in


def reword(seat: Seat, step: int, key: str, wording: Wording) -> None:
    """`step` is the campaign's step when the page was shown, since an undo brings other dice."""
    with acting(seat, policy.REWORD_TALE) as game:
        if step != game.campaign.step:
            raise policy.moved_on()
        earlier = every(game.events().filter(round=game.number), PassageReworded)
        if wording != {each.key: each.wording for each in earlier}.get(key, Wording()):
            game.record(PassageReworded(key, wording))


def speak_for(seat: Seat, number: int, cell: str, line: str, epitaph: str, with_note: bool) -> None:
    """Replace a cell's words in the tale of a round. Whoever runs the table can only take words out."""
    with acting(seat, policy.WRITE_STORY) as game:
        part = parts_in(Scene(Viewer(game.campaign, Role(seat.role), seat, "")), number).get(cell)
        if part is None and not (line or epitaph or with_note):
            return
        if part is None:
            raise Refused("no-part", _("That cell has no part in this round's report."))
        line, epitaph = line if part.order else "", epitaph if part.fell else ""
        words = line, epitaph, with_note and bool(part.note)
        if not (part.may_write or (part.may_withdraw and not any(words))):
            raise Refused("not-the-leader", _("Only its leader can write for a cell."))
        if words != (part.said.line, part.said.epitaph, part.said.with_note):
            game.record(CellSpoke(number, cell, part.said.deed, seat.name, *words))
