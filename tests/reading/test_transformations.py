"""Changes to a text that must not change its answer."""

import random
import re
import textwrap

import opencc
import pytest
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, table_of

from cluegrid.files import decode
from cluegrid.reading.text.lines import fold

MARKET = (ROOT / "examples/market.en.txt").read_text(encoding="utf-8")
TEXTS = pytest.mark.parametrize("text", [EINSTEIN_EN, EINSTEIN_ZH, MARKET], ids=["en", "zh", "market"])
SEEDS = pytest.mark.parametrize("seed", range(10))
CLUE = re.compile(r"^(\d+)\. (.*)$", re.MULTILINE)

# Each value with others to put in its place; most of them are in no word list.
OTHERS = [
    (EINSTEIN_EN, "Brit Swede Dane Norwegian German", "Finn Greek Turk Peruvian Kenyan Scot"),
    (EINSTEIN_EN, "red green white yellow blue", "teal ochre pink mauve black sepia"),
    (EINSTEIN_EN, "tea coffee milk beer water", "kvass mead cider kefir soda sake"),
    (EINSTEIN_EN, "birds cats horses fish", "yaks newts emus goats llamas"),
    (EINSTEIN_EN, "Dunhill Blends Prince", "Zorba Quill Mistral Nimbus"),
    (EINSTEIN_ZH, "英国 瑞典 丹麦 挪威 德国", "巴西 秘鲁 埃及 泰国 冰岛 智利"),
    (EINSTEIN_ZH, "红色 绿色 白色 黄色 蓝色", "紫色 灰色 黑色 金色 粉色 棕色"),
    (EINSTEIN_ZH, "茶 咖啡 牛奶 啤酒 水", "椰汁 豆浆 雪碧 米酒 酸梅汤 姜汁"),
    (EINSTEIN_ZH, "狗 鸟 猫 马 鱼", "蝈蝈 羊驼 刺猬 孔雀 蚕 鹿"),
    (MARKET, "Asha Boris Carmen Dev", "Yusuf Mei Olu Greta Ravi"),
    (MARKET, "fern cactus orchid basil", "thyme yucca aloe bonsai ivy"),
]


@TEXTS
@SEEDS
def test_renaming_values(text, seed):
    chance, names = random.Random(seed), {}
    for _, old, new in (each for each in OTHERS if each[0] == text):
        names |= dict(zip(old.split(), chance.sample(new.split(), len(new.split())), strict=False))
    edge = r"\b" if text.isascii() else ""
    pattern = re.compile(f"{edge}(?:{'|'.join(sorted(names, key=len, reverse=True))}){edge}(?! Master)", re.I)
    folded = {old.lower(): new for old, new in names.items()}

    def renamed(words):
        return pattern.sub(lambda match: folded[match[0].lower()], words)

    wanted = [sorted(renamed(cell).lower() for cell in row) for row in table_of(text)]
    assert table_of(renamed(text)) == wanted


@TEXTS
@SEEDS
def test_shuffling_clues(text, seed):
    clues = [clue for _, clue in CLUE.findall(text)]
    random.Random(seed).shuffle(clues)
    assert table_of(CLUE.sub(lambda match: f"{match[1]}. {clues.pop()}", text)) == table_of(text)


STYLES = [
    "{n}) ",
    "{n}、",
    "（{n}）",
    "({n}) ",
    "[{n}] ",
    "{circled}",
    "{letter}) ",
    "1. ",
    "{restarted}. ",
    "- ",
    "• ",
    "",
]


@TEXTS
@pytest.mark.parametrize("style", [*STYLES, "native"])
@pytest.mark.parametrize("run_on", [False, True], ids=["lines", "run-on"])
def test_numbering(text, style, run_on):
    if style == "native":
        style = "Clue {n}: " if text.isascii() else "{chinese}、"
    if run_on and style in ("1. ", "- ", "• "):
        style = "{n}. "

    def marked(match):
        n = int(match[1])
        chinese = "十" * (n > 9) + " 一二三四五六七八九"[n % 10].strip()
        fields = {"circled": chr(0x245F + n), "letter": chr(96 + n), "restarted": (n - 1) % 5 + 1}
        return style.format(n=n, chinese=chinese, **fields) + match[2]

    changed = CLUE.sub(marked, text)
    if run_on:
        head, clues = changed.rsplit("\n\n", 2)[0], changed.rsplit("\n\n", 2)[1:]
        changed = head + "\n" + " ".join(" ".join(clues).split("\n"))
    assert table_of(changed) == table_of(text)


def wrapped(line, width):
    if line.isascii():
        return textwrap.wrap(line, width)
    return re.findall(rf".{{1,{width // 2}}}(?:(?![A-Za-z])|(?<![A-Za-z]))", line)


@TEXTS
@pytest.mark.parametrize("width", [24, 31, 40, 57])
@pytest.mark.parametrize("prefix", ["", "// ", "# ", "> "])
def test_wrapping_and_comment_marks(text, width, prefix):
    lines = [part for line in text.splitlines() for part in wrapped(line, width) or [""]]
    assert table_of("\n".join(prefix + line for line in lines)) == table_of(text)


@pytest.mark.parametrize("change", [str.lower, str.upper])
def test_letter_case(change):
    assert table_of(change(MARKET)) == table_of(MARKET)


def test_full_width_letters():
    wide = MARKET.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})
    assert len(table_of(wide)) == 4
    assert sorted(["ｄｅｖ", "ｂａｓｉｌ", "＄６"]) in table_of(wide)


@TEXTS
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\n\r\n"])
def test_encodings_and_line_ends(text, encoding, newline):
    assert table_of(text.replace("\n", newline).encode(encoding)) == table_of(text)


def test_windows_1252():
    text = MARKET.replace("Asha", "Zoë").replace("'", "’").replace("$", "£")
    assert table_of(text.encode("cp1252")) == table_of(text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("BMW’s,Citroën", "utf-8"),
        ("BMW’s,Citroën", "cp1252"),
        ("Müller,£5\n" * 50, "cp1252"),
        ("".join(f"2026年3月{day}日,是,否\n" for day in range(1, 32)), "gb18030"),
        ("刘䶮和𠮷田住在北京", "gb18030"),
        ("名稱 = '顏色'", "big5"),
    ],
    ids=range(6),
)
def test_text_with_few_words_is_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_traditional_characters_that_fit_gb2312_are_simplified():
    convert = opencc.OpenCC("t2s").convert
    characters = [each for each in map(chr, range(0x4E00, 0xA000)) if each.encode("gb2312", "ignore")]
    assert [*map(fold, characters)] == [*map(convert, characters)]
    assert (fold("位於饼乾左边"), fold("打坏")) == ("位于饼干左边", "打坏")


def test_big5():
    convert = opencc.OpenCC("s2tw").convert
    wanted = [sorted(map(convert, row)) for row in table_of(EINSTEIN_ZH)]
    assert table_of(convert(EINSTEIN_ZH).encode("big5")) == wanted
