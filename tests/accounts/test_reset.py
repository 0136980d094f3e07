import re
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from .conftest import lock_out, sign_in, signed_in

pytestmark = pytest.mark.django_db

NEW = "otter by the weir"


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.MAIL_CONFIGURED = True


def ask(client, address="mara@example.org"):
    return client.post("/accounts/reset/", {"email": address})


def test_the_mailed_link_sets_a_password_once_and_ends_a_pause(client, mara, mailoutbox, settings):
    settings.SITE_URL = "https://valley.example.org"
    lock_out(client)
    ask(client, "Mara@example.org")
    [mail] = mailoutbox
    assert mail.to == ["mara@example.org"]
    path = re.search(r"https://valley\.example\.org(/\S+)", mail.body)[1]
    client.post(client.get(path).url, {"new_password1": NEW, "new_password2": NEW})
    assert signed_in(client)
    sign_in(phone := Client(), password=NEW)
    assert signed_in(phone)
    assert "no longer works" in Client().get(path, follow=True).text


def test_a_reset_speaks_the_accounts_language_whatever_the_browsers(client, mara, mailoutbox):
    mara.language = "de"
    mara.save()
    ask(client)
    assert "Passwort" in mailoutbox[0].subject
    path = re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]
    page = client.post(client.get(path).url, {"new_password1": NEW, "new_password2": NEW}, follow=True)
    assert "Dein Passwort" in page.text and "Your password is changed" not in page.text


def test_known_and_unknown_addresses_get_the_same_answers(client, mara, mailoutbox):
    known = [ask(client).status_code for _ in range(4)]
    unknown = [ask(client, "nobody@example.org").status_code for _ in range(4)]
    assert known == unknown == [302, 302, 302, 429]
    assert len(mailoutbox) == 3
    assert "Look in your mail" in client.get("/accounts/reset/sent/").text


def test_one_client_gets_ten_links_an_hour(client, mara, mailoutbox):
    for n in range(10):
        assert ask(client, f"{n}@example.org").status_code == 302
    assert "try again in an hour" in ask(client).text
    assert not mailoutbox
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        ask(client)
    assert len(mailoutbox) == 1


def test_without_mail_the_page_points_to_the_host(client, mara, mailoutbox, settings):
    settings.MAIL_CONFIGURED = False
    assert "changepassword" in ask(client).text
    assert not mailoutbox


def test_the_host_resets_a_password_and_ends_a_pause_from_the_shell(client, mara, monkeypatch):
    lock_out(client)
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "Mara", stdout=StringIO())
    sign_in(client, password=NEW)
    assert signed_in(client)


def test_strangers_at_its_address_do_not_use_up_a_known_devices_links(client, mara, mailoutbox):
    sign_in(phone := Client())
    for n in range(10):
        ask(client, f"{n}@example.org")
    assert [ask(client).status_code, ask(phone).status_code] == [429, 302]
