"""One page of JupyterLab that opens notebook after notebook, since loading it takes seconds."""

from contextlib import contextmanager

from tests.browser.jupyter import USUAL_WINDOW, Notebook, set_theme, shut_down_kernels

MOST_USES = 20  # since the page's memory grows with each notebook
# anywidget leaves these in the page, where they would dress a later lab that had forgotten its own.
REMOVE_STYLES = (
    """() => document.querySelectorAll("style[id^='rocketlab.']").forEach((one) => one.remove())"""
)


class KeptPage:
    """Each notebook has a new kernel. After a failure, the next one has a new page too."""

    def __init__(self, browser, address, session):
        self.browser, self.address, self.session = browser, address, session
        self.spare, self.uses = None, 0

    @contextmanager
    def open(self, name):
        failures, notebook, self.spare = self.session.testsfailed, self.spare, None
        is_new = notebook is None
        if is_new:
            notebook = Notebook(self.browser, self.address, name)
        self.uses = 1 if is_new else self.uses + 1
        try:
            if not is_new:
                _open_in(notebook, name)
            yield notebook
            if self.session.testsfailed == failures and self.uses < MOST_USES:
                _clear(notebook)
                self.spare = notebook
        finally:
            if self.spare is not notebook:
                notebook.__exit__()

    def close(self):
        if self.spare:
            self.spare.__exit__()


def _open_in(notebook, name):
    page, notebook.name = notebook.page, name
    set_theme(notebook.address, dark=False)  # in case the test reloads the page
    # The file browser complains if it lists the folder just as the last test's files are deleted.
    for complaint in page.locator(".jp-Dialog[aria-label^='Directory not found']").all():
        complaint.get_by_role("button", name="Close").click()
    notebook.menu("File", "Open from Path…")
    page.locator(".jp-Dialog input").press("Control+a")
    notebook.paste(name)
    notebook.outside_requests.clear()
    notebook.script_errors.clear()
    with page.expect_websocket():  # until then, the status bar may speak of the last kernel
        page.keyboard.press("Enter")
    page.wait_for_selector(".jp-Notebook .jp-Cell")
    notebook.wait_until_idle()


def _clear(notebook):
    """Closes the notebook without saving it."""
    page = notebook.page
    notebook.menu("File", "Close Tab")
    discard = page.locator(".jp-Dialog .jp-mod-warn")
    discard.or_(page.locator(".jp-Launcher:visible")).first.wait_for()
    if discard.count():
        discard.click()
    page.wait_for_selector(".jp-NotebookPanel", state="detached")
    shut_down_kernels(notebook.address, notebook.name)
    page.evaluate(REMOVE_STYLES)
    page.set_viewport_size(USUAL_WINDOW)
