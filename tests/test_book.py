import io
import re
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

import rocketlab as rl
from rocketlab import BadInput
from rocketlab.ui import Chart, Table
from rocketlab.workspace import FIRST_LESSON, shipped_lessons
from tests.conftest import REPOSITORY
from tools.book import prose, site
from tools.book.chapter import Chapter


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return site.build(tmp_path_factory.mktemp("book")).parent


@pytest.fixture(scope="module")
def pages(book):
    return {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in book.rglob("*.html")}


def test_it_has_every_lesson_and_page_and_each_lists_them_all(pages):
    docs = [*REPOSITORY.glob("docs/**/*.md"), *REPOSITORY.glob("notebooks/*.md")]
    assert len(pages) == len(shipped_lessons()) + len(docs) + 1
    for path, page in pages.items():
        listed = {(path.parent / link["href"]).resolve() for link in page.select("nav a")}
        assert listed == set(pages)


def test_the_docs_are_grouped_by_reader(book, pages):
    headings = [heading.text for heading in pages[book / "index.html"].select("nav h2")]
    assert headings[-4:] == ["For learners", "For teachers", "For rocketeers", "For contributors"]
    for link in pages[book / "index.html"].select("nav a[href^='docs/']")[1:]:
        assert link.find_previous("h2").text == f"For {link['href'].split('/')[1]}s"


def test_no_link_is_broken_and_nothing_comes_from_the_network(book, pages):
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.scheme == "data" or (url.scheme and tag.name == "a"):
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert not url.netloc and target.is_file() and book in target.parents, (path, tag)
            assert not url.fragment or pages[target].find(id=unquote(url.fragment)), (path, tag)
            if tag.name == "img" and target.suffix != ".svg":
                Image.open(target).verify()
    (font,) = re.findall(r'url\("(.*?)"\)', (book / "book.css").read_text())
    assert (book / font).is_file()


@pytest.mark.parametrize("lesson", shipped_lessons(), ids=lambda path: path.stem)
def test_every_lab_has_its_picture_and_every_equation_is_set(lesson, book, pages):
    is_first = lesson.name == FIRST_LESSON
    page = pages[book / ("index.html" if is_first else f"lessons/{lesson.stem}.html")]
    outputs = [out for cell in nbformat.read(lesson, 4).cells for out in cell.get("outputs", ())]
    texts = [out.get("data", {}).get("text/plain", "") for out in outputs]
    assert len(page.select("figure img[alt]")) >= sum(t.startswith("<Lab") for t in texts) > 0
    assert len(page.select(".prediction")) == sum(t.startswith("<Prediction") for t in texts)
    texts = (t for t in page.main.strings if not t.find_parent(["pre", "code"]))
    words = "".join(t for t in texts if not t.find_parent("ol", type="A"))  # options quote code
    assert not re.search(r"\$\S|\\[a-z]+|\*\*|```", words)


def test_each_view_is_a_picture_or_a_table_of_its_own_which_a_phone_can_stack(tmp_path):
    table = Table(lambda shot: [("Name", "Value"), ("<g>", "9.81")], title="Figures")
    charts = [Chart("time_s", "altitude_m"), Chart("time_s", "speed_m_s")]
    cells = []
    for views in ([*charts, table], [Table(lambda shot: [("Alone",)], title="")]):
        data = rl.Lab(lambda: rl.fly(rl.Rock()), views=views, title="Throw")._repr_mimebundle_()
        output = nbformat.v4.new_output("display_data", data)
        cells.append(nbformat.v4.new_code_cell("lab", execution_count=1, outputs=[output]))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "a.ipynb")
    lesson, kept = SimpleNamespace(name="a", notebook=tmp_path / "a.ipynb", predictions=list), {}

    body = Chapter(lesson, str, lambda name, png: kept.update({name: png}) or name).body()
    both, alone = BeautifulSoup(body, "html.parser").select("figure")
    assert [image["alt"].split(".")[0] for image in both.select("img")] == ["Altitude", "Speed"]
    for image in both.select("img"):
        assert Image.open(io.BytesIO(kept[image["src"]])).width == 1.5 * int(image["width"]) < 700
    assert [cell.text for cell in both.select("td")] == ["<g>", "9.81"]
    assert "Whole flight: Apogee" in both.figcaption.text
    assert alone.th.text == "Alone" and not alone.img


def test_an_equation_becomes_mathml_or_stops_the_build():
    assert "<mfrac>" in prose.as_html(r"So $$\frac{a_1}{b_1}$$", str)
    assert (
        prose.as_html(r"$$\begin{aligned}a &= 1 \\ b &= 2\end{aligned}$$", str).count("<mtd") == 4
    )
    for latex in (r"$\nonsense{x}$", r"$\begin{nonsense}a & b\end{nonsense}$"):
        with pytest.raises(BadInput, match="nonsense"):
            prose.as_html(latex, str)


def test_building_keeps_what_is_not_the_books(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "_Book", lambda: SimpleNamespace(files={"index.html": b"new"}))
    (mine := tmp_path / "CNAME").write_text("mine")
    with pytest.raises(BadInput, match="something other than the book"):
        site.build(tmp_path)
    (tmp_path / site.MARKER).write_text("gone.html")
    (tmp_path / "gone.html").touch()
    site.build(tmp_path)
    assert mine.read_text() == "mine"
    assert not (tmp_path / "gone.html").exists() and (tmp_path / "index.html").read_text() == "new"
