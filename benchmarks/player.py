"""The player in real JupyterLab: key presses and drags against the same figure under `interact`,
frames in motion against idle frames, and the size of a saved step.

The clock runs in the browser, from the event to the end of the first animation frame that shows
its result. The widgets share a page, and take turns.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from measure import report

from reference_impl import datasets, kmeans, play

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.lab import Lab
from tests.browser.player import OnScreen

SETUP = """import ipywidgets, matplotlib.pyplot as plt
from reference_impl import datasets, explore, gmm, kmeans, play
from reference_impl.views.kmeans.lloyd import KMeansView
from reference_impl.views.style import HEIGHT, WIDTH, course_style
X = datasets.uniform(300).X
run = kmeans(X, 4, init="random-partition", restarts=1, seed=2)
view = KMeansView(run)
assert len(run) > 20"""

INTERACT = """@ipywidgets.interact(step=(0, len(run) - 1))
def draw(step=0):
    with course_style():
        figure = plt.figure(figsize=(WIDTH, HEIGHT), layout="constrained")
        axes = figure.subplots(1, 2, width_ratios=[1.5, 1])
        view.setup(axes, run[step])
        view.draw(axes, run[step])
        plt.show()"""

CELLS = [SETUP, INTERACT, "play(run, step=0)", "explore(kmeans, X, k=4, init=X[:4], step=-1)"]
MOVING = "play({}(datasets.uniform({}), 4, init='forgy', restarts=1, seed=0), step=1)"

# A player fills its canvas with paper before it paints, and `interact` swaps its image.
WATCH = """(output, type) => {
    const image = () => output.querySelector("canvas") ? null : output.querySelector("img");
    const old = image()?.src, context = output.querySelector("canvas")?.getContext("2d");
    let isPainted = false;
    if (context) context.setTransform = (...matrix) => {
        isPainted = delete context.setTransform;
        context.setTransform(...matrix);
    };
    const isNew = () => isPainted || (image() && image().src !== old && image().complete);
    window.latency = new Promise((resolve) => addEventListener(type, (event) => {
        const look = () => {
            if (!isNew()) return requestAnimationFrame(look);
            const afterPaint = new MessageChannel();
            afterPaint.port1.onmessage = () => resolve(performance.now() - event.timeStamp);
            afterPaint.port2.postMessage(0);
        };
        requestAnimationFrame(look);
    }, {capture: true, once: true}));
}"""

# The mean time between animation frames, over the 450 ms after a key, or after none.
FRAME_TIME = """async (root, key) => {
    if (key) root.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    if (key && !root.querySelector("[data-moving]")) throw new Error("nothing moves");
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) - times[0] < 450) times.push(await new Promise(requestAnimationFrame));
    return (times.at(-1) - times[0]) / (times.length - 1);
}"""


def latency(lab, cell, event, act):
    lab.page.wait_for_timeout(700)  # a reader looks at one step before asking for another
    lab.output(cell).evaluate(WATCH, event)
    act()
    return lab.page.evaluate("window.latency")


def press(lab, cell, key):
    lab.output(cell).locator(".noUi-handle, .clustering-player").first.focus()
    return latency(lab, cell, "keydown", lambda: lab.page.keyboard.press(key))


def latencies(lab, presses=15):
    """The median milliseconds of each kind of act."""
    times = {"interact": [], "next step": [], "revisit": [], "unseen jump": [], "drag": []}
    for _ in range(presses):
        times["interact"].append(press(lab, 1, "ArrowRight"))
        times["next step"].append(press(lab, 2, "ArrowRight"))
    times["revisit"] = [press(lab, 2, "ArrowLeft") for _ in range(presses)]
    for _ in range(presses):
        lab.run_cell(2)  # a new player, which has not drawn its last step
        OnScreen(lab.output(2))
        times["unseen jump"].append(press(lab, 2, "End"))
    explorer, mouse = OnScreen(lab.output(3)), lab.page.mouse
    explorer.root.locator(".cp-start").first.hover()
    mouse.down()
    for move in range(presses):
        place = explorer.on_page((0.15 + 0.02 * move, 0.5))
        times["drag"].append(latency(lab, 3, "pointermove", lambda to=place: mouse.move(*to)))
    mouse.up()
    return {kind: statistics.median(taken) for kind, taken in times.items()}


def frame_ratio(lab, method, n):
    lab.set_source(2, MOVING.format(method, n))
    lab.run_cell(2)
    root, times = OnScreen(lab.output(2)).root, {"ArrowRight": [], "": []}
    for key in list(times) * 7:
        OnScreen(lab.output(2))
        lab.page.wait_for_timeout(700)
        times[key].append(root.evaluate(FRAME_TIME, key))
    return statistics.median(times["ArrowRight"]) / statistics.median(times[""])


def kilobytes_a_step(n):
    """The whole saved file, front end included, over its steps."""
    run = kmeans(datasets.uniform(n), 4, init="random-partition", restarts=1, seed=2)
    with tempfile.TemporaryDirectory() as folder:
        return play(run).save(Path(folder, "run.html")).stat().st_size / 1e3 / len(run)


if __name__ == "__main__":
    with Lab(height=1600, reduced_motion="no-preference") as lab:
        lab.open(CELLS)
        lab.run_all()
        ms = latencies(lab)
        print(", ".join(f"{kind} {ms[kind]:.0f} ms" for kind in ms))
        limits = {"next step": 0.05, "revisit": 0.05, "unseen jump": 0.25, "drag": 0.25}
        for kind, limit in limits.items():
            report(f"{kind}, time over interact's", ms[kind] / ms["interact"], limit)
        for method in "kmeans", "gmm":
            for n, limit in (300, 1.2), (2000, 2):
                what = f"{method} on {n} points, a frame in motion over an idle one"
                report(what, frame_ratio(lab, method, n), limit)
    for n in 100, 300:
        report(f"a saved k-means run on {n} points, for each step", kilobytes_a_step(n), 8, " kB")
