"""Converts between the engine's `Position` and the rows that store it."""

from collections.abc import Iterable

from insurgency.rules import Position, TribeState

from .models import Campaign, Cell, Tribe
from .names import first_name, set_apart, spellings

# Nearly every request reads the position, so these queries are composed once.
_LIVING = Cell.objects.filter(lost_in=None, founded_in__isnull=False)
_HOMES = _LIVING.values_list("key", "home")
_TRIBES = Tribe.objects.values_list("key", "population", "insurgency", "founded", "abandoned")


def living_cells(campaign: Campaign) -> list[Cell]:
    return list(_LIVING.filter(campaign=campaign))


def load_position(campaign: Campaign, cells: Iterable[Cell] | None = None) -> Position:
    """Reads the present position. Pass `living_cells` if you have them already, which saves a query."""
    # The rows are sorted, since their order shows in the log and a database returns them in any order.
    tribes = sorted(_TRIBES.filter(campaign=campaign))
    homes = _HOMES.filter(campaign=campaign) if cells is None else [(c.key, c.home) for c in cells]
    return Position(
        {
            key: TribeState(population, insurgency, founded)
            for key, population, insurgency, founded, _ in tribes
        },
        {key: home or None for key, home in homes},
        tuple(campaign.scouted),
        campaign.disinformation,
        tuple(key for key, *_, abandoned in tribes if abandoned),
    )


def save_position(campaign: Campaign, before: Position, after: Position) -> None:
    """Stores what differs, dating new and lost cells to the present round. The caller saves the campaign."""
    campaign.scouted = list(after.scouted)
    campaign.disinformation = after.disinformation
    _save_tribes(campaign, before, after)
    if lost := before.cells.keys() - after.cells.keys():
        campaign.cells.filter(key__in=lost).update(lost_in=campaign.round_number)
        # The cells of a tribe that turns out never to have entered the game did not fall.
        if unfounded := [key for key in lost if before.cells[key] not in after.tribes]:
            campaign.cells.filter(key__in=unfounded).update(founded_in=None, lost_in=None)
    if new := after.cells.keys() - before.cells.keys():
        _save_new_cells(campaign, {key: after.cells[key] for key in new})
        _keep_names_apart(campaign, new)


def _save_tribes(campaign: Campaign, before: Position, after: Position) -> None:
    moved = set(before.abandoned) ^ set(after.abandoned)
    rows = [
        Tribe(
            campaign=campaign,
            key=key,
            population=tribe.population,
            insurgency=tribe.insurgency,
            founded=tribe.founded,
            abandoned=key in after.abandoned,
        )
        for key, tribe in after.tribes.items()
        if tribe != before.tribes.get(key) or key in moved
    ]
    Tribe.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["population", "insurgency", "founded", "abandoned"],
    )
    if dropped := before.tribes.keys() - after.tribes.keys():
        campaign.tribes.filter(key__in=dropped).delete()


def _save_new_cells(campaign: Campaign, homes: dict[str, str | None]) -> None:
    known = campaign.cells.filter(key__in=homes)
    if returning := set(known.values_list("key", flat=True)):
        known.filter(founded_in=None).update(founded_in=campaign.round_number)
        known.update(lost_in=None)
    Cell.objects.bulk_create(fresh_cells(campaign, {key: homes[key] for key in homes.keys() - returning}))


def fresh_cells(campaign: Campaign, homes: dict[str, str | None]) -> list[Cell]:
    """Makes unsaved rows for cells that are new to the campaign, with the code names that they will get."""
    # The players' cell comes first and takes number 0, so it uses up no code name.
    in_turn = sorted(homes, key=lambda key: (homes[key] or "", len(key), key))
    return [
        Cell(
            campaign=campaign,
            key=key,
            home=homes[key] or "",
            number=number,
            name=first_name(number),
            founded_in=campaign.round_number,
        )
        for number, key in enumerate(in_turn, campaign.cells.count())
    ]


def _keep_names_apart(campaign: Campaign, new: set[str]) -> None:
    """Numbers the name of a new or returning cell if a living cell has been given that name already."""
    taken: set[str] = set()
    for cell in sorted(living_cells(campaign), key=lambda cell: cell.key in new):
        if cell.key in new and set_apart(cell, taken):
            cell.save(update_fields=["name"])
        taken |= spellings(cell)
