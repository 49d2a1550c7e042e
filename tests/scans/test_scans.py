"""Pictures and PDFs."""

import base64
import io
import os
import subprocess
import sys
from functools import cache

import pypdfium2
import pytest
import typst
from commands import run, sheet_of
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from routes import post
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT

import cluegrid
from cluegrid.scans.paragraphs import paragraphs_of
from cluegrid.scans.pieces import Piece
from cluegrid.scans.recognition import recognise

STORY = (
    "Three friends stand in a row, and each has a different pet.\nNames: Ann, Bob, Cy\nPets: cat, dog, owl"
)
CLUES = [
    "1. Ann is first.",
    "2. Bob stands directly to the left of the person who has the dog.",
    "3. The person who has the owl stands somewhere to the right of Ann.",
    "4. Cy does not have the cat.",
]
SMALL = "\n".join([STORY, *CLUES, "Who has the cat?"])


@cache
def typeset(markup, paper="width: 14cm, height: auto"):
    return typst.compile(f"#set page({paper}, margin: 1cm)\n{markup}".encode())


def lines(*texts):
    return "".join(f'#par("{line}")' for text in texts for line in text.splitlines())


def picture_of(pdf, scale=2):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render(scale=scale).to_pil().convert("RGB")


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def outcome(data, **options):
    result = cluegrid.solve(cluegrid.read(data, **options))
    return result.status, result.rows, result.answers


def text_of(data, pages=None):
    return recognise(data, pages, float("inf")).text


def need_a_chinese_font():
    try:
        sheet_of(EINSTEIN_ZH)
    except subprocess.CalledProcessError as error:
        assert b"no installed font" in error.stderr
        assert not os.environ.get("CLUEGRID_REQUIRE_ALL"), "no Chinese font was found"
        pytest.skip("no Chinese font was found")


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.txt")), ids=lambda path: path.name)
@pytest.mark.slow
def test_the_sheet_of_every_example_solves_as_a_pdf(path):
    text = path.read_text(encoding="utf-8")
    if ".zh" in path.name:
        need_a_chinese_font()
    assert outcome(sheet_of(text)) == outcome(text)


def test_options_that_shared_a_line_each_get_their_own_on_a_sheet():
    text = "\n".join(
        [STORY, *CLUES, "Which must be true?", "A. Ann has the cat. B. Bob has the cat. C. Cy has the cat."]
    )
    assert text_of(sheet_of(text)).splitlines()[-3:] == [
        "(A) Ann has the cat.",
        "(B) Bob has the cat.",
        "(C) Cy has the cat.",
    ]


@pytest.mark.parametrize(
    ("text", "kind", "angle"), [(EINSTEIN_EN, "JPEG", 4), (EINSTEIN_ZH, "WEBP", -3)], ids=["en", "zh"]
)
@pytest.mark.slow
def test_a_tilted_blurred_photo_of_a_sheet_solves(text, kind, angle):
    if text is EINSTEIN_ZH:
        need_a_chinese_font()
    photo = picture_of(sheet_of(text)).rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    assert outcome(saved(photo.filter(ImageFilter.GaussianBlur(0.6)), kind)) == outcome(text)


