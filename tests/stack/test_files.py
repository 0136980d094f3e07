"""What can be known of the Compose file and the image without a Docker engine."""

import re
import shutil
import subprocess
import sys

import pytest

from insurgency import environment
from insurgency.celery import QUEUES
from insurgency.paths import ROOT
from tests.stack import compose, image
from tests.stack.image import stages
from tests.support import needs

SECRETS = {"INSURGENCY_SECRET_KEY": "key", "POSTGRES_PASSWORD": "password"}
SERVICES = compose.services(**SECRETS)
OURS = {name: service for name, service in SERVICES.items() if "build" in service}
EXAMPLE = (ROOT / ".env.example").read_text(encoding="utf-8")


def fits_the_schema(file):
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", file]
    return subprocess.run(command).returncode == 0


def test_the_file_fits_the_compose_schema_and_a_misspelt_one_does_not(tmp_path):
    misspelt = tmp_path / "docker-compose.yml"
    misspelt.write_text(compose.FILE.read_text().replace("healthcheck:", "health_check:"))
    assert fits_the_schema(compose.FILE)
    assert not fits_the_schema(misspelt)


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_has_a_default_and_the_example_gives_none(secret):
    with pytest.raises(compose.UnsetVariable, match=secret):
        compose.services(**SECRETS | {secret: ""})
    assert f"${{{secret}:-" not in compose.FILE.read_text()
    assert f"\n{secret}=\n" in EXAMPLE


def test_the_example_offers_just_the_variables_that_the_file_reads():
    read = {name for name, _, _ in compose.VARIABLE.findall(compose.FILE.read_text())}
    assert set(re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE)) == read | {"COMPOSE_PROFILES"}


def test_every_documented_setting_reaches_the_containers():
    documented = set(
        re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/reference/server.md").read_text(), re.MULTILINE)
    )
    for service in OURS.values():
        assert service["environment"] == SERVICES["web"]["environment"]
        # The stack fixes the data folder and the port, and debugging would show secrets on error pages.
        assert documented - set(service["environment"]) == {"INSURGENCY_DATA", "PORT", "INSURGENCY_DEBUG"}


def test_only_the_web_server_is_published_and_only_on_loopback():
    published = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert published == {"web": ["127.0.0.1:8000:8000"]}


def test_migrations_run_once_and_before_everything_else():
    assert SERVICES["migrate"]["restart"] == "no"
    assert SERVICES["migrate"]["depends_on"] == {"postgres": {"condition": "service_healthy"}}
    for name in OURS.keys() - {"migrate"}:
        assert OURS[name]["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}


@pytest.mark.parametrize("name", sorted(SERVICES.keys() - {"migrate"}))
def test_a_lasting_service_is_checked_and_comes_back(name):
    assert SERVICES[name]["healthcheck"]["test"][0] == "CMD"
    assert SERVICES[name]["restart"] == "unless-stopped"


def test_each_queue_has_a_worker_of_its_own():
    commands = [service["command"] for service in OURS.values() if service["command"][1] == "worker"]
    assert sorted(command[command.index("--queue") + 1] for command in commands) == sorted(QUEUES)


def test_the_database_and_the_data_folder_are_volumes():
    assert SERVICES["postgres"]["volumes"] == ["database:/var/lib/postgresql/data"]
    assert all(service["volumes"] == ["data:/data"] for service in OURS.values())
    assert image.environment()["INSURGENCY_DATA"] == "/data"


def test_the_services_never_run_as_root():
    user = image.environment()["INSURGENCY_IMAGE_USER"]
    assert int(user) > 0 and f"--uid {user} " in dict(stages()[-1])["RUN"]
    assert {service["user"] for service in OURS.values()} == {f"{user}:{user}"}


def test_the_image_has_the_backup_programs_of_the_servers_version():
    version = re.match(r"postgres:(\d+)", SERVICES["postgres"]["image"])[1]
    assert any(f"postgresql-client-{version}" in rest.split() for word, rest in stages()[-1] if word == "RUN")


@pytest.mark.parametrize(
    ("variables", "trusted"),
    [
        ({}, "*"),
        ({"INSURGENCY_PUBLISH": "127.0.0.1:9000"}, "*"),
        ({"INSURGENCY_PUBLISH": "8000"}, ""),
        ({"INSURGENCY_PUBLISH": "0.0.0.0:8000"}, ""),
        ({"INSURGENCY_PROXY": "10.0.0.5"}, "10.0.0.5"),
    ],
)
def test_the_proxy_is_trusted_unless_strangers_can_reach_the_port(monkeypatch, variables, trusted):
    for name, value in compose.services(**SECRETS | variables)["web"]["environment"].items():
        monkeypatch.setenv(name, value)
    assert environment.proxy("") == trusted


def test_git_ignores_a_backup_that_is_copied_into_the_checkout(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run([git := needs.program("git", "git"), "init", "--quiet"], cwd=tmp_path, check=True)
    copies = ["insurgency.dump", "manual-1.sqlite3", "backups/anything"]
    assert subprocess.check_output([git, "check-ignore", *copies], cwd=tmp_path, text=True).split() == copies


def test_the_build_sees_what_it_copies_and_nothing_else():
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    copied = {name for word, rest in stages()[0] if word == "COPY" for name in rest.split()[:-1]}
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == copied
