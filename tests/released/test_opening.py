"""What each release stored still opens. Its own code wrote the files in its folder, so they never change."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from operations.features.checking.fairness.verification import verify
from operations.features.setting_up.houserules.files import read_ruleset, write_ruleset
from tests.archive.saga import exported, imported

from .opening import lost

SECRET_KEY = "the-key-of-the-released-fixtures-which-guards-nothing-at-all"
RELEASES = [file.parent for file in sorted(Path(__file__).parent.glob("*/database.sql"))]
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_a_released_database_is_migrated_whole_and_its_people_still_get_in(release, installation):
    installation.data.mkdir()
    with closing(sqlite3.connect(installation.data / "insurgency.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
        # Each release marked the account from its one-time link in this way.
        database.executescript("UPDATE tribes_account SET is_superuser = 1 WHERE username = 'greta'")
    installation.env["INSURGENCY_SECRET_KEY"] = SECRET_KEY
    installation.python(f"from tests.released.opening import check; check({str(release)!r})")


def test_a_released_archive_is_imported_whole_and_verifies(release, db):
    archive = json.loads((release / "archive.json").read_bytes())
    campaign = imported(archive)
    assert verify(campaign.pk).rounds == 5
    assert lost(archive["campaign"], exported(campaign.pk)["campaign"]) == []


def test_a_released_solo_game_is_imported_whole_and_calls_the_own_cell_yours(release, db):
    archive = json.loads((release / "solo-archive.json").read_bytes())
    campaign = imported(archive)
    assert verify(campaign.pk).rounds
    (change,) = lost(archive["campaign"], exported(campaign.pk)["campaign"])
    assert change.endswith("name: '' became 'Your cell'")


def test_a_released_ruleset_file_keeps_every_value(release):
    with (release / "ruleset.json").open("rb") as file:
        written = json.loads(write_ruleset(read_ruleset(file)))
    assert lost(json.loads((release / "ruleset.json").read_bytes())["ruleset"], written["ruleset"]) == []