@pytest.mark.slow
def test_a_photo_of_short_speeches_in_two_columns_keeps_its_heading_out_and_its_quotes_closed():
    need_a_chinese_font()
    text = (ROOT / "examples/culprit.zh.txt").read_text("utf-8")
    photo = picture_of(sheet_of(text), 2.5).rotate(5, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    data = saved(photo.filter(ImageFilter.GaussianBlur(1)), "JPEG")
    assert outcome(data) == outcome(text) and text_of(data).count("”") == 4


@pytest.mark.parametrize("seen", ["甲说：“不是我。", "甲说：“不是我。”"])
def test_a_speech_ends_with_one_quotation_mark_whether_or_not_it_was_recognised(seen):
    assert [each.text for each in paragraphs_of([[Piece(seen, 0, 0, 200, 20, 0.99)]])] == ["甲说：“不是我。”"]


@pytest.mark.parametrize(
    ("texts", "confidence"), [(["甲说：“不是我。"], 1.0), (["甲说：“乙没有拿钥匙。", "丙也没有拿。”"], 0.99)]
)
def test_a_quote_stays_open_in_exact_text_and_in_a_speech_that_goes_on(texts, confidence):
    lines = [Piece(text, 0, 30 * at, 200, 30 * at + 20, confidence) for at, text in enumerate(texts)]
    assert [each.text for each in paragraphs_of([lines])] == texts


@cache
def small():
    return picture_of(typeset(lines(SMALL)))


def turned_by_its_tag():
    tags = Image.Exif()
    tags[0x0112] = 6
    return saved(small().rotate(90, expand=True), "JPEG", exif=tags)


def see_through():
    ink = Image.new("RGBA", small().size, "black")
    ink.putalpha(ImageOps.invert(small().convert("L")))
    return saved(ink)


@pytest.mark.parametrize(
    "made",
    [
        turned_by_its_tag,
        see_through,
        lambda: saved(small().rotate(180)),
        lambda: saved(small().rotate(90, expand=True)),
        lambda: saved(ImageOps.invert(small())),
        lambda: saved(small().convert("L").convert("I").point(lambda level: level * 257).convert("I;16")),
        lambda: saved(small(), "PDF"),
    ],
)
@pytest.mark.slow
def test_a_picture_reads_however_it_was_saved(made):
    assert outcome(made()) == outcome(SMALL)


GRID = "#table(columns: 4 * (9mm,), stroke: (x, y) => if x > 0 and y > 0 { 1pt }, [], ..([cat], [dog], [owl]).map(v => rotate(-90deg, reflow: true, v)), ..([Ann], [Bob], [Cy]).map(n => (n, [], [], [])).flatten())"


@pytest.mark.parametrize(
    "markup",
    [
        lines(STORY)
        + f"#grid(columns: (1fr, 1fr), gutter: 1cm, [{lines(*CLUES[:3])}], [{lines(CLUES[3])}])"
        + lines("Who has the cat?"),
        lines(STORY)
        + f"#grid(columns: (1fr, 1fr), gutter: 4mm, {', '.join(f'[{lines(each)}]' for each in CLUES)})"
        + lines("Who has the cat?"),
        f"#block(height: 42mm, columns(2, gutter: 1cm)[{lines(SMALL)}])",
        f"#rect(inset: 4mm, grid(columns: (1fr, auto), gutter: 1cm, [{lines(SMALL)}], [{GRID}]))",
        "Puzzle Weekly #h(1fr) May" + lines(SMALL) + GRID + "#align(center)[Page 7]",
        "#set text(hyphenate: true)\n#set par(justify: true)\n" + f"#block(width: 41mm)[{lines(SMALL)}]",
    ],
    ids=["two columns", "numbered across", "flowing", "framed, beside a grid", "running head", "narrow"],
)
def test_a_page_comes_out_in_reading_order_without_its_grid(markup):
    assert text_of(typeset(markup)).split() == SMALL.split()


def test_a_full_table_is_kept():
    table = "#table(columns: (3cm, 3cm), [Names], [Pets], [Ann], [cat], [Bob], [dog], [Cy], [owl])"
    assert outcome(
        typeset(lines("Three friends stand in a row.") + table + lines(*CLUES, "Who has the cat?"))
    ) == outcome(SMALL)


def test_pages_are_chosen_and_numbered_clues_run_on(tmp_path):
    book = tmp_path / "book.bin"
    pages = [lines(STORY, *CLUES[:2]), lines(*CLUES[2:], "Who has the cat?"), lines(EINSTEIN_EN)]
    book.write_bytes(typeset("#pagebreak()".join(pages)))
    done = run("solve", book)
    assert done.returncode == 0 and "Only pages 1 to 2 of 3" in done.stdout + done.stderr
    assert "recognised as" in done.stdout + done.stderr
    assert "German" in run("solve", book, "--page", 3).stdout
    assert outcome(book.read_bytes(), page=range(1, 3)) == outcome(SMALL)
    assert run("solve", book, "--page", 4).stderr.endswith("there is no page 4: the PDF has 3\n")


def test_a_puzzle_that_may_go_on_is_not_called_open():
    halves = lines(STORY, "Ann is first."), lines("Cy has the dog.")
    assert outcome(typeset(halves[0]))[0] == "multiple"
    assert outcome(typeset("#pagebreak()".join(halves)))[0] == "incomplete"


@pytest.mark.slow
def test_what_may_be_misread_is_a_doubt():
    def doubts(picture):
        return " ".join(cluegrid.read(saved(picture)).source.doubts)

    assert "No clue 2" in doubts(picture_of(typeset(lines(STORY, CLUES[0], *CLUES[2:]))))
    assert "no single solution" in doubts(picture_of(typeset(lines(STORY, *CLUES[:2]))))
    scratched, pen = (copy := small().copy()), ImageDraw.Draw(copy)
    for x in range(100, 330, 4):
        pen.line([x, scratched.height - 130, x + 5, scratched.height - 95], "white", 3)
    assert "hard to make out" in doubts(scratched)


def locked():
    lock = f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -1 /O <{'01' * 32}> /U <{'02' * 32}>>> /Root"
    return saved(small(), "PDF").replace(b"/Root", lock.encode())


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (lambda: saved(Image.new("RGB", (300, 200), "white")), "no text was found in the picture"),
        (lambda: saved(Image.new("RGB", (1, 9_000))), "no text was found in the picture"),
        (
            lambda: saved(picture_of(typeset("#circle()", "width: 3cm, height: 3cm"))),
            "no text was found in the picture",
        ),
        (lambda: typeset(""), "no text was found in page 1 of the PDF"),
        (lambda: saved(Image.new("1", (8_000, 8_000))), "past the limit of 60,000,000 pixels"),
        (lambda: saved(small()) + bytes(31 << 20), "past the limit of 30 MB"),
        (lambda: typeset("#for _ in range(2000) { pagebreak() }"), "2,001 pages, past the limit of 2,000"),
        (lambda: saved(small())[:2_000], "the picture is damaged"),
        (lambda: sheet_of(SMALL)[:2_000], "the PDF is damaged"),
        (locked, "the PDF is locked"),
    ],
)
@pytest.mark.slow
def test_a_file_that_cannot_be_read_gets_one_line(made, words, tmp_path):
    (file := tmp_path / "puzzle").write_bytes(made())
    done = run("solve", file)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and words in done.stderr


def test_the_extra_is_named_when_it_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    with pytest.raises(cluegrid.MissingExtraError, match=r"\[scan\]"):
        cluegrid.read(saved(small()))


def test_the_server_takes_a_file_larger_than_any_text(site):
    def sent(data):
        return post(site, "recognise", file=base64.b64encode(data).decode())

    assert sent(saved(small()) + bytes(10 << 20))[1]["text"].endswith("Who has the cat?")
    assert sent(SMALL.encode())[0] == 400
