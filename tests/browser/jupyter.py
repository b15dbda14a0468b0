"""A real JupyterLab, started as a learner starts it, in a real Chromium that has no network."""

import os
import re
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

CLIENT = httpx2.Client(trust_env=False, timeout=60, headers={"Connection": "close"})
HOW_TO_GET_CHROMIUM = (
    "Chromium was not found. Install it (on Debian: apt install chromium), "
    "or set ROCKETLAB_CHROMIUM to a Chrome or Chromium program."
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# Each new window would load the address bar's suggestions, which are web pages. This list takes the
# place of Playwright's, so it repeats the one of those that bears on input.
LEAN = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PaintHolding",
    "--disable-smooth-scrolling",
]
# For tests, whose pages do not live long enough to repay optimising or a careful use of memory.
# Benchmarks go without these, and without Chromium's lighter headless shell.
THRIFTY = [
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    "--js-flags=--no-opt --no-maglev --min-semi-space-size=32 --initial-old-space-size=400",
]
# Playwright's own selectors look into every element for a shadow tree, which takes milliseconds.
PLAIN_SELECTORS = """{
  query: (root, css) => root.querySelector(css),
  queryAll: (root, css) => [...root.querySelectorAll(css)],
}"""
SOFTWARE_WEBGL = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
]
NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

# anywidget raises this after two seconds. Our widgets work all the same (ui/page/relay.py).
LATE_WIDGET = "[anywidget] Failed to initialize model."

USUAL_WINDOW = {"width": 1366, "height": 768}
SLIDERS = ".rl-slider input[type=range]"
WAY_AND_ROOM = """({value, min, max, step}) =>
  [value - min > max - value ? -1 : 1, Math.floor(Math.max(value - min, max - value) / step + 1e-6)]"""
# Starts a stopwatch at the next event of a type, and stops it when an attribute changes.
STOPWATCH = """(element, [type, attribute]) => {
  const before = element.getAttribute(attribute);
  let start;
  addEventListener(type, () => (start = performance.now()), {capture: true, once: true});
  window.stopwatch = new Promise((done, fail) => {
    const look = () => element.getAttribute(attribute) !== before && done(performance.now() - start);
    new MutationObserver(look).observe(element, {attributeFilter: [attribute]});
    setTimeout(fail, 30000, "it never drew");
  });
}"""
ADD_STYLES = """{{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`{}`);
  document.adoptedStyleSheets.push(sheet);
}}"""
# pythreejs logs every change to a scene. That is slow only while a debugger listens, as Playwright
# does and a learner's browser does not.
UNHEARD = "console.debug = () => {};"
SHOWN_PROBLEMS = """() => {
  const kinds = ".jp-RenderedText[data-mime-type*=stderr], .rl-error, " +
    ".jupyter-widgets-error-widget, mjx-merror";
  const texts = (css) => [...document.querySelectorAll(css)].map((part) => part.textContent);
  const outputs = texts(".jp-OutputArea-output, .jupyter-widgets:not(.jp-OutputArea-output *)");
  return [...texts(kinds), ...outputs.flatMap((text) => text.match(/Error displaying widget.{0,80}/i) ?? [])];
}"""
OPTIONS = "(menu) => [...menu.options].filter((o) => !o.disabled && !o.hidden).map((o) => o.text)"


def type_into(box, text, then="Enter"):
    """Click the box, and type over what it holds."""
    keyboard = box.page.keyboard
    box.click()
    keyboard.press("Control+a")
    keyboard.type(text) if text else keyboard.press("Delete")
    if then:
        keyboard.press(then)


def choose(menu, label):
    """Open the menu with the mouse, and go down it with the arrow key."""
    menu.locator("option", has_text=label).first.wait_for(state="attached")
    labels = [text.replace("\xa0", " ") for text in menu.evaluate(OPTIONS)]
    menu.click()
    for key in ["Home", *["ArrowDown"] * labels.index(label), "Enter"]:
        menu.page.keyboard.press(key)


