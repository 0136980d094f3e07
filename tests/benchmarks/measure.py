from statistics import median
from time import perf_counter

from django.db import connection
from django.test.utils import CaptureQueriesContext


def medians(jobs, repeats=100, warm_up=3):
    """Each job's median in milliseconds. They take turns, so that a busy moment slows all alike."""
    times = {name: [] for name in jobs}
    for _ in range(warm_up + repeats):
        for name, job in jobs.items():
            start = perf_counter()
            job()
            times[name].append((perf_counter() - start) * 1000)
    return {name: median(taken[warm_up:]) for name, taken in times.items()}


def queries(job):
    with CaptureQueriesContext(connection) as captured:
        job()
    return len(captured)


def report(what, value, at_most=None, at_least=None, detail=""):
    bounds = {"at least": at_least, "at most": at_most}
    target = ", ".join(f"{words} {bound}" for words, bound in bounds.items() if bound is not None)
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<58} {value:>9.2f}  {verdict:<22} {detail}")
