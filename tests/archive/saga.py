"""A short campaign in which most things happen, and ways to export and import it."""

import json
from datetime import UTC, datetime

from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, targets
from operations.events.campaigns import OrdersHandedOver
from operations.events.corrections import CellAdded, CellDestroyed, TribeCorrected
from operations.features.safekeeping.archive import files
from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import importing
from operations.models import Phase
from operations.play.campaigns import rename_cell
from operations.play.invitations import join, link_to_seat
from operations.play.requests import ask_for_phase
from operations.play.undoing import undo
from tests.support.cast import Table, account
from tribes.models import Campaign, Edition, RealDice

from .fixture import FIXTURE


def take_back(table, reach="phase"):
    with table.seeds():
        undo(table.gm, reach, table.campaign.step, reason="A slip")


def type_unrest(table, face=3):
    faces = {f"unrest/{key}": [face] for key in targets(DEFAULT_RULESET.rules, table.position)}
    campaign = Campaign.objects.filter(pk=table.id)
    campaign.update(real_dice=RealDice.UNREST)
    ask_for_phase(table.pia, Phase.INSURGENCY, table.campaign.step, faces)
    campaign.update(real_dice=RealDice.NONE)


def saga():
    """Three rounds, with corrections, undos, typed dice and house rules. The fourth is in planning."""
    table = Table("Tal der Bären")
    table.roll_unrest()
    table.order("sabotage", "rabbit", "players", note="At dusk, “quietly”")
    table.play_round(
        ("spreading-the-word", "reptile", "reptile-1"),
        ("reconnaissance", "badger", "badger-1"),
        watchers=[("handouts", "ape"), ("repairs", "dog")],
    )
    rename_cell(table.pia, "reptile-1", "Schuppen 🦎")
    table.record(TribeCorrected("Miscounted", "dog", "population", 200, 210))
    table.record(CellAdded("Freed from the pens", "rabbit-1", "rabbit"))

    rules = replace(DEFAULT_RULESET.rules, joint_dice=3)
    table.campaign.editions.create(number=2, text=Edition.write(replace(DEFAULT_RULESET, rules=rules)))
    table.play_round(("demonstration", "rabbit", "rabbit-1", "players"), verdict="roll")
    take_back(table)
    take_back(table, "round")
    type_unrest(table)
    table.work()
    table.play_round(verdict="failure")

    table.record(CellDestroyed("Betrayed", "badger-1", "badger"))
    table.play_round(("spreading-the-word", "ape", "reptile-1"), watchers=[("abductions", "rat")])
    table.roll_unrest()
    table.order("purge", "rat", "players", note="Only we know", by=table.paul)
    table.watch("patrol", "cat", "Only I know")
    table.record(OrdersHandedOver("petra", 1))
    table.ready(table.pia)
    table.campaign.rounds.filter(number=4).update(deadline=datetime(2999, 5, 1, 18, 0, 0, 123456, UTC))
    return table


def exported(campaign_id, sight=Sight.WHOLE):
    return json.loads(files.write(export(campaign_id, sight)))


def imported(archive):
    """Imports an archive with the same dice to come, if it is a whole copy."""
    archive = files.read(json.dumps(archive).encode())
    with importing(archive, same_dice=archive.copy == Sight.WHOLE) as campaign:
        return campaign


def seated(campaign):
    """The cast at an imported campaign's table."""
    table = Table.__new__(Table)
    table.id, table.seed, table._draws = campaign.pk, "imported", 0
    table.gm, table.pia, table.paul, table.sam = (
        join(link_to_seat(seat), account(seat.name)) for seat in campaign.seats.all()
    )
    return table


def keep():
    FIXTURE.write_text(files.write(export(saga().id)), encoding="utf-8")