def chromium_path(thrifty=False):
    names = [os.environ.get("ROCKETLAB_CHROMIUM"), thrifty and "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def server(
    home: Path, command=(sys.executable, "-m", "rocketlab"), words=("start",), **environment
):
    """Runs `rocketlab start`, or other `words`, all under `home`, and gives its address and token."""
    home.mkdir(parents=True, exist_ok=True)
    log = home / "server.log"
    places = {
        f"JUPYTER_{name}_DIR": str(home / name.lower()) for name in ("CONFIG", "DATA", "RUNTIME")
    }
    env = (
        {"IPYTHONDIR": str(home / "ipython")}
        | os.environ
        | places
        | {"ROCKETLAB_HOME": str(home), "ROCKETLAB_HANGAR": "", "ROCKETLAB_COMPILE_AHEAD": "0"}
        | environment
    )
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *words, "--no-browser", "--port", "0"],
            env=env,
            cwd=home,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 90
        while not (
            found := re.search(
                r"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=(\w+)", log.read_text(errors="replace")
            )
        ):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield found.groups()
    finally:
        process.terminate()
        process.wait(60)


def api(address, method, path, **options):
    base, token = address
    headers = {"Authorization": f"token {token}"}
    return CLIENT.request(method, f"{base}/{path}", headers=headers, **options)


def shut_down_kernels(address, name=None):
    """That of one notebook, or all."""
    for session in api(address, "get", "api/sessions").json():
        if name in (None, session["path"]):
            api(address, "delete", f"api/sessions/{session['id']}")


def set_theme(address, dark):
    """For the pages that load from now on."""
    theme = f'{{"theme": "JupyterLab {"Dark" if dark else "Light"}"}}'
    themes = "lab/api/settings/@jupyterlab/apputils-extension:themes"
    api(address, "put", themes, json={"raw": theme}).raise_for_status()


def launch(browser_type, webgl, thrifty=True):
    graphics = SOFTWARE_WEBGL if webgl else ["--disable-3d-apis"]
    options = [*QUIET, *LEAN, *THRIFTY * thrifty, *graphics, NO_NETWORK]
    return browser_type.launch(executable_path=chromium_path(thrifty), args=options)


@contextmanager
def chromium(webgl=True, thrifty=False):
    with sync_playwright() as playwright:
        playwright.selectors.register("plain", PLAIN_SELECTORS, content_script=True)
        with launch(playwright.chromium, webgl, thrifty) as browser:
            yield browser


