"""Open campaign pages that behave as static/js/live/pulse.js does, each on a connection of its own."""

import asyncio
import gzip
import re
from collections import defaultdict
from random import Random
from time import monotonic

PULSE = re.compile(rb'data-poll="([^"]+)"[^>]*data-seen="(\d+)"')
DIGEST = re.compile(rb'data-digest="([^"]+)"')
HOLD_SECONDS = 55
TIMEOUT_SECONDS = HOLD_SECONDS + 15
# Viewers arrive over one hold's length, so that polls run out at an even rate from the start.
ARRIVING_SECONDS = HOLD_SECONDS


class Failed(Exception):
    pass


class Viewer:
    def __init__(self, port, cookies, page):
        self.port, self.cookies, self.page = port, f"{cookies}; browser_time_zone=UTC", page
        self.connection, self.digest = None, ""
        self.samples = defaultdict(list)

    async def get(self, kind, path, headers=""):
        """Returns the body, and adds the time in milliseconds to the samples of this kind."""
        began = monotonic()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            reader, writer = self.connection or await asyncio.open_connection("127.0.0.1", self.port)
            self.connection = None
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookies}\r\n"
                f"Accept-Encoding: gzip\r\n{headers}\r\n".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = re.search(rb"content-length: (\d+)", head)
            body = await reader.readexactly(int(length[1])) if length else b""
        self.samples[kind].append((monotonic() - began) * 1000)
        self.connection = reader, writer
        if head[9:12] not in (b"200", b"204"):
            raise Failed(f"{path} answered {head[9:12].decode()}")
        return gzip.decompress(body) if b"content-encoding: gzip" in head else body

    def close(self):
        if self.connection:
            self.connection[1].close()
        self.connection = None

    def _follow(self, html):
        pulse, seen = PULSE.search(html).groups()
        self.pulse, self.seen = pulse.decode(), int(seen)
        if b'id="map"' in html:
            self.digest = found[1].decode() if (found := DIGEST.search(html)) else ""
        self.samples["shown"].append((self.cookies, self.seen, monotonic()))

    async def open(self):
        self._follow(await self.get("page", self.page))

    async def refresh(self):
        self._follow(await self.get("refresh", self.page, f"X-Live: 1\r\nX-Map: {self.digest}\r\n"))

    async def watch(self, delay):
        await asyncio.sleep(delay)
        while True:
            try:
                if await self.get(
                    "poll", f"{self.pulse}?seen={self.seen}", f"Prefer: wait={HOLD_SECONDS}\r\n"
                ):
                    await self.refresh()
            except Exception as error:
                self.samples["error"].append(repr(error))
                await asyncio.sleep(1)


def _take_samples(viewers):
    taken = defaultdict(list)
    for viewer in viewers:
        for kind, samples in viewer.samples.items():
            taken[kind] += samples
        viewer.samples.clear()
    return taken


def run(seats, pipe):
    """Runs the viewers in their own process, so that playing the rounds does not delay the stopwatch.

    Each message on the pipe is answered with the samples since the last. A list of places first refreshes
    those pages one at a time, "watch" sets all of them polling, and None ends.
    """

    async def stages():
        viewers, random, watching = [Viewer(*seat) for seat in seats], Random(0), []
        for viewer in viewers:
            await viewer.open()
            viewer.close()
        while message := await asyncio.to_thread(pipe.recv):
            # A viewer that has stopped would lighten the load.
            assert not any(task.done() for task in watching)
            if isinstance(message, list):
                for place in message:
                    await asyncio.sleep(0.02)
                    await viewers[place].refresh()
            elif message == "watch":
                watching = [
                    asyncio.create_task(each.watch(random.uniform(0, ARRIVING_SECONDS))) for each in viewers
                ]
                await asyncio.sleep(ARRIVING_SECONDS + 1)
            pipe.send(_take_samples(viewers))

    asyncio.run(stages())
