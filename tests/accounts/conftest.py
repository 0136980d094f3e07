import pytest

from tribes.models import Account

PASSWORD = "badger under the hill"


@pytest.fixture
def mara(db):
    return Account.objects.create_user("mara", "mara@example.org", PASSWORD)


def sign_in(client, username="mara", password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"username": username, "password": password}, **extra)


def signed_in(client):
    return client.get("/accounts/").status_code == 200


def lock_out(client):
    for _ in range(5):
        sign_in(client, password="wrong")


def new_account(username, password=PASSWORD):
    return {"username": username, "password1": password, "password2": password}
