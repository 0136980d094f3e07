"""What an operation costs at the limits, 50 tribes and 500 cells, against a tenth of that."""

from django.db import transaction

from tests.tabletop.large import large_table, plan_for_all

from .measure import medians, queries, report

SMALL, FULL = 5, 50


def taken_back(job):
    def run():
        with transaction.atomic():
            job()
            transaction.set_rollback(True)

    return run


def compare(what, tables, sizes, job):
    jobs = {size: taken_back(lambda table=table: job(table)) for size, table in tables.items()}
    taken = medians(jobs, repeats=9, warm_up=1)
    ratio = (taken[FULL] / sizes[FULL]) / (taken[SMALL] / sizes[SMALL])
    detail = (
        f"{taken[FULL]:.0f} / {taken[SMALL]:.0f} ms, {queries(jobs[FULL])} / {queries(jobs[SMALL])} queries"
    )
    report(f"{what}, per operation: full / a tenth", ratio, 1.0, detail=detail)


def page(role, *route):
    def get(table):
        assert table.get(role, *route).status_code == 200

    return get


def whole_round(table):
    table.roll_unrest()
    plan_for_all(table)
    table.play_round()


def main():
    tables = {size: large_table(size) for size in (SMALL, FULL)}
    sizes = {size: len(table.position.cells) - 1 for size, table in tables.items()}
    for table in tables.values():
        table.clients  # noqa: B018 (Signing in must outlast the rollbacks.)
    compare("A round", tables, sizes, whole_round)
    for table in tables.values():
        table.roll_unrest()
        plan_for_all(table)
    compare("Saving an order", tables, sizes, lambda table: table.order("purge", "clan-1", "players"))
    compare("Board", tables, sizes, page("player", "board"))
    for table in tables.values():
        table.call_time()
    compare("Execution", tables, sizes, page("gm", "board"))
    for table in tables.values():
        table.keep_records()
    compare("Report", tables, sizes, page("player", "round", 1))