class Window:
    """1366 × 768, and keeping a note of whatever goes wrong. `script` runs before the page's own."""

    styles = "input, textarea { caret-color: transparent !important }"  # or two pictures may differ

    def __init__(self, browser, address, script=""):
        self.address = self.base, self.token = address
        self.page = browser.new_context(viewport=USUAL_WINDOW).new_page()
        self.page.set_default_timeout(60_000)
        self.page.add_init_script(ADD_STYLES.format(self.styles) + UNHEARD + script)
        self.outside_requests, self.script_errors = [], []
        self.page.on("request", self._note_request)
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        # Playwright starts to catch file choosers some time after it is asked, and a key is quicker.
        self.page.on("filechooser", lambda _: None)
        self.content = self.page  # where the lesson is

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme.startswith(("http", "ws")) and url.hostname != "127.0.0.1":
            self.outside_requests.append(request.url)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()

    @property
    def labs(self):
        return self.content.locator("plain=.rl-lab").all()

    def bring_into_view(self, lab):
        for _ in range(2):  # cells take their real height only once they are on screen
            lab.evaluate("(lab) => lab.scrollIntoView({block: 'center'})")
            self.page.wait_for_timeout(400)
        lab.locator(".rl-report[data-drawn]").wait_for()
        lab.locator(".rl-view").first.wait_for()
        self.page.wait_for_timeout(500)

    def problems(self):
        """Every error or warning that the page shows."""
        return (
            self.content.evaluate(SHOWN_PROBLEMS)
            + self.outside_requests
            + [error for error in self.script_errors if error != LATE_WIDGET]
        )

    def time_moves(self, handle, count):
        """Away from the slider's nearer end. The way back is not timed, since it may be cached."""
        way, room = handle.evaluate(WAY_AND_ROOM)
        times = [self.time_a_move(handle, way) for _ in range(min(count, room))]
        for _ in times:
            self.time_a_move(handle, -way)
        return times

    def time_a_move(self, handle, way):
        """Milliseconds from a move of a slider to the repainted lab."""
        report = handle.locator("xpath=ancestor::*[contains(@class, 'rl-lab')]").locator(
            ".rl-report"
        )
        report.evaluate(STOPWATCH, ["keydown", "data-drawn"])
        handle.press("ArrowRight" if way > 0 else "ArrowLeft")
        return self.page.evaluate("() => stopwatch")  # a locator would keep the page busy

    def paste(self, text):
        """Into whatever has the focus, through the clipboard."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")


class Projected(Window):
    """What `rocketlab present` shows."""

    def __init__(self, browser, address, script=""):
        super().__init__(browser, address, script)
        self.page.goto(f"{self.base}/?token={self.token}", timeout=180_000)
        self.content = self.page.frames[1]
        self.content.wait_for_selector(".rl-poll, .rl-lab")

    def press(self, name):
        self.content.get_by_role("button", name=name).click()


class Notebook(Window):
    """One notebook, open in JupyterLab."""

    def __init__(self, browser, address, name, dark=False, script=""):
        super().__init__(browser, address, script)
        self.name = name
        set_theme(address, dark)
        self.page.goto(
            f"{self.base}/lab/workspaces/{uuid.uuid4().hex}/tree/{name}?token={self.token}"
        )
        self.page.wait_for_selector(".jp-Notebook .jp-Cell")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.wait_until_idle()

    def __exit__(self, *_):
        shut_down_kernels(self.address, self.name)
        super().__exit__()

    def wait_until_idle(self):
        self.page.locator("plain=#jp-main-statusbar").get_by_text("(ipykernel) | Idle").wait_for()

    def menu(self, menu, item):
        self.page.locator("plain=.lm-MenuBar-itemLabel", has_text=menu).click()
        self.page.locator("plain=.lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def run_all(self):
        self.menu("Run", "Run All Cells")
        self.wait_until_run()

    def wait_until_run(self):
        self.page.wait_for_selector(
            "plain=.rl-lab, .jp-RenderedText[data-mime-type*=stderr]", state="attached"
        )
        self.page.wait_for_function(
            "![...document.querySelectorAll('.jp-InputPrompt')].some((p) => p.textContent.includes('*'))",
            polling=100,  # by default it has the page draw 60 frames a second
        )
        self.wait_until_idle()

    def restart_and_run_all(self):
        old = self.labs[0].element_handle()
        self.menu("Kernel", "Restart Kernel and Run All Cells…")
        self.page.locator(".jp-Dialog .jp-mod-accept").click()
        self.page.wait_for_function("(lab) => !lab.isConnected", arg=old)
        self.wait_until_run()

    def save_and_reload(self):
        with self.page.expect_response(
            lambda response: response.request.method == "PUT" and "/api/contents/" in response.url
        ):
            self.menu("File", "Save Notebook")
        self.page.reload()

    def run_in_new_cell(self, code):
        """What it prints."""
        cells = self.page.locator(".jp-Notebook:visible .jp-Cell")
        count = cells.count()
        # The toolbar holds still, but the notebook's foot moves as cells take their real height.
        self.page.locator('[data-command="notebook:insert-cell-below"]:visible').first.click()
        cells.nth(count).wait_for(state="attached")
        cell = self.page.locator(".jp-Notebook:visible .jp-Cell.jp-mod-active")
        cell.locator(".cm-content").click()
        self.paste(code)
        self.page.keyboard.press("Control+Enter")
        printed = cell.locator(".jp-OutputArea-output").filter(has_text=re.compile(r"\S"))
        return printed.first.inner_text().strip()
