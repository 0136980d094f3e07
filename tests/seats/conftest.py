import pytest

from operations.events.campaigns import SeatChanged
from operations.events.happening import read
from operations.play.campaigns import start_campaign
from operations.play.seats import add_seat
from tests.support.cast import account
from tribes.models import Role


def seat_of(campaign, name):
    return campaign.seats.get(name=name, left_at=None)


def seated(campaign):
    return dict(campaign.seats.filter(left_at=None, account__isnull=False).values_list("name", "role"))


def table_path(campaign, rest=""):
    return f"/campaigns/{campaign.pk}/table/{rest}"


@pytest.fixture
def valley(db):
    campaign = start_campaign("Paradise Lost", account("greta"))
    add_seat(campaign, account("pia"), Role.PLAYER)
    add_seat(campaign, account("sam"), Role.SPECTATOR)
    return campaign


@pytest.fixture
def changes(valley):
    """What is announced from here on."""
    before = valley.events.count()

    def heard():
        events = [each for each in valley.events.all()[before:] if each.kind == SeatChanged.kind]
        return [(read(each).name, read(each).change, each.actor) for each in events]

    return heard
