"""A busy database, a full disk and an address that the server was not told of are each said in words."""

import errno
from contextlib import contextmanager

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.db.backends.signals import connection_created
from django.test import Client
from django.utils.http import urlsafe_base64_encode
from playwright.sync_api import expect

from insurgency.trouble import Trouble, trouble_behind
from tests.support.browser import PHONE
from tests.support.pages import text_of
from tribes.models import Account

FORM = "application/x-www-form-urlencoded"
sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="limits the size of SQLite's file")


@pytest.fixture
def mara(transactional_db):
    return Account.objects.create_user("mara", password="badger under the hill")


@pytest.fixture
def client(mara):
    client = Client(raise_request_exception=False)
    client.force_login(mara)
    return client


@pytest.fixture
def busy(transactional_db):
    """A context in which another connection locks the accounts, and nobody waits long for them."""

    def hurry(connection, **_):
        sqlite = connection.vendor == "sqlite"
        connection.cursor().execute("PRAGMA busy_timeout=1" if sqlite else "SET lock_timeout=1")

    @contextmanager
    def holding():
        other = connection.copy()
        with other.cursor() as cursor:
            cursor.execute("BEGIN")
            cursor.execute("UPDATE tribes_account SET email = email")
        try:
            yield
        finally:
            other.close()

    hurry(connection)
    connection_created.connect(hurry)
    yield holding
    connection_created.disconnect(hurry)
    connection.close()


def test_a_form_that_meets_a_busy_database_is_kept_and_sent_again(website, new_page, mara, busy):
    page = new_page(base_url=website.url, viewport=PHONE)
    page.goto("/accounts/login/?next=/accounts/")
    page.fill("[name=username]", "mara")
    page.fill("[name=password]", "badger under the hill")
    page.press("[name=password]", "Enter")
    page.select_option("[name=time_zone]", "Asia/Tokyo")
    with busy():
        page.locator("form:has([name=time_zone]) button").click()
        expect(page.locator("main")).to_contain_text("The database is busy")
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("main")).to_contain_text("Your settings are saved")
    assert Account.objects.get().time_zone == "Asia/Tokyo"

    page.select_option("[name=time_zone]", "Europe/Berlin")
    with busy():
        page.evaluate("htmx.ajax('POST', '/accounts/', {source: 'form:has([name=time_zone])'})")
        expect(page.locator("[data-note=failed]")).to_be_visible()
    expect(page.locator("[data-note=failed]")).to_contain_text("The database is busy")
    expect(page.locator("[data-note=failed]")).to_contain_text("That did not go through")
    expect(page.locator("[name=time_zone]")).to_have_value("Europe/Berlin")


def test_a_password_is_not_put_back_into_the_page(client, busy):
    with busy():
        response = client.post("/accounts/login/", "username=mara&password=badger+under+the+hill", FORM)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "Reload this page to send the form again" in text_of(response)
    assert "badger" not in response.text


@sqlite_only
def test_a_session_that_cannot_be_saved_is_no_garbled_request(client, busy, mara):
    mara.refresh_from_db()
    link = f"{urlsafe_base64_encode(str(mara.pk).encode())}/{default_token_generator.make_token(mara)}"
    with busy():
        response = client.get(f"/accounts/reset/{link}/", headers={"Accept-Language": "de"})
    assert response.status_code == 503
    assert "Die Datenbank ist" in text_of(response)


@sqlite_only
def test_a_database_that_cannot_grow_is_a_full_disk(client):
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count=1")
    try:
        # Each sign-in stores a session, until one needs a new page.
        for _ in range(200):
            response = client.post(
                "/accounts/login/", {"username": "mara", "password": "badger under the hill"}
            )
            client.cookies.clear()
            if response.status_code != 302:
                break
    finally:
        connection.close()
    assert response.status_code == 503
    assert "disk is full" in text_of(response)


def test_an_upload_with_no_room_is_a_full_disk_and_a_fault_of_ours_is_not(db):
    assert trouble_behind(OSError(errno.ENOSPC, "No space left on device")) is Trouble.FULL
    assert trouble_behind(FileNotFoundError(errno.ENOENT, "No such file")) is None
    with pytest.raises(Exception, match="nowhere") as raised, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")
    assert trouble_behind(raised.value) is None


def test_the_server_is_unwell_for_as_long_as_it_cannot_write(client):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        response = client.get("/healthz")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert response.status_code == 503
    assert "cannot be written to" in response.text
    assert client.get("/healthz").status_code == 200


def test_a_proxy_that_passes_on_an_unknown_name_is_told_the_setting(db, caplog):
    response = Client().get("/accounts/login/", headers={"Host": "game.example.org"})
    assert response.status_code == 400
    assert "You came by game.example.org" in text_of(response)
    assert "INSURGENCY_URL" in text_of(response)
    assert "INSURGENCY_URL" in caplog.text


@pytest.mark.parametrize(
    ("headers", "named"),
    [
        ({"Origin": "https://game.example.org", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "http://game.example.org"}, True),
        ({"Origin": "https://testserver"}, True),
        ({"Origin": "https://other.example.org", "Sec-Fetch-Site": "cross-site"}, False),
        ({"Origin": "null"}, False),
        ({"Origin": "http://testserver"}, False),
    ],
)
def test_a_form_from_behind_a_proxy_blames_the_setting_and_not_the_cookies(db, headers, named):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers)
    assert response.status_code == 403
    assert ("INSURGENCY_URL" in response.text, "cookies" in response.text) == (named, not named)
