"""XML from a stranger: no entities, and no endless nesting."""

import io
import math
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from rocketlab.errors import BadInput

DEEPEST = 100
LARGEST_NUMBER = 1e12


def parse_xml(content: bytes | str) -> Element:
    depth = 0
    stream = (
        io.StringIO(content.lstrip()) if isinstance(content, str) else io.BytesIO(content.lstrip())
    )
    try:
        events = ElementTree.iterparse(stream, ("start", "end"))
        for event, element in events:
            depth += 1 if event == "start" else -1
            if depth > DEEPEST:
                raise BadInput(f"its XML is nested over the limit of {DEEPEST} deep.")
            if event == "end" and element.tag == "databranch":
                element.clear()  # a stored flight's thousands of rows, which we never read
    except DefusedXmlException:
        raise BadInput("its XML declares entities, which are refused.") from None
    except (ParseError, LookupError, ValueError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"it is not well-formed XML ({error}).") from None
    return events.root


def as_number(text: str | None, what: str) -> float:
    try:
        value = float(text or "")
    except ValueError:
        value = math.nan
    if not abs(value) < LARGEST_NUMBER:
        raise BadInput(
            f"{what} is missing."
            if text is None
            else f"{what} is {text.strip()!r:.40}, which is not a usable number."
        )
    return value
