import re
from datetime import timedelta

from django.test import Client

from operations.models import Notice
from tests.deadlines.conftest import pace
from tests.support.pages import text_of
from tests.support.waiting import free_port
from tribes.models import Account, Campaign

from .conftest import deliver


def mails_to(smtp, name):
    return [mail for mail in smtp.mails if mail["To"] == f"{name}@example.org"]


def test_each_mail_is_plain_text_in_its_readers_language_and_zone(table, smtp):
    Account.objects.filter(username="pia").update(language="de", time_zone="Europe/Berlin")
    Account.objects.filter(username="paul").update(time_zone="Asia/Tokyo")
    pace(table, 24, unrest=True)
    deliver()
    [german], [english] = mails_to(smtp, "pia"), mails_to(smtp, "paul")
    assert german["Subject"].strip() == "Paradise Valley: Die Planung für Runde 1 ist eröffnet"
    assert "Samstag, 2. März 2030, 13:00 CET (Europe/Berlin)" in german.get_content()
    assert english.get_content_type() == "text/plain"
    assert "21:00 JST (Asia/Tokyo)" in english.get_content()
    assert (
        "turn these mails off in your account: https://valley.example.org/accounts/" in english.get_content()
    )


def test_a_name_cannot_add_a_header(table, smtp):
    Campaign.objects.update(name="Tal <b>\r\nBcc: otto@example.org\u2028ä")
    table.roll_unrest()
    deliver()
    [mail] = mails_to(smtp, "pia")
    assert mail["Subject"].strip().startswith("Tal <b> Bcc: otto@example.org ä: Planning")
    assert mail["Bcc"] is None


def test_mail_waits_for_a_server_that_is_away(table, smtp, settings, clock):
    settings.EMAIL_PORT = free_port()
    table.roll_unrest()
    deliver()
    settings.EMAIL_PORT = smtp.port
    deliver()
    assert not smtp.mails
    clock.shift(30)
    deliver()
    assert len(smtp.mails) == 3


def test_a_refused_mailbox_is_given_up_and_shown_and_a_full_one_tried_again(table, smtp, clock):
    smtp.refusals = {"pia@example.org": "550 No such user", "paul@example.org": "452 Full"}
    table.roll_unrest()
    deliver()
    smtp.refusals = {}
    clock.shift(timedelta(hours=1))
    deliver()
    assert [mail["To"] for mail in smtp.mails] == ["greta@example.org", "paul@example.org"]
    page = text_of(table.get("gm", "notices"))
    assert "Mail to pia" in page
    assert "refused this person's address" in page
    assert "pia@example.org" not in page


def test_old_notices_are_pruned(table, mailed, clock):
    table.play_round()
    deliver()
    clock.shift(timedelta(days=30))
    deliver()
    assert Notice.objects.exists()
    clock.shift(1)
    deliver()
    assert not Notice.objects.exists()


def test_a_password_is_reset_through_a_real_mail_server(smtp):
    client, new = Client(), "otter by the weir"
    client.post("/accounts/reset/", {"email": "pia@example.org"})
    [mail] = smtp.mails
    path = re.search(r"https://valley\.example\.org(/\S+)", mail.get_content())[1]
    client.post(client.get(path).url, {"new_password1": new, "new_password2": new})
    assert Account.objects.get(username="pia").check_password(new)
