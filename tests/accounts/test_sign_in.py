from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tribes.models import Account

from .conftest import PASSWORD, lock_out, sign_in, signed_in

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("stored", "typed"), [("mara", "Mara "), ("Mara", "mara"), ("özil", "Özil")])
def test_capitals_in_a_username_do_not_matter(client, stored, typed):
    Account.objects.create_user(stored, password=PASSWORD)
    sign_in(client, typed)
    assert signed_in(client)


@pytest.mark.parametrize("typed", ["m.ra", "mar", "(", "ma\\ra", "ma\0ra", "m" * 500])
def test_a_username_is_text_and_no_pattern(client, mara, typed):
    assert sign_in(client, typed).status_code == 200
    assert not signed_in(client)


def test_a_wrong_password_keeps_the_name(client, mara):
    page = sign_in(client, password="wrong").text
    assert "do not match" in page
    assert 'value="mara"' in page


def test_five_wrong_passwords_pause_the_name_however_it_is_capitalised(client, mara):
    for spelling in ["mara", "Mara", "MARA", "mAra", "marA"]:
        sign_in(client, spelling, "wrong")
    response = sign_in(client)
    assert response.status_code == 429
    assert "up to 15 minutes" in response.text
    assert not signed_in(client)


def test_the_pause_ends_by_itself(client, mara):
    lock_out(client)
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        sign_in(client)
        assert signed_in(client)


def test_the_pause_spares_the_others_at_the_table(client, mara):
    Account.objects.create_user("tom", password=PASSWORD)
    lock_out(client)
    sign_in(client, "tom")
    assert signed_in(client)


def test_the_sign_in_page_asks_the_database_nothing(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get("/accounts/login/").status_code == 200


def test_signing_out_takes_a_post(client, mara):
    sign_in(client)
    assert client.get("/accounts/logout/").status_code == 405
    assert signed_in(client)
    client.post("/accounts/logout/")
    assert not signed_in(client)


def test_changing_the_password_signs_out_only_the_other_devices(client, mara):
    phone = Client()
    sign_in(phone)
    sign_in(client)
    new = {"new_password1": "otter by the weir", "new_password2": "otter by the weir"}
    assert client.post("/accounts/password/", {"old_password": "wrong", **new}).status_code == 200
    assert signed_in(phone)
    client.post("/accounts/password/", {"old_password": PASSWORD, **new})
    assert signed_in(client)
    assert not signed_in(phone)


def known_device(username="mara"):
    device = Client()
    sign_in(device, username)
    device.post("/accounts/logout/")
    return device


def test_guesses_from_the_same_address_spare_a_device_that_has_signed_in_before(client, mara):
    phone = known_device()
    lock_out(client)
    sign_in(phone, "Mara")
    assert signed_in(phone)
    assert sign_in(client).status_code == 429


def test_a_known_device_has_five_tries_of_its_own(mara):
    laptop, phone = known_device(), known_device()
    lock_out(laptop)
    assert sign_in(laptop).status_code == 429
    assert sign_in(phone).status_code == 302


def test_a_device_is_known_only_for_the_accounts_that_signed_in_on_it(client, mara):
    tom = Account.objects.create_user("tom", password=PASSWORD)
    toms = known_device("tom")
    toms.cookies[f"device-{mara.pk}"] = toms.cookies[f"device-{tom.pk}"].value
    lock_out(client)
    assert sign_in(toms).status_code == 429


def test_a_device_that_is_signed_in_already_becomes_known(client, mara):
    phone = Client()
    phone.force_login(mara)
    assert signed_in(phone)
    phone.cookies.pop("sessionid")
    lock_out(client)
    assert sign_in(phone).status_code == 302


def test_devices_from_before_a_new_password_are_spared_too_but_share_their_tries(client, mara):
    first, second, third = known_device(), known_device(), known_device()
    mara.set_password(PASSWORD)
    mara.save()
    lock_out(client)
    assert sign_in(first).status_code == 302
    lock_out(second)
    assert sign_in(third).status_code == 429
    assert sign_in(first).status_code == 302
