"""Puzzle texts that several test files share."""

import json
from pathlib import Path

import cluegrid

ROOT = Path(__file__).parent.parent
EINSTEIN_EN = (ROOT / "examples/einstein.en.txt").read_text(encoding="utf-8")
EINSTEIN_ZH = (ROOT / "examples/einstein.zh.txt").read_text(encoding="utf-8")
MODEL_WRITTEN = [
    json.loads(line)
    for path in sorted((ROOT / "tests/puzzles").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]

ROW = """There are 4 houses in a row, numbered 1 to 4 from left to right.
Names: Ann, Bob, Cy, Di
Pets: cat, dog, fish, owl
Jobs: baker, pilot, nurse, vet
"""
SHOP = """Four people each bought one thing.
Names: Ann, Bob, Cy, Di
Things: lamp, vase, rug, clock
Prices: $4, $8, $12, $20
Ages: 20, 22, 30, 40
Times: 9:00am, 9:30am, 10:30am, 1:00pm
"""
TABLE = """Six people sit around a round table, facing the middle.
Names: Ann, Bob, Cy, Di, Ed, Flo
"""
ROW_ZH = """四个人从左到右站成一排。
姓名：甲、乙、丙、丁
宠物：猫、狗、马、斑马
职业：医生、教师、律师、司机
"""
SHOP_ZH = """四个人各买了一样东西。
姓名：甲、乙、丙、丁
物品：台灯、花瓶、地毯、闹钟
价格：4元、8元、12元、20元
日期：周一、周二、周三、周五
"""


def table_of(text, **options):
    """The one solution, in a form that the order and case of the values don't change."""
    result = cluegrid.solve(cluegrid.read(text, **options))
    assert result.status == "unique"
    return [sorted(str(cell).lower() for cell in row) for row in result.rows]


def clues_of(text):
    return [each for each in cluegrid.read(text).source.sentences if not each.id.startswith("s")]


def golfers(red, blue, plaid, orange):
    return cluegrid.Puzzle(
        {"name": ["Fred", "Joe", "Bob", "Tom"], "trousers": [red, blue, plaid, orange]},
        [
            cluegrid.adjacent("Fred", blue, 1),
            cluegrid.fixed("Joe", 2),
            cluegrid.bound("Bob", plaid),
            ~cluegrid.fixed("Tom", 1, 4) & ~cluegrid.bound("Tom", orange),
        ],
    )


RACE = """Four friends ran a race, and finished with no ties.
Runners: Ann, Bob, Cy, Di
"""
FLOORS = """Four people live on the four floors of one building.
Names: Ann, Bob, Cy, Di
Pets: cat, dog, fish, owl
"""
PAIRS = """Three men are married to three women.
Men: Al, Bob, Cy
Women: Ann, Di, Eve
"""
CUPS = """Three cups each hide one thing.
Cups: red, white, blue
Things: coin, key, ring
"""
DATES = """Three talks are given on three dates.
Speakers: Ann, Bob, Cy
Dates: May 3, May 10, May 17
Shoe sizes: 5, 6, 7
"""
TABLE_ZH = """六个人围着圆桌坐，都面朝桌子。
姓名：甲、乙、丙、丁、戊、己
"""
RACE_ZH = """四个人参加赛跑，名次没有并列。
姓名：甲、乙、丙、丁
"""
FLOORS_ZH = """四个人住在一栋四层楼里，每层一人。
姓名：甲、乙、丙、丁
宠物：猫、狗、马、斑马
"""
PAIRS_ZH = """三位先生和三位女士是三对夫妻。
丈夫：老王、老张、老李
妻子：小梅、小兰、小菊
"""
DATES_ZH = """三个人各考了一次试。
姓名：甲、乙、丙
日期：5月3日、5月10日、5月17日
成绩：80分、90分、100分
"""


def case(name):
    return cluegrid.read((ROOT / "tests/cases" / name).read_bytes())
