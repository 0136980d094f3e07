import re
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.test import Client

from insurgency import environment
from operations.features.by_post.notices.failures import Failure, FailureCause
from operations.features.by_post.notices.mail import send
from operations.models import Notice
from tests.deadlines.conftest import pace
from tests.support.certificates import UNFIT
from tests.support.pages import text_of
from tests.support.receivers import MailServer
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


@pytest.fixture
def send_by(settings, monkeypatch):
    """Sends one mail by an EMAIL_URL that begins like this."""

    def attempt(start, server):
        monkeypatch.setenv("EMAIL_URL", f"{start}127.0.0.1:{server.port}")
        for name, value in environment.mail().items():
            setattr(settings, name, value)
        return send(EmailMessage("Hello", "", "game@example.org", ["pia@example.org"]))

    return attempt


@pytest.mark.parametrize("fault", [{}, *UNFIT])
def test_mail_goes_only_to_a_server_whose_certificate_holds(send_by, certify, fault):
    with MailServer(tls_context=certify(**fault).server_context()) as server:
        outcome = send_by("smtp+tls://", server)
    assert (outcome, len(server.mails)) == ((Failure(FailureCause.CERTIFICATE), 0) if fault else (None, 1))


@pytest.mark.parametrize("scheme", ["smtp+tls://", "smtp+ssl://"])
def test_a_server_that_does_not_encrypt_is_told_from_one_that_is_away(send_by, scheme):
    with MailServer() as server:
        assert send_by(scheme, server) == Failure(FailureCause.ENCRYPTION)


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("Bär+€", None),
        ("B%C3%A4r+%E2%82%AC", None),
        ("Bär", FailureCause.SIGN_IN),
        ("Bar", FailureCause.SIGN_IN),
    ],
)
def test_a_password_may_have_any_letters(send_by, certify, typed, outcome):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password.decode() == "Bär+€", handled=False)

    with MailServer(
        tls_context=certify().server_context(), authenticator=check, auth_required=True
    ) as server:
        assert send_by(f"smtp+tls://gm:{typed}@", server) == (outcome and Failure(outcome))


@pytest.mark.parametrize(
    ("address", "answer", "cause"),
    [
        ("game@example.org", "550 Not yours", FailureCause.SENDER),
        ("game@example.org", "530 Authentication required", FailureCause.SIGN_IN),
        ("pia@example.org", "553 5.7.1 Sender address rejected", FailureCause.SENDER),
    ],
)
def test_what_the_host_can_mend_is_named_and_waits_for_it(send_by, address, answer, cause):
    with MailServer() as server:
        server.refusals = {address: answer}
        failure = send_by("smtp://", server)
    assert (failure.cause, failure.final) == (cause, False)


@pytest.mark.parametrize(
    ("url", "site", "sender"),
    [
        ("smtp://gm%40example.org:x@mail.example.org", "game.example.net", "gm@example.org"),
        ("smtp://apikey:x@mail.example.org", "game.example.net", "insurgency@game.example.net"),
        ("smtp://mail.example.org", "127.0.0.1", "insurgency@mail.example.org"),
        ("smtp://127.0.0.1", "::1", "insurgency@localhost"),
    ],
)
def test_the_default_sender_is_the_mailbox_that_signs_in_or_else_has_a_domain(monkeypatch, url, site, sender):
    monkeypatch.setenv("EMAIL_URL", url)
    assert environment.sender(site) == f"Insurgency <{sender}>"
