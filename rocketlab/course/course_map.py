"""The map of the course, with the learner's progress on it, and the buttons that keep their work."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from rocketlab.course import backup, progress
from rocketlab.course.feedback import BLANK, RIGHT, SIGNS, WRONG
from rocketlab.course.lesson import Lesson
from rocketlab.errors import BadInput
from rocketlab.formats.files import LARGEST_FILE, blaming, within_limit
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.guard import in_words
from rocketlab.ui.page.widget import BrowserWidget

KEY = f"{SIGNS[RIGHT]} right · {SIGNS[WRONG]} not yet · {SIGNS[BLANK]} not tried"


class Keeper(BrowserWidget):
    """Downloads the work in `folder`, and takes it back in pieces that any Jupyter will accept."""

    _esm = beside(__file__, "keeper.js")
    _css = beside(__file__, "keeper.css")
    largest = traitlets.Int(LARGEST_FILE).tag(sync=True)
    note = traitlets.Unicode().tag(sync=True)
    is_error = traitlets.Bool().tag(sync=True)
    looks = traitlets.Int().tag(sync=True)  # goes up whenever the map may be out of date

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._received = folder, b""
        self.on_msg(lambda _, message, buffers: self.handle(message, buffers))

    def handle(self, message: Mapping[str, Any], buffers: list[Any]) -> None:
        self.note, self.is_error = "", False
        try:
            if message["wants"] == "download":
                self.send({"name": f"{backup.NAME}.zip"}, [backup.pack(self._folder)])
                self.note = "It holds each notebook as you last saved it. Save any that are open."
            else:
                with blaming(message["name"]):
                    self._take(message, b"".join(buffers))
        except Exception as error:
            self.note, self.is_error = in_words(error), True

    def _take(self, message: Mapping[str, Any], piece: bytes) -> None:
        self._received = within_limit(self._received[: message["start"]] + piece)
        if len(self._received) < message["size"]:
            return
        content, self._received = self._received, b""
        restored = backup.restore(content, self._folder)
        count = f"{restored.files} file{'s' * (restored.files != 1)}"
        words = f"Brought back {count}. Reopen any lesson that is open."
        if restored.renamed:
            words += f" Yours were in the way, so look for: {', '.join(restored.renamed)}."
        self.note = words if restored.files else "You have all of that already."
        self.looks += 1


def _link(lesson: Lesson) -> str:
    return f"[{lesson.title}]({lesson.notebook.name})"


class CourseMap:
    """A table of the lessons in each named part of a course."""

    def __init__(self, parts: Mapping[str, Sequence[Lesson]]) -> None:
        self._parts = {part: lessons for part, lessons in parts.items() if part}
        self._lessons = [lesson for lessons in self._parts.values() for lesson in lessons]

    def _table(self, marks: Mapping[str, list[str]] | None = None) -> str:
        rows = [["", "Lesson", "You will write", "Exercises"], [":--"] * 4]
        for part, lessons in self._parts.items():
            for lesson in lessons:
                heading = f"**{part}**" if lesson is lessons[0] else ""
                signs = " ".join(SIGNS[status] for status in (marks or {}).get(lesson.name, ()))
                rows.append([heading, _link(lesson), lesson.writes, signs])
        return "\n".join(f"| {' | '.join(row if marks else row[:3])} |" for row in rows)

    def _marks(self, lesson: Lesson) -> list[str]:
        return [progress.status_of(lesson.progress_key(name)) for name in lesson.exercise_names]

    def with_progress(self) -> str:
        """As Markdown."""
        try:
            marks = {lesson.name: self._marks(lesson) for lesson in self._lessons}
        except BadInput as error:
            return f"Your progress cannot be shown. `{error}`\n\n{self._table()}"
        every = [status for statuses in marks.values() for status in statuses]
        unfinished = [each for each in self._lessons if set(marks[each.name]) - {RIGHT}]
        onward = "That is the whole course. Well flown!"
        if unfinished:
            onward = f"Next: {_link(unfinished[0])}"
        solved = f"**You have solved {every.count(RIGHT)} of {len(every)} exercises.**"
        return f"{solved} {onward}\n\n{self._table(marks)}\n\n{KEY}"

    def widget(self) -> Any:
        # Jupyter itself renders what is in an Output, and so opens its links as it should.
        page, keeper = ipywidgets.Output(), Keeper(Path.cwd())

        def draw(_: Any = None) -> None:
            data = {"text/markdown": self.with_progress()}
            page.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

        draw()
        keeper.observe(draw, "looks")
        return ipywidgets.VBox([page, keeper]).add_class("rl-course")

    def __repr__(self) -> str:
        return f"<The course: {len(self._lessons)} lessons>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Progress is in the widget alone, so what a notebook stores is the same for everyone."""
        plain = {"text/plain": repr(self), "text/markdown": self._table()}
        return self.widget()._repr_mimebundle_(**options) | plain
