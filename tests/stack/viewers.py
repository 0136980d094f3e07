"""Open campaign pages that behave as static/js/live.js does, each with keep-alive connections of its own."""

import asyncio
import gzip
import re
from collections import defaultdict
from itertools import cycle
from random import Random
from time import perf_counter

PULSE = re.compile(rb'id="pulse"[^>]*hx-get="([^"]+)" hx-trigger="every (\d+)(m?s)"')
TIMEOUT_SECONDS = 10
ARRIVING_SECONDS = 10


class Failed(Exception):
    pass


class Viewer:
    def __init__(self, port, cookies, page):
        self.port, self.cookies, self.page = port, cookies, page
        self.idle_connections = []
        self.samples = defaultdict(list)
        self.behind, self.refreshing = False, None

    async def get(self, kind, path, headers=""):
        """The body. The time, in milliseconds, goes to the samples of this kind."""
        began = perf_counter()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            if self.idle_connections:
                reader, writer = self.idle_connections.pop()
            else:
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookies}\r\n"
                f"Accept-Encoding: gzip\r\n{headers}\r\n".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = re.search(rb"content-length: (\d+)", head)
            body = await reader.readexactly(int(length[1])) if length else b""
        self.samples[kind].append((perf_counter() - began) * 1000)
        if b"connection: close" in head:
            self.samples["closed"].append(path)
            writer.close()
        else:
            self.idle_connections.append((reader, writer))
        if head[9:12] not in (b"200", b"204"):
            raise Failed(f"{path} answered {head[9:12].decode()}")
        return gzip.decompress(body) if b"content-encoding: gzip" in head else body

    def close(self):
        while self.idle_connections:
            self.idle_connections.pop()[1].close()

    def _follow(self, html):
        path, number, unit = PULSE.search(html).groups()
        self.pulse, self.interval = path.decode(), int(number) / (1000 if unit == b"ms" else 1)

    async def open(self):
        self._follow(await self.get("page", self.page))

    async def refresh(self):
        self._follow(await self.get("refresh", self.page, "HX-Request: true\r\nX-Live: 1\r\n"))

    async def poll(self):
        """A refresh runs beside the polls, one at a time."""
        if changed := await self.get("poll", self.pulse, "HX-Request: true\r\n"):
            self._follow(changed)
            self.behind = True
        if self.behind and (self.refreshing is None or self.refreshing.done()):
            self.behind = False
            self.refreshing = asyncio.create_task(self.attempt(self.refresh))

    async def attempt(self, act):
        try:
            await act()
        except Exception as error:
            self.samples["error"].append(repr(error))

    async def watch(self, delay):
        due = perf_counter() + delay
        while True:
            await asyncio.sleep(due - perf_counter())
            await self.attempt(self.poll)
            due = max(due + self.interval, perf_counter())


def _take_samples(viewers):
    taken = defaultdict(list)
    for viewer in viewers:
        for kind, samples in viewer.samples.items():
            taken[kind] += samples
        viewer.samples.clear()
    return taken


async def _alone(viewers):
    """One request at a time, with a rest after each, while nothing else is asked of the server."""
    taken = defaultdict(list)
    for first in range(0, len(viewers), 20):
        group = viewers[first : first + 20]
        # A page's first poll takes a slower way, which would flatter every ratio to this figure.
        for viewer in group:
            await viewer.poll()
        await asyncio.sleep(1)
        _take_samples(group)
        for viewer in group:
            for act in (viewer.poll, viewer.poll, viewer.poll, viewer.refresh, viewer.open):
                await asyncio.sleep(0.02)
                await act()
        for kind, samples in _take_samples(group).items():
            taken[kind] += samples
    return taken


async def _browse(visitor, seats):
    """Somebody opens a whole page every two seconds, which no refresh's saving helps."""
    for _port, visitor.cookies, visitor.page in cycle(seats):
        await asyncio.sleep(2)
        await visitor.attempt(visitor.open)


def run(seats, quiet_seconds, busy_seconds, pipe):
    """In a process of its own, so that whoever plays the rounds does not delay the stopwatch."""

    async def stages():
        viewers = [Viewer(*seat) for seat in seats]
        for viewer in viewers:
            await viewer.open()
            viewer.close()
        _take_samples(viewers)
        pipe.send(await _alone(viewers[:100]))
        random = Random(0)
        watching = [asyncio.create_task(each.watch(random.uniform(0, ARRIVING_SECONDS))) for each in viewers]
        visitor = Viewer(*seats[0])
        watching.append(asyncio.create_task(_browse(visitor, seats)))
        for seconds in (ARRIVING_SECONDS + 2, quiet_seconds, busy_seconds):
            # A viewer that has stopped would lighten the load.
            stopped, _ = await asyncio.wait(watching, timeout=seconds)
            assert not stopped, stopped
            pipe.send(_take_samples([*viewers, visitor]))

    asyncio.run(stages())
