import json
import os
import resource
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from insurgency import environment
from insurgency.errors import HostError
from insurgency.host import backups
from tests.support import needs
from tests.support.cast import Table, account
from tests.support.waiting import wait_until

NAMES = "print(*Account.objects.order_by('username').values_list('username', flat=True))"


@pytest.fixture
def folder(transactional_db, tmp_path, settings, monkeypatch):
    """For backups of the test database, of whichever kind it is."""
    settings.DATA_DIR = tmp_path
    if backups.engine().SUFFIX == ".dump":
        monkeypatch.setenv("PATH", str(needs.postgres_folder()), prepend=os.pathsep)
    return backups.folder()


def test_play_is_backed_up_and_a_quiet_table_is_not(folder):
    table = Table()
    for act, count in [(table.roll_unrest, 1), (lambda: None, 1), (lambda: table.watch("raid", "ape"), 2)]:
        act()
        backups.back_up_if_changed()
        assert len(backups.existing("auto")) == count


def test_a_busy_table_is_backed_up_once_an_interval_and_on_stopping(folder):
    backups.back_up_if_changed(backups.INTERVAL)
    account("late")
    backups.back_up_if_changed(backups.INTERVAL)
    assert len(backups.existing("auto")) == 1
    with backups.serving(8000):
        pass
    assert len(backups.existing("auto")) == 2


def test_old_backups_are_thinned_out_but_not_the_hosts_own(folder):
    manual = backups.back_up("manual")
    for day in ("2020-01-01", "2999-01-01"):
        for minute in range(5):
            (folder / f"auto-{day}-120{minute}00-000000-0{manual.suffix}").touch()
    backups.back_up_if_changed(backups.INTERVAL)
    years = [path.name[5:9] for path in backups.existing("auto")]
    assert (years.count("2020"), years.count("2999"), len(years)) == (2, 5, 8)
    assert manual.exists()


def test_a_year_of_weekly_evenings_leaves_a_spread_of_ages():
    first, kept = datetime(2026, 1, 2, 18, tzinfo=UTC), set()
    for week in range(52):
        for minutes in range(0, 240, 10):
            last = first + timedelta(weeks=week, minutes=minutes)
            kept = backups.spread([*kept, last])
    ages = {last - time for time in kept}
    assert {timedelta(minutes=minutes) for minutes in (0, 10, 20, 60, 120, 180)} <= ages
    assert {timedelta(weeks=weeks) for weeks in range(7)} <= ages
    assert max(ages) > timedelta(days=120) and len(kept) < 20


def test_a_damaged_database_pushes_no_good_backup_out(migrated):
    good = migrated.manage("backup").stdout.strip()
    live = migrated.data / "insurgency.sqlite3"
    with closing(sqlite3.connect(live)) as database:
        [page] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tribes_cell'").fetchone()
    with live.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert migrated.manage("backup", check=False).stderr.startswith("Cannot use the database")
    assert [str(path) for path in (migrated.data / "backups").iterdir()] == [good]


