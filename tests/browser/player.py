"""Work a player as a reader does."""

import base64
import hashlib
import io

from PIL import Image

SETTLED = """(root) => new Promise((resolve, reject) => {
    const began = Date.now();
    const look = () => {
        const isStill = root.ariaBusy === "false" && !root.querySelector("[data-moving]");
        const isSized = [...root.querySelectorAll(".cp-picture")].every((p) => p.style.length);
        if (isStill && (isSized || root.querySelector(".cp-stale"))) resolve();
        else if (Date.now() - began > 120000) reject(new Error("the player never settled"));
        else setTimeout(look, 5);
    };
    requestAnimationFrame(look);
})"""
PIXELS = """(root) => [...root.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL())"""


class OnScreen:
    def __init__(self, within):
        self.root = within.locator(".clustering-player").first
        self.root.scroll_into_view_if_needed()
        self.page, self.picture = self.root.page, self.root.locator("canvas").first
        self.status = self.root.get_by_role("status")
        self.alert = self.root.locator("[role=alert]")
        self.tooltip = self.root.locator("[role=tooltip]")
        self.turn = self.root.get_by_role("group", name="Your turn")
        self.settle()

    def number(self, name):
        return int(self.root.get_attribute(f"data-{name}"))

    def press(self, button):
        self.root.get_by_role("button", name=button, exact=True).click()
        self.settle()

    def key(self, key):
        self.root.press(key)
        self.settle()

    def settle(self):
        """Wait for the kernel, and for any motion to end."""
        self.root.evaluate(SETTLED)

    def on_page(self, share):
        """The page's pixel that lies these shares of the way across and down the first picture."""
        self.picture.scroll_into_view_if_needed()
        box = self.picture.bounding_box()
        return box["x"] + share[0] * box["width"], box["y"] + share[1] * box["height"]

    def image(self):
        data = self.root.evaluate(PIXELS)[0].split(",")[1]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")

    def click_picture(self, u, v):
        self.page.mouse.click(*self.on_page((u, v)))
        self.settle()

    def pixels(self):
        return hashlib.sha1("".join(self.root.evaluate(PIXELS)).encode()).hexdigest()

    def highlighted(self):
        return [line.strip() for line in self.root.locator(".cp-current").all_text_contents()]

    def controls(self):
        return self.root.locator(".cp-knobs").locator("input, select").all()

    def other_settings(self, control):
        """Move a control to each end, or each other item, in turn; then put it back."""
        is_menu = control.evaluate("c => c.tagName") == "SELECT"
        now, last = control.evaluate(
            "c => c.options ? [c.selectedIndex, c.length - 1] : [+c.value, +c.max]"
        )

        def choose(index):
            control.select_option(index=index) if is_menu else control.fill(str(index))
            self.settle()

        try:
            for index in range(last + 1) if is_menu else (0, last, last // 3):
                if index != now:
                    choose(index)
                    yield index
        finally:
            choose(now)
