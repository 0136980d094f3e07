from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tests.seats.races import at_once
from tribes.accounts.first import first_account_path, save_first_account
from tribes.models import Account

from .conftest import new_account, signed_in

pytestmark = pytest.mark.django_db


def test_the_link_creates_one_account_and_signs_it_in(client):
    path = first_account_path()
    assert client.post(path, new_account("host")).url == "/"
    assert signed_in(client)
    assert first_account_path() is None
    assert Client().post(path, new_account("second")).status_code == 410
    assert Account.objects.get().username == "host"


def test_demo_accounts_do_not_spend_the_link(client, mara):
    assert client.get(first_account_path()).status_code == 200


def test_the_link_is_this_installations_own(client, settings):
    path = first_account_path()
    settings.SECRET_KEY = "that of another installation"
    assert client.post(path, new_account("host")).status_code == 404


@pytest.mark.parametrize(
    ("username", "password", "cause"),
    [
        ("host", "short", "too short"),
        ("MARA", "otter by the weir", "username is taken"),
        ("two words", "otter by the weir", "valid username"),
        ("h" * 31, "otter by the weir", "at most 30"),
    ],
)
def test_a_refused_form_keeps_the_name_and_the_link(client, mara, username, password, cause):
    page = client.post(first_account_path(), new_account(username, password)).text
    assert cause in page
    assert f'value="{username}"' in page
    assert first_account_path()


@pytest.mark.django_db(transaction=True)
def test_of_several_at_once_one_gets_the_account():
    refusals = at_once(save_first_account, [Account(username=f"host{n}") for n in range(4)])
    assert len(refusals) == 3
    assert Account.objects.count() == 1


def test_the_command_prints_the_link_until_it_is_spent(settings):
    settings.SITE_URL = "https://valley.example.org"
    call_command("first_account", stdout=(out := StringIO()))
    assert out.getvalue() == f"https://valley.example.org{first_account_path()}\n"
    save_first_account(Account(username="host"))
    with pytest.raises(CommandError, match="exists already"):
        call_command("first_account")
