"""A class of browsers on one server, on loopback: do they wait, disturb each other, or see the lecturer's upload?

    python benchmarks/classroom_load.py [--visitors 30]

It needs the development dependencies and Chromium on PATH, gives up after eight minutes, and exits 0 if all is well.
"""

import argparse
import asyncio
import re
import shutil
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field

import pandas as pd
import psutil
from playwright.async_api import Browser, Page, async_playwright

from example_surveys import EXAMPLES

SECRET = "Confidential"  # stands in every header of the lecturer's file
MOST_SECONDS = 480


@dataclass
class Visitor:
    page: Page
    received: list[bytes] = field(default_factory=list)

    @classmethod
    async def arrive(cls, browser: Browser) -> "Visitor":
        """A browser profile of its own, with an empty cache."""
        visitor = cls(await browser.new_page(locale="en-GB"))
        visitor.page.set_default_timeout(1000 * MOST_SECONDS)
        visitor.page.on("websocket", lambda link: link.on("framereceived", lambda data: visitor.received.append(data)))
        return visitor

    @property
    def saw_secret(self) -> bool:
        return any(SECRET.encode() in data for data in self.received)

    async def open(self, address: str) -> None:
        await self.page.goto(address, wait_until="commit")
        await self.page.locator(".corner").first.wait_for()

    async def press(self, slider: str, key: str) -> None:
        """Moves a slider, and waits for the lesson that it asks for."""
        stage = await self.page.locator(".stage").element_handle()
        await stage.evaluate("stage => { stage.old = stage.deck }")
        await self.page.get_by_role("slider", name=slider).press(key)
        await self.page.wait_for_function("stage => stage.deck !== stage.old", arg=stage, polling=100)

    async def corners(self) -> int:
        return await self.page.locator(".corner").count()


async def lecture(browser: Browser, address: str) -> Visitor:
    """Uploads a survey, and puts it on the Classroom page."""
    table = pd.read_csv(EXAMPLES["classroom"].path).add_prefix(f"{SECRET} ")
    upload = {"name": f"{SECRET}.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    lecturer = await Visitor.arrive(browser)
    page = lecturer.page
    await page.goto(address)
    await page.locator("input[type=file]").set_input_files(upload)
    await page.wait_for_url("**study=*")
    await page.goto(page.url.replace("/?", "/classroom?"))
    await page.get_by_text("Use my own survey").click()
    await page.locator(".answers", has_text=SECRET).wait_for()
    return lecturer


async def together(name: str, actions: Iterable[Awaitable[None]], server: psutil.Process) -> None:
    async def seconds(action: Awaitable[None]) -> float:
        await action
        return time.perf_counter() - start

    start, spent = time.perf_counter(), sum(server.cpu_times()[:2])
    waits = await asyncio.gather(*map(seconds, actions))
    print(
        f"{name}: median wait {statistics.median(waits):.1f} s, longest {max(waits):.1f} s; "
        f"server CPU {sum(server.cpu_times()[:2]) - spent:.1f} s, memory {server.memory_info().rss / 2**20:.0f} MB"
    )


async def hold_class(address: str, count: int, server: psutil.Process) -> bool:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        lecturer = await lecture(browser, address)
        students = [await Visitor.arrive(browser) for _ in range(count)]
        # The worst case: the lecturer passes on their own address, and not the link for students.
        link = f"{lecturer.page.url}&scene=run&seed=1"
        await together(f"{count} open one link", (one.open(link) for one in students), server)
        await together(f"{count} ask for one new λ", (one.press("λ", "ArrowRight") for one in students), server)

        moves = [[("ArrowLeft", 2), ("ArrowRight", 4), ("End", 6)][i % 3] for i in range(count // 2)]
        presses = (one.press("(K)", key) for one, (key, _corners) in zip(students, moves, strict=False))
        await together(f"{len(moves)} change K, three ways", presses, server)

        wanted = [corners for _key, corners in moves] + [3] * (count - len(moves))
        disturbed = sum([await one.corners() != corners for one, corners in zip(students, wanted, strict=True)])
        leaks = sum(one.saw_secret for one in students)
        kept = lecturer.saw_secret and await lecturer.page.locator(".answers", has_text=SECRET).is_visible()
    print(f"Shown settings not their own: {disturbed}. Sent any of the upload: {leaks}. Lecturer undisturbed: {kept}.")
    return kept and not disturbed and not leaks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, choices=range(2, 61), metavar="2..60")
    count = parser.parse_args().visitors
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", "--no-save", "--host", "127.0.0.1", "--port", str(port)]
    command = [sys.executable, "-m", "surveymix_dashboard", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            well = asyncio.run(asyncio.wait_for(hold_class(address, count, psutil.Process(server.pid)), MOST_SECONDS))
        finally:
            server.kill()
    sys.exit(not well)


if __name__ == "__main__":
    main()
