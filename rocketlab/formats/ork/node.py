"""Reading values out of one element of an OpenRocket design."""

from xml.etree.ElementTree import Element

from rocketlab.formats.safe_xml import as_number


class Node:
    def __init__(self, element: Element) -> None:
        self.element, self.tag = element, element.tag
        self.name = self.text("name") or element.tag

    def text(self, key: str, default: str = "") -> str:
        return (self.element.findtext(key) or "").strip() or default

    def has(self, key: str) -> bool:
        return bool(self.text(key))

    def number(self, key: str, default: float | None = None) -> float:
        """A size that is "auto 0.0125" gives its remembered value, and a bare "auto" the default."""
        text = self.text(key).removeprefix("auto").strip()
        return default if not text and default is not None else as_number(text or None, key)

    def count(self, key: str, default: int = 1) -> int:
        return round(self.number(key, default))

    def is_auto(self, key: str) -> bool:
        return self.text(key, "auto").startswith("auto")

    def flag(self, key: str) -> bool:
        return self.text(key).lower() == "true"

    def density(self, key: str = "material") -> float:
        if (material := self.element.find(key)) is None:
            return 0.0
        return as_number(material.get("density"), f"the density of its {key}")

    def for_configuration(self, tag: str, configuration: str | None) -> list[Element]:
        return [one for one in self.element.findall(tag) if one.get("configid") == configuration]

    def configured(self, tag: str, configuration: str | None) -> "Node":
        """The settings for one motor configuration, with this element's own behind them."""
        merged = Element(self.tag)
        for settings in (*self.for_configuration(tag, configuration), self.element):
            merged.extend(settings)
        return Node(merged)

    @property
    def children(self) -> list["Node"]:
        return [Node(child) for child in self.element.findall("subcomponents/*")]
