"""The cells that had a part in a round, what has been written for them, and who may write it."""

from dataclasses import dataclass

from insurgency.rules import Order
from operations.events.log import every
from operations.features.story.tale.facts import RoundFacts
from operations.features.story.tale.happenings import CellSpoke
from operations.reading.report import RoundReport
from operations.state import policy
from operations.state.scene import Scene


@dataclass(frozen=True)
class CellPart:
    # `said` names the cell and its deed. Its words are blank until someone writes them.
    said: CellSpoke
    # A cell that was raided at home has a part, and may have no order.
    order: Order | None
    fell: bool
    # `note` is the players' note on the order.
    note: str
    may_write: bool
    may_withdraw: bool


def parts_in(scene: Scene, number: int, sheet: RoundReport | None = None) -> dict[str, CellPart]:
    """Return the parts by cell. A round has none until its report is out."""
    sheet = sheet or RoundReport(scene, number)
    if sheet.changes is None or not policy.WRITE_STORY(scene.viewer):
        return {}
    facts = RoundFacts(number, sheet.names, [entry.happening for entry in sheet.log if not entry.undone])
    orders = {cell: report.order for report in facts.operations for cell in report.order.cells}
    spoken = {each.cell: each for each in every(scene.events(), CellSpoke) if each.round == number}
    parts = {}
    for key in dict.fromkeys([*orders, *facts.kept.lost]):
        deed, order, cell = facts.deed_of(key), orders.get(key), sheet.names.find_cell(key)
        said = spoken[key] if key in spoken and spoken[key].deed == deed else CellSpoke(number, key, deed, "")
        parts[key] = CellPart(
            said,
            order,
            key in facts.kept.lost,
            facts.notes.get(order.id, "") if order else "",
            policy.may_speak_for(scene, scene.viewer, cell.leader if cell else None),
            policy.may_take_words_out(scene.viewer) and bool(said.line or said.epitaph or said.with_note),
        )
    return parts


def own_parts(sheet: RoundReport) -> list[CellPart]:
    """List the parts that the viewer can write for, or take words out of. The fallen come first."""
    parts = parts_in(sheet.scene, sheet.number, sheet).values()
    return sorted((p for p in parts if p.may_write or p.may_withdraw), key=lambda part: not part.fell)


def epitaph_of(scene: Scene, cell: str) -> CellSpoke | None:
    """Return the words for a fallen cell's last round, if they hold an epitaph."""
    row = scene.names.find_cell(cell)
    own = every(scene.events().filter(tags__contains=f" cell:{cell} "), CellSpoke)
    last = next((each for each in reversed(own) if row and each.round == row.lost_in), None)
    return last if last and last.epitaph else None
