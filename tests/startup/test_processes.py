"""`web`, `worker` and `beat` as separate processes on real PostgreSQL and Redis."""

import psycopg

from tests.support.waiting import wait_until

# The sweep reads this table, so a rising count of scans shows a worker that reaches the database.
SCANS = "SELECT sum(seq_scan + idx_scan) FROM pg_stat_user_tables WHERE relname LIKE 'operations_%request'"


def wait_for_a_sweep(postgres):
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        before = connection.execute(SCANS).fetchone()
        wait_until(lambda: connection.execute(SCANS).fetchone() > before, "a sweep")


def test_the_processes_outlive_a_restart_of_both_servers(installation, postgres_server, redis_server):
    installation.env |= {"DATABASE_URL": postgres_server.url, "REDIS_URL": redis_server.url}
    web = installation.start("web", "--port", installation.port)
    web.wait_for("Listening")
    processes = [web, installation.start("worker"), installation.start("beat")]
    wait_for_a_sweep(postgres_server)

    postgres_server.stop()
    redis_server.restart()
    assert installation.get("/healthz").status == 503
    postgres_server.start()
    assert installation.get("/healthz").status == 200
    wait_for_a_sweep(postgres_server)

    assert [process.stop() for process in processes] == [0, 0, 0]
    assert {path.suffix for path in installation.folder.iterdir() if path.is_file()} == {".log"}


def test_a_lone_web_server_without_redis_points_to_serve(installation):
    assert "needs REDIS_URL" in installation.manage("web", check=False).stderr


def test_serve_can_use_both_servers_too(installation, postgres_server, redis_server):
    installation.env |= {"DATABASE_URL": postgres_server.url, "REDIS_URL": redis_server.url}
    installation.serve()
    postgres_server.restart()
    wait_for_a_sweep(postgres_server)
    assert installation.server.stop() == 0
    assert {path.suffix for path in installation.folder.iterdir() if path.is_file()} == {".log"}
