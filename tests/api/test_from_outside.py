"""Programs that know only the description and the manual."""

import re
import subprocess
import sys

import pytest

from insurgency.paths import ROOT
from operations.play import seats
from operations.play.keys import make_token
from tests.support.cast import Table


@pytest.mark.long
@pytest.mark.postgres
def test_the_manuals_client_plays_a_round(website, workers):
    (client,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/api.md").read_text(), re.DOTALL)
    assert len(client.splitlines()) <= 30
    table = Table()
    seats.leave(table.paul)
    tokens = [make_token(seat) for seat in (table.gm, table.pia)]
    played = subprocess.run(
        [sys.executable, "-c", client, website.url, *tokens], capture_output=True, text=True, timeout=90
    )
    assert "succeeded" in played.stdout, played.stderr
    assert table.campaign.round_number == 2


@pytest.mark.long
@pytest.mark.postgres
def test_schemathesis_finds_no_server_error_and_no_mismatch(website, tmp_path):
    table = Table()
    table.play_round(("purge", "ape", "players"), watchers=[("patrol", "ape")])
    table.roll_unrest()
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\ncampaign_id = {table.id}\n")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{website.url}/api/v1/openapi.json",
        "--seed=1",
    ]
    command += ["--phases=examples,fuzzing", "--max-examples=6", f"--checks={checks}"]
    command += ["-H", f"Authorization: Bearer {make_token(table.gm)}"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert run.returncode == 0, run.stdout + run.stderr
    assert table.campaign.events.filter(round=2, actor="greta").exists()


def test_the_docs_page_needs_nothing_from_elsewhere(website, new_page):
    page = new_page(base_url=website.url)
    page.goto("/api/v1/docs")
    page.get_by_text("/api/v1/campaigns/{campaign_id}/rolls").wait_for()
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert all(address.startswith(website.url) for address in fetched)
