import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import include, path
from django.utils import timezone, translation

from .conftest import sign_in

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def locale(request):
    if "load" in request.GET:
        bool(request.user.is_authenticated)
    return HttpResponse(f"{translation.get_language()} {timezone.get_current_timezone_name()}")


urlpatterns = [path("locale/", locale), path("", include("insurgency.urls"))]


@pytest.fixture(autouse=True)
def _leave_no_language_behind():
    yield
    translation.deactivate()


def device(language, zone):
    client = Client(headers={"Accept-Language": language})
    client.cookies["browser_time_zone"] = zone
    return client


def test_a_visitor_gets_the_browsers_language_and_time():
    assert device("de", "Europe/Berlin").get("/locale/?load").text == "de Europe/Berlin"
    assert Client().get("/locale/?load").text == "en UTC"


@pytest.mark.parametrize("zone", ["Middle/Earth", "Europe", "", "x" * 3000])
def test_an_unknown_zone_counts_as_none(zone):
    assert device("en", zone).get("/locale/?load").text == "en UTC"


def test_the_first_browser_fills_the_account_and_later_ones_follow_it(mara):
    sign_in(device("de", "Europe/Berlin"))
    mara.refresh_from_db()
    assert (mara.language, mara.time_zone) == ("de", "Europe/Berlin")
    sign_in(abroad := device("en", "Asia/Tokyo"))
    assert abroad.get("/locale/?load").text == "de Europe/Berlin"


def test_a_request_that_never_loads_the_account_speaks_its_language_without_a_query(mara):
    sign_in(device("de", "Europe/Berlin"))
    sign_in(abroad := device("en", "Asia/Tokyo"), follow=True)
    with CaptureQueriesContext(connection) as queries:
        assert abroad.get("/locale/").text == "de Asia/Tokyo"
    assert not queries


def test_saved_settings_reach_the_other_devices(mara):
    sign_in(editing := device("en", "Europe/London"))
    sign_in(phone := device("en", "Europe/London"))
    editing.post("/accounts/", {"language": "de", "time_zone": "America/Lima", "email": "m@example.org"})
    assert editing.get("/locale/").text == "de Europe/London"
    assert editing.get("/locale/?load").text == phone.get("/locale/?load").text == "de America/Lima"
    mara.refresh_from_db()
    assert (mara.email, mara.wants_mail) == ("m@example.org", False)


def test_refused_settings_are_kept_in_the_form_and_not_saved(client, mara):
    sign_in(client)
    page = client.post("/accounts/", {"language": "de", "time_zone": "UTC", "email": "no address"}).text
    assert 'value="no address"' in page
    mara.refresh_from_db()
    assert (mara.email, mara.language) == ("mara@example.org", "en")


def test_the_mastheads_switch_changes_the_accounts_language(client, mara):
    sign_in(client)
    client.post("/language/", {"language": "de"})
    assert client.get("/locale/?load").text == "de UTC"
    mara.refresh_from_db()
    assert mara.language == "de"
