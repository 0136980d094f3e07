import pytest

from operations.campaigns.services import start_campaign
from tests.support.cast import account
from tribes.models import Role
from tribes.seats.services import add_seat
from tribes.signals import seat_changed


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
    heard = []

    def hear(seat, change, actor, **_):
        heard.append((seat.name, change, actor))

    seat_changed.connect(hear)
    yield heard
    seat_changed.disconnect(hear)
