"""What one account can store, and whose share of the web server a request uses."""

from io import BytesIO

import pytest
from PIL import Image

from insurgency.host.shares import Credentials
from operations.features.advisors.autopilot.starting import start_rehearsal
from operations.features.advisors.demo import make_sandbox
from operations.features.advisors.solo.services import start_solo
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.safekeeping.deleting import delete_campaign, erase
from operations.features.setting_up.houserules.pictures import set_picture
from operations.models import ValleyPicture
from operations.play import storage
from operations.play.campaigns import start_campaign
from operations.play.invitations import invitation_path, invite, join
from operations.play.keys import make_token
from operations.web.senders import sender_of
from tests.support.cast import account, signed_in
from tribes.errors import Refused
from tribes.models import Campaign, Role


def test_a_deleted_campaign_counts_against_every_way_to_start_one_until_it_is_purged(table, monkeypatch):
    monkeypatch.setattr(storage, "MAX_STARTED", 2)
    greta = table.gm.account
    deleted = start_campaign("Gone", greta)
    delete_campaign(deleted.seats.get(), "Gone")
    for start in (
        lambda: start_campaign("More", greta),
        lambda: start_solo(greta),
        lambda: make_sandbox(greta),
        lambda: start_rehearsal(table.gm, greta),
        lambda: import_and_sit(export(table.id), greta),
    ):
        with pytest.raises(Refused, match="can start up to 2 campaigns"):
            start()
    assert Campaign.with_partial.count() == 2
    start_campaign("Someone else's", account("otto"))
    erase(deleted.pk)
    start_campaign("More", greta)


def test_an_account_at_its_limit_of_seats_joins_no_further_table_until_it_frees_one(table, monkeypatch):
    monkeypatch.setattr(storage, "MAX_CAMPAIGNS", 1)
    own = start_campaign("Otto's", account("otto"))
    otto, link = signed_in("otto"), invitation_path(invite(table.gm, Role.SPECTATOR))
    assert "can sit at up to 1 campaigns" in otto.post(link, follow=True).text
    assert account("otto").seats_at_tables().count() == 1
    delete_campaign(own.seats.get(), "Otto's")
    assert otto.post(link).url == table.url("board")


def test_an_account_at_its_limit_of_seats_can_change_seats_at_a_table(table, monkeypatch):
    monkeypatch.setattr(storage, "MAX_CAMPAIGNS", 1)
    seat = join(invite(table.gm, Role.PLAYER), table.sam.account)
    assert list(table.sam.account.seats_at_tables()) == [seat] != [table.sam]


def test_imports_and_pictures_have_one_total(table, monkeypatch):
    greta = table.gm.account
    size = import_and_sit(export(table.id), greta).campaign.started.imported_bytes
    monkeypatch.setattr(storage, "MAX_MEGABYTES", (size + 10) / 1e6)
    with pytest.raises(Refused, match="MB of imports"):
        import_and_sit(export(table.id), greta)
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    with pytest.raises(Refused, match="MB of imports"):
        set_picture(table.gm, BytesIO(picture.getvalue()))
    assert Campaign.with_partial.count() == 2 and not ValleyPicture.objects.exists()
    set_picture(start_campaign("Otto's", account("otto")).seats.get(), BytesIO(picture.getvalue()))


def test_an_accounts_devices_and_tokens_are_one_sender_and_a_public_link_is_a_crowd(table):
    sessions = [signed_in(seat).cookies["sessionid"].value for seat in (table.pia, table.pia, table.gm)]
    phone, laptop, gm = (sender_of(Credentials(session, "", "")) for session in sessions)
    assert phone == laptop == sender_of(Credentials("", make_token(table.pia), "")) != gm
    table.post("gm", "public-link", link="on")
    assert sender_of(Credentials("", "", table.campaign.public_token)).is_crowd and not gm.is_crowd
    assert sender_of(Credentials("unknown-session", "unknown", "unknown")) is None
