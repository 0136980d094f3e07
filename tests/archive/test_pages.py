import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from operations.events import phases as h
from operations.events.log import latest
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.document import Sight
from operations.models import Phase
from operations.play.requests import ask_for_phase
from operations.web.archive.forms import MAX_UPLOAD
from tests.support.cast import account, signed_in
from tests.support.pages import soup_of, text_of
from tribes.models import Campaign

from .fixture import FIXTURE
from .saga import exported, imported, seated, take_back

IMPORT = "/import/"


def download(table, role):
    response = table.get(role, "download-archive")
    assert response["Content-Disposition"].startswith('attachment; filename="tal-der-baren-round-4-')
    return response.content


def upload(content, who="otto"):
    return signed_in(who).post(IMPORT, {"archive": SimpleUploadedFile("a.json", content)})


def test_the_gms_archive_lacks_the_players_secrets_and_the_seeds_in_force(saga):
    text = download(saga, "gm").decode()
    *spent, in_force = saga.happenings(h.SeedsKept)
    assert "Only I know" in text and spent[0].public in text and spent[0].capacity in text
    for secret in ("Only we know", "petra", in_force.public, in_force.capacity):
        assert secret not in text


def test_the_gms_archive_lacks_the_seeds_of_a_later_round_that_was_undone(saga):
    later = saga.happenings(h.SeedsKept)[-1]
    take_back(saga, "round")
    take_back(saga, "round")
    assert later.public not in json.dumps(exported(saga.id, Sight.GM))


def test_importing_the_gms_archive_seats_the_importer_draws_new_seeds_and_logs_that(saga):
    response = upload(download(saga, "gm"))
    copy = Campaign.objects.latest("pk")
    assert response.url == reverse("table", args=[copy.pk])
    assert [seat.account for seat in copy.seats.all()] == [account("otto"), None, None, None]
    kinds = list(copy.events.values_list("kind", flat=True))
    assert kinds[-4:] == ["seeds-left-behind", "seeds-kept", "seeds-drawn", "seat-changed"]
    assert verify(copy.pk).rounds == 4
    assert "Seed not imported" in text_of(signed_in("otto").get(reverse("round-dice", args=[copy.pk, 4])))


def test_a_campaign_from_the_gms_archive_plays_on_and_can_be_archived_again(saga):
    saga.call_time()
    copy = seated(imported(exported(saga.id, Sight.GM)))
    copy.play_round(verdict="roll")
    again = exported(copy.id)
    assert exported(imported(again).pk)["campaign"] == again["campaign"]


def test_undoing_a_seal_after_an_import_reopens_the_sealed_plan(saga):
    saga.call_time()
    copy = seated(imported(exported(saga.id, Sight.GM)))
    take_back(copy)
    take_back(copy)
    assert list(copy.round.operations.values_list("type", "note")) == [("purge", "Only we know")]
    copy.order("reconnaissance", "cat", "reptile-1")
    assert verify(copy.id)


def test_nothing_seals_the_empty_plan_of_a_gms_archive(saga):
    saga.ready(saga.paul)
    ask_for_phase(saga.gm, Phase.PLANNING, saga.campaign.step)
    saga.campaign.rounds.update(deadline=timezone.now() - timedelta(hours=1))
    copy = seated(imported(exported(saga.id, Sight.GM)))
    copy.post("gm", "start-clock")
    copy.ready(copy.gm)
    assert (copy.round.phase, copy.round.deadline) == (Phase.PLANNING, None)


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_anyone_elses_copy_is_for_reading_and_cannot_be_imported(saga, role):
    content = download(saga, role)
    text = content.decode()
    assert "for reading" in json.loads(content)["note"] and "The report is published." in text
    assert ("Only we know" in text, "petra" in text) == (role == "player",) * 2
    for secret in ("Only I know", "patrol", "full_capacity", saga.happenings(h.SeedsKept)[0].capacity):
        assert secret not in text
    response = upload(content)
    assert response.status_code == 422 and "It is for reading" in text_of(response)


def test_an_uploaded_whole_archive_gets_new_seeds(saga):
    upload(json.dumps(exported(saga.id)).encode())
    copy = Campaign.objects.latest("pk")
    assert latest(copy.events.all(), h.SeedsKept) not in saga.happenings(h.SeedsKept)
    assert verify(copy.pk)


def test_copies_of_one_campaign_differ_on_the_home_page(table):
    for _ in range(2):
        seated(imported(exported(table.id)))
    cards = [" ".join(card.text.split()) for card in soup_of(signed_in("pia").get("/")).select("article")]
    assert len(set(cards)) == 3
    assert ["Imported" in card for card in cards] == [True, True, False]


def test_a_cut_upload_is_refused_with_the_cause(db):
    response = upload(FIXTURE.read_bytes()[:-200])
    assert response.status_code == 422 and "cut short" in text_of(response)


def test_a_double_click_imports_once(db):
    otto = signed_in("otto")
    form = {
        "csrfmiddlewaretoken": soup_of(otto.get(IMPORT)).select_one("[name=csrfmiddlewaretoken]")["value"]
    }
    first, second = (
        otto.post(IMPORT, form | {"archive": SimpleUploadedFile("a.json", FIXTURE.read_bytes())})
        for _ in "12"
    )
    assert first.url == second.url and Campaign.objects.count() == 1


def test_an_upload_over_the_limit_is_refused_unread(db):
    class Unread:
        def read(self, *size):
            raise AssertionError("The body was read.")

        readline = read

    client = Client(enforce_csrf_checks=True)
    client.force_login(account("otto"), "django.contrib.auth.backends.ModelBackend")
    client.get(IMPORT)
    response = client.post(IMPORT, CONTENT_LENGTH=str(MAX_UPLOAD * 2), **{"wsgi.input": Unread()})
    assert response.status_code == 413 and "too large" in text_of(response)
    assert client.post(IMPORT, {"archive": SimpleUploadedFile("a.json", b"{}")}).status_code == 403


def test_the_limit_holds_to_the_byte(db):
    assert "over 50 MB" in soup_of(upload(b" " * (MAX_UPLOAD + 1))).select_one(".errorlist").text
    assert upload(FIXTURE.read_bytes().ljust(MAX_UPLOAD)).status_code == 302


def test_the_home_page_offers_the_import(db):
    assert soup_of(signed_in("otto").get("/")).find("a", href=IMPORT)
