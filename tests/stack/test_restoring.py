"""`backup`, `restore` and the schedule as a host runs them on a real PostgreSQL."""

import json
import os
import subprocess
from pathlib import Path

import psycopg
import pytest

from tests.support.waiting import wait_until


@pytest.fixture
def host(installation, postgres_server):
    with psycopg.connect(postgres_server.url, autocommit=True) as database:
        database.execute("CREATE DATABASE insurgency")
    installation.env["DATABASE_URL"] = postgres_server.url.removesuffix("postgres") + "insurgency"
    installation.env["PATH"] = f"{postgres_server.programs}{os.pathsep}{os.environ['PATH']}"
    return installation


def archived(host, campaign):
    return json.loads(host.manage("export_campaign", campaign).stdout)["campaign"]


def demo(host):
    return json.loads(host.manage("demo", "--rounds", 1, "--json").stdout)["campaign"]


def test_web_backs_up_on_stopping_and_that_backup_restores_a_dropped_database(
    host, postgres_server, redis_server
):
    host.env["REDIS_URL"] = redis_server.url
    web = host.start("web", "--port", host.port)
    wait_until(lambda: list(host.data.glob("backups/auto-*")))
    campaign = demo(host)
    before = archived(host, campaign)
    assert web.stop() == 0
    last = max(host.data.glob("backups/auto-*"))
    assert last.stat().st_mode & 0o077 == 0

    with psycopg.connect(host.env["DATABASE_URL"]):
        assert "The database is in use" in host.manage("restore", last, check=False).stderr
    with psycopg.connect(postgres_server.url, autocommit=True) as server:
        server.execute("DROP DATABASE insurgency")
        subprocess.run([*host.command, "restore", "-"], env=host.env, input=last.read_bytes(), check=True)
        left = server.execute("SELECT datname FROM pg_database WHERE datname ~ 'insurgency'").fetchall()
    assert left == [("insurgency",)]
    assert archived(host, campaign)["log"][: len(before["log"])] == before["log"]
    host.manage("verify", campaign)


def test_an_upgrade_is_backed_up_and_a_failed_backup_leaves_the_good_ones(host):
    host.manage("migrate", "tribes")
    manual = Path(host.manage("backup").stdout.strip())
    good = set(manual.parent.iterdir())
    assert sorted(path.name.split("-2")[0] for path in good) == ["before-upgrade", "manual"]

    host.env["PATH"] = str(host.folder)
    assert host.manage("backup", check=False).stderr.startswith("pg_dump is not installed")
    assert set(manual.parent.iterdir()) == good