def test_a_command_that_runs_out_of_room_says_so_in_a_line_and_spoils_no_backup(migrated):
    good = migrated.manage("backup").stdout.strip()

    def run(*args, **options):
        command = [*migrated.command, *args]
        done = subprocess.run(command, env=migrated.env, stderr=subprocess.PIPE, text=True, **options)
        assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    for args in (["backup"], ["restore", good]):
        run(*args, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert [str(path) for path in (migrated.data / "backups").iterdir()] == [good]
    with Path("/dev/full").open("w") as full:
        assert run("restore", stdout=full).startswith("The disk is full")


def test_a_file_that_is_no_whole_backup_changes_nothing(migrated):
    backup = migrated.data / "backups" / migrated.manage("backup").stdout.strip()
    whole, before = backup.read_bytes(), (migrated.data / "insurgency.sqlite3").read_bytes()
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("UPDATE django_migrations SET name = '9999_future' WHERE app = 'tribes'")
    for content in (backup.read_bytes(), b"notes", whole[:4096]):
        backup.write_bytes(content)
        assert migrated.manage("restore", backup, check=False).stderr.endswith("Nothing was changed.\n")
    assert (migrated.data / "insurgency.sqlite3").read_bytes() == before


def test_stopping_backs_up_the_evening_and_a_restore_waits_for_it_and_can_be_undone(migrated):
    migrated.python("Account.objects.create_user('early')")
    migrated.serve()
    first = wait_until(lambda: next((migrated.data / "backups").glob("auto-*"), None))
    migrated.python("Account.objects.create_user('late')")
    assert "Insurgency is running on port" in migrated.manage("restore", first.name, check=False).stderr
    assert migrated.server.stop() == 0
    with closing(sqlite3.connect(max((migrated.data / "backups").glob("auto-*")))) as last:
        assert last.execute("SELECT count(*) FROM tribes_account").fetchone() == (2,)

    replaced = migrated.manage("restore", first.name).stdout.split("kept in ")[1].strip()
    assert migrated.python(NAMES) == "early"
    # Two slashes are the nearest that POSIX has to a path on a Windows share.
    migrated.manage("restore", f"/{replaced}")
    assert migrated.python(NAMES) == "early late"


def test_a_restored_campaign_draws_fresh_seeds_and_verifies(migrated):
    campaign = json.loads(migrated.manage("demo", "--rounds", 1, "--json").stdout)["campaign"]
    migrated.manage("restore", migrated.manage("backup").stdout.strip())
    log = json.loads(migrated.manage("export_campaign", campaign).stdout)["campaign"]["log"]
    assert [event["kind"] for event in log[-3:]] == ["backup-restored", "seeds-kept", "seeds-drawn"]
    migrated.manage("verify", campaign)


def test_a_destroyed_database_is_named_and_can_be_restored(migrated):
    migrated.python("Account.objects.create_user('gm')")
    backup = migrated.manage("backup").stdout.strip()
    (migrated.data / "insurgency.sqlite3").write_bytes(b"ruined" * 1000)

    refusal = migrated.manage("serve", "--no-browser", "--port", 0, check=False).stderr
    assert refusal.startswith("Cannot open the database")
    migrated.manage("restore", backup)
    assert migrated.python(NAMES) == "gm"


def test_an_older_database_is_backed_up_before_it_is_migrated(installation):
    installation.manage("migrate", "tribes")
    assert not (installation.data / "backups").exists()
    installation.serve()
    [backup] = (installation.data / "backups").glob("before-upgrade-*")
    with closing(sqlite3.connect(backup)) as copy:
        migrated = {app for (app,) in copy.execute("SELECT app FROM django_migrations")}
    assert "tribes" in migrated
    assert "operations" not in migrated


@pytest.mark.parametrize(
    "url", ["sqlite://game.db", "sqlite://data/game.db", "sqlite://", "sqlite:///:memory:"]
)
def test_an_sqlite_address_that_names_no_file_is_refused(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(HostError, match="names no SQLite file"):
        environment.database(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///game.db")
    assert environment.database(tmp_path)["NAME"] == "game.db"


@pytest.mark.parametrize(
    ("found_in", "used"),
    [
        ("elsewhere", "home"),
        ("insurgency", "insurgency"),
        ("Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/Local/insurgency", "home"),
    ],
)
def test_on_windows_data_is_found_and_kept_out_of_the_stores_package(tmp_path, found_in, used):
    (tmp_path / found_in).mkdir(parents=True)
    (tmp_path / found_in / "insurgency.sqlite3").touch()
    for _ in range(2):
        assert environment.windows_data_dir(tmp_path / "insurgency", tmp_path / "home") == tmp_path / used
    assert (tmp_path / used / "insurgency.sqlite3").exists() == (found_in != "elsewhere")
