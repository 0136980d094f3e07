import pytest

from operations.features.by_post.notices import courier
from operations.features.by_post.notices.services import set_webhook
from tests.deadlines.conftest import clock  # noqa: F401
from tests.support.cast import account, sweep_now
from tests.support.certificates import certify  # noqa: F401
from tests.support.push import PushService
from tests.support.receivers import Channel, MailServer
from tribes.models import Account


@pytest.fixture
def mailed(db, settings):
    """Mail is configured, and each of the cast has an address."""
    settings.MAIL_CONFIGURED = True
    settings.SITE_URL = "https://valley.example.org"
    for name in ("greta", "pia", "paul", "sam"):
        Account.objects.filter(pk=account(name).pk).update(email=f"{name}@example.org")


@pytest.fixture
def smtp(mailed, settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "insurgency.smtp.Backend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def channel(table, settings):
    with Channel() as server:
        settings.WEBHOOK_ORIGINS = [server.origin]
        set_webhook(table.gm, server.address, "en")
        yield server


@pytest.fixture
def push_service(db, settings):
    with PushService() as server:
        settings.PUSH_STAND_INS = [server.origin]
        yield server


def deliver():
    sweep_now()
    courier.deliver()


@pytest.fixture
def news(mailed, mailoutbox):
    """Delivers, and returns the subjects that each person got since the last call."""

    def collect():
        mailoutbox.clear()
        deliver()
        got = {}
        for mail in mailoutbox:
            got.setdefault(mail.to[0].split("@")[0], []).append(mail.subject.split(": ", 1)[1])
        return got

    return collect
