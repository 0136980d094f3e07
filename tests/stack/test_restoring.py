"""The backup and restore commands of docs/server.md, run on a real PostgreSQL without the containers."""

import json
import os
import re
import subprocess
import sys

import psycopg
import pytest

from insurgency.paths import ROOT
from tests.support.installation import host_environment

MANUAL = (ROOT / "docs" / "server.md").read_text(encoding="utf-8")


@pytest.fixture
def documented(installation, postgres_server):
    """Runs the manual's block that has this program in it, on a migrated database."""

    def run(program):
        [script] = [block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if program in block]
        script = script.replace("docker compose exec -T postgres ", "")
        script = script.replace(
            "docker compose run --rm migrate insurgency", f"'{sys.executable}' '{ROOT / 'manage.py'}'"
        )
        script = re.sub(r"docker compose (stop|up) ", "true ", script)
        env = host_environment(PGHOST="127.0.0.1", PGPORT=postgres_server.port) | installation.env
        env["PATH"] = f"{postgres_server.programs}{os.pathsep}{env['PATH']}"
        return subprocess.run(
            script, shell=True, cwd=installation.folder, env=env, capture_output=True, text=True
        )

    with psycopg.connect(postgres_server.url, autocommit=True) as database:
        database.execute("CREATE DATABASE insurgency")
        installation.env["DATABASE_URL"] = postgres_server.url.removesuffix("postgres") + "insurgency"
        installation.manage("migrate")
        yield run
        ours = "SELECT datname FROM pg_database WHERE datname ~ '^(insurgency|restored|replaced_.*)$'"
        for (name,) in database.execute(ours).fetchall():
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


def archived(installation, campaign):
    return json.loads(installation.manage("export_campaign", campaign).stdout)["campaign"]


def demo(installation):
    return json.loads(installation.manage("demo", "--rounds", 2, "--json").stdout)["campaign"]


def test_a_dump_from_before_an_upgrade_brings_back_the_campaign_as_it_was(installation, documented):
    kept = demo(installation)
    before = archived(installation, kept)
    installation.manage("migrate", "operations", "0003")
    documented("pg_dump").check_returncode()
    installation.manage("migrate")
    later = demo(installation)
    installation.python("from tribes.models import Tribe; Tribe.objects.update(population=1)")

    restore = documented("pg_restore")

    assert "fresh seeds in insurgency: 1" in restore.stdout, restore.stderr
    after = archived(installation, kept)
    added = [event["kind"] for event in after["log"][-3:]]
    assert added == ["backup-restored", "seeds-kept", "seeds-drawn"]
    assert after | {"log": after["log"][:-3]} == before
    installation.manage("verify", kept)
    assert demo(installation) == later


def test_a_cut_dump_changes_nothing_and_a_whole_one_can_follow(installation, documented):
    documented("pg_dump").check_returncode()
    dump = installation.folder / "insurgency.dump"
    whole = dump.read_bytes()
    dump.write_bytes(whole[:-200])
    kept = demo(installation)
    before = archived(installation, kept)

    assert documented("pg_restore").returncode != 0
    assert archived(installation, kept) == before

    dump.write_bytes(whole)
    assert "fresh seeds in insurgency: 0" in documented("pg_restore").stdout
