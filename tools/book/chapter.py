"""A lesson's notebook as the body of a page."""

import base64
import html
from collections.abc import Callable

import nbformat

from rocketlab.course import Lesson, Prediction
from rocketlab.course.feedback import BLANK, SIGNS
from rocketlab.errors import BadInput
from tools.book.prose import as_html, coloured


class Chapter:
    """`keep` stores a picture under a name, and gives its address."""

    def __init__(
        self, lesson: Lesson, relink: Callable[[str], str], keep: Callable[[str, bytes], str]
    ) -> None:
        self._lesson, self._relink, self._keep = lesson, relink, keep
        self._pictures = 0
        self._predictions = {repr(each): each for each in lesson.predictions()}

    def body(self) -> str:
        return "\n".join(map(self._cell, nbformat.read(self._lesson.notebook, as_version=4).cells))

    def _cell(self, cell: nbformat.NotebookNode) -> str:
        if cell.cell_type != "code":
            return as_html(cell.source, self._relink)
        if cell.execution_count is None:
            raise BadInput("it has no stored outputs. Run make notebooks.")
        code = f'<pre class="cell"><code>{coloured(cell.source, "python")}</code></pre>'
        return "\n".join([code, *map(self._output, cell.outputs)])

    def _output(self, output: nbformat.NotebookNode) -> str:
        data = output.get("data", {})
        text = output.get("text") or data.get("text/plain", "")
        if "image/png" in data:
            return self._figure(text, base64.b64decode(data["image/png"]))
        if text.startswith("<Lab"):
            raise BadInput(f"{text.splitlines()[0]} has no stored picture.")
        if text in self._predictions:
            return _prediction(self._predictions[text])
        if text.startswith(f"{SIGNS[BLANK]} {BLANK.capitalize()}"):
            # A reader has nothing to be told about an answer, but can use the hints.
            hints = data["text/markdown"].partition("</p>")[2]
            return f'<div class="hints">{as_html(hints, self._relink)}</div>'
        if "text/markdown" in data:
            return as_html(data["text/markdown"], self._relink)
        if "text/html" in data:
            return f'<div class="wide">{data["text/html"]}</div>'
        return f'<pre class="printed">{html.escape(text)}</pre>'

    def _figure(self, text: str, png: bytes) -> str:
        """A lab's text is its title, what happened, and its readouts, on a line each."""
        self._pictures += 1
        address = self._keep(f"{self._lesson.name}-{self._pictures}.png", png)
        lines = text.removesuffix(">").partition(": ")[2].splitlines() or [text]
        title, *story = (html.escape(line.strip()) for line in lines)
        readouts = story.pop().replace("; ", " · ") if story else ""
        return (
            f'<figure class="lab"><img src="{address}" alt="A still of the lab: {title}">'
            f"<figcaption><b>{title}{'.' * title[-1:].isalnum()}</b> {' '.join(story)}"
            f"<small>{readouts}</small></figcaption></figure>"
        )


def _prediction(prediction: Prediction) -> str:
    guesses = "".join(
        f"<details><summary>{html.escape(g.text)}</summary><p>{g.reply_as_html()}</p></details>"
        for g in prediction.guesses
    )
    question = html.escape(prediction.question)
    return f'<div class="prediction"><p><b>Predict.</b> {question}</p>{guesses}</div>'
