import json
import os
import sqlite3
from contextlib import closing

import pytest

from insurgency.host import HostError, backups
from tests.support.waiting import wait_until

NAMES = "print(*Account.objects.order_by('username').values_list('username', flat=True))"


@pytest.fixture
def database(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    path = tmp_path / "insurgency.sqlite3"
    monkeypatch.setattr(backups, "database_file", lambda: path)
    with closing(sqlite3.connect(path)) as live:
        live.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE django_migrations (app);"
            "INSERT INTO django_migrations VALUES ('tribes');"
        )
    return path


def test_one_daily_backup_is_taken_a_day_and_the_last_seven_are_kept(database):
    manual, taken = backups.back_up("manual"), []
    for _ in range(9):
        backups.back_up_if_due()
        backups.back_up_if_due()
        taken.append(newest := backups.existing("daily")[-1])
        yesterday = newest.stat().st_mtime - 25 * 3600
        os.utime(newest, (yesterday, yesterday))
    assert set(backups.folder().iterdir()) == {manual, *taken[-7:]}


def test_a_damaged_database_pushes_no_good_backup_out(database):
    good = backups.back_up("daily")
    database.write_bytes(database.read_bytes()[:4096] + b"\xff" * 4096)
    with pytest.raises(sqlite3.DatabaseError):
        backups.back_up("daily")
    assert list(backups.folder().iterdir()) == [good]


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"notes", lambda data: data[:4096]])
def test_a_file_that_is_no_whole_backup_changes_nothing(database, spoil):
    backup, before = backups.back_up("manual"), database.read_bytes()
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(HostError, match="Nothing was changed"):
        backups.restore(backup)
    assert database.read_bytes() == before


def test_a_restore_waits_for_the_server_to_stop_and_can_itself_be_undone(installation):
    installation.python("Account.objects.create_user('early')")
    installation.serve()
    daily = wait_until(lambda: next((installation.data / "backups").glob("daily-*"), None))
    installation.python("Account.objects.create_user('late')")
    assert "Insurgency is running on port" in installation.manage("restore", daily.name, check=False).stderr
    assert installation.python(NAMES) == "early late"
    installation.server.kill()

    replaced = installation.manage("restore", daily.name).stdout.split("kept in ")[1].strip()
    assert installation.python(NAMES) == "early"
    installation.manage("restore", replaced)
    assert installation.python(NAMES) == "early late"


def test_a_restored_campaign_draws_fresh_seeds_and_verifies(installation):
    campaign = json.loads(installation.manage("demo", "--rounds", 1, "--json").stdout)["campaign"]
    installation.manage("restore", installation.manage("backup").stdout.strip())
    log = json.loads(installation.manage("export_campaign", campaign).stdout)["campaign"]["log"]
    assert [event["kind"] for event in log[-3:]] == ["backup-restored", "seeds-kept", "seeds-drawn"]
    installation.manage("verify", campaign)


def test_a_destroyed_database_is_named_and_can_be_restored(installation):
    installation.python("Account.objects.create_user('gm')")
    backup = installation.manage("backup").stdout.strip()
    (installation.data / "insurgency.sqlite3").write_bytes(b"ruined" * 1000)

    refusal = installation.manage("serve", "--no-browser", "--port", 0, check=False).stderr
    assert refusal.startswith("Cannot open the database")
    installation.manage("restore", backup)
    assert installation.python(NAMES) == "gm"


def test_an_older_database_is_backed_up_before_it_is_migrated(installation):
    installation.manage("migrate", "tribes")
    assert not (installation.data / "backups").exists()
    installation.serve()
    [backup] = (installation.data / "backups").glob("before-upgrade-*")
    with closing(sqlite3.connect(backup)) as copy:
        migrated = {app for (app,) in copy.execute("SELECT app FROM django_migrations")}
    assert "tribes" in migrated
    assert "operations" not in migrated
