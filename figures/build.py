"""Film the README's animation in Chromium: a learner takes their turn at k-means."""

import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from reference_impl import datasets, kmeans, play

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.lab import Tab, launch_chromium
from tests.browser.player import OnScreen
from tests.pictures import share_of

TICK = 60  # milliseconds between frames
SIZE = {"width": 920, "height": 880}


class Camera:
    """It holds the page's clock, so that a motion is filmed evenly on any machine."""

    def __init__(self, page):
        self.page, self.frames, self.durations = page, [], []

    def shoot(self, ticks=1, hold=TICK):
        for _ in range(ticks):
            self.page.clock.run_for(TICK)
            self.frames.append(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"))
            self.durations.append(TICK)
        self.durations[-1] = hold

    def save(self, path):
        palette = self.frames[len(self.frames) // 3].quantize(128)  # one for all keeps it small
        look = {"palette": palette, "dither": Image.Dither.NONE}
        first, *rest = (frame.quantize(**look) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def film(page, player, folder):
    page.clock.install(time=0)
    page.goto(player.save(folder / "run.html").as_uri())
    screen, camera = OnScreen(page), Camera(page)
    page.clock.pause_at(3600)
    camera.shoot(hold=2000)
    marker = screen.root.get_by_role("button", name="Your answer")
    box = marker.bounding_box()
    start = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    moves = np.linalg.norm(player.run[2].centers - player.run[1].centers, axis=1)
    guess = screen.on_page(share_of(player, player.run[2].centers[moves.argmax()] + [0.3, 0.4]))
    page.mouse.move(*start)
    page.mouse.down()
    for place in np.linspace(start, guess, 10):
        page.mouse.move(*place)
        camera.shoot()
    page.mouse.up()
    camera.shoot(hold=600)
    screen.root.get_by_role("button", name="Check").dispatch_event("click")
    camera.shoot(11, hold=3500)
    for _ in range(6):
        screen.root.press("ArrowRight")
        camera.shoot(10, hold=700)
    camera.shoot(hold=2500)
    return camera


if __name__ == "__main__":
    geyser = datasets.load("faithful", standardize=True)
    player = play(kmeans(geyser, 2, init=[[-1.5, 1.5], [1.5, -0.5]]), step=1, ask=[2])
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        closing(launch_chromium(playwright)) as browser,
    ):
        page = Tab(browser, reduced_motion="no-preference", **SIZE).page
        film(page, player, Path(folder)).save(Path(__file__).with_name("player.gif"))
