"""The widgets behind a prediction: a reply to one learner, and a vote for a class."""

import traitlets

from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.widget import BrowserWidget


class Reply(BrowserWidget):
    """HTML that a screen reader announces when it changes."""

    _esm = beside(__file__, "../page/dom.js", "../page/keyboard.js", "reply.js")
    value = traitlets.Unicode().tag(sync=True)


class Poll(BrowserWidget):
    """Its stage is "voting", "trying" or "revealed". Only in the last does the page hold answers."""

    _esm = beside(__file__, "../page/dom.js", "poll.js")
    _css = beside(__file__, "poll.css")
    question = traitlets.Unicode().tag(sync=True)
    options: traitlets.List[str] = traitlets.List().tag(sync=True)
    stage = traitlets.Enum(["voting", "trying", "revealed"], "voting").tag(sync=True)
    answers: traitlets.List[dict[str, object]] = traitlets.List().tag(sync=True)

    def __init__(self, question: str, options: list[str], answers: list[dict[str, object]]) -> None:
        super().__init__(question=question, options=options)
        self.observe(
            lambda _: setattr(self, "answers", answers if self.stage == "revealed" else []), "stage"
        )
