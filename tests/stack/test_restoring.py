"""The backup and restore commands of docs/server.md, run on a real PostgreSQL without the container."""

import json
import re
import subprocess

import psycopg

from insurgency.paths import ROOT
from tests.support.installation import host_environment


def run_documented(program, postgres, folder):
    manual = (ROOT / "docs" / "server.md").read_text(encoding="utf-8")
    [arguments] = re.findall(rf"^docker compose exec -T postgres {program} (.*)$", manual, re.MULTILINE)
    env = host_environment(PGHOST="127.0.0.1", PGPORT=postgres.port)
    subprocess.run(
        f"'{postgres.programs / program}' {arguments}", shell=True, check=True, cwd=folder, env=env
    )


def test_a_restored_dump_brings_back_the_campaign_as_it_was(installation, postgres_server):
    def archived(campaign):
        return json.loads(installation.manage("export_campaign", campaign).stdout)["campaign"]

    def demo():
        return json.loads(installation.manage("demo", "--rounds", 2, "--json").stdout)["campaign"]

    with psycopg.connect(postgres_server.url, autocommit=True) as database:
        database.execute("CREATE DATABASE insurgency")
    installation.env["DATABASE_URL"] = postgres_server.url.removesuffix("postgres") + "insurgency"
    installation.manage("migrate")
    kept = demo()
    before = archived(kept)
    run_documented("pg_dump", postgres_server, installation.folder)
    later = demo()
    installation.python("from tribes.models import Tribe; Tribe.objects.update(population=1)")

    run_documented("pg_restore", postgres_server, installation.folder)

    assert archived(kept) == before
    manual = (ROOT / "docs" / "server.md").read_text(encoding="utf-8")
    installation.manage(
        *re.findall(r"^docker compose run --rm migrate insurgency (.*)$", manual, re.MULTILINE)
    )
    added = [event["kind"] for event in archived(kept)["log"][len(before["log"]) :]]
    assert added == ["backup-restored", "seeds-kept", "seeds-drawn"]
    installation.manage("verify", kept)
    assert demo() == later
