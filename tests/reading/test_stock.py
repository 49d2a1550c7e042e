"""The categories that a text lists."""

import pytest

import cluegrid
from cluegrid.language.vocabulary import detect_language, vocabulary
from cluegrid.model.category import Category
from cluegrid.reading.stock.names import usual_sex
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.stock.stocktake import listed_inventories, take_stock
from cluegrid.reading.text.layout import lay_out
from cluegrid.reading.text.lines import numbered_lines, tidy

CLUES = "\n1. Ann has the cat.\n2. Bob does not have the dog.\n3. Cy has no fish."
PETS = "Ann,Bob,Cy | cat,dog,fish"


def laid_out(text):
    code = detect_language(text)
    return lay_out(tidy(numbered_lines(text)), vocabulary(code)), vocabulary(code)


def listed(text):
    passages, words = laid_out(text)
    return listed_inventories(passages, [], words)[0]


def values(inventory):
    return " | ".join(",".join(listing.values) for listing in inventory.listings)


@pytest.mark.parametrize(
    "lists",
    [
        "Names: Ann, Bob, Cy\nPets: cat, dog, fish",
        "Names: Ann, Bob, Cy; Pets: cat, dog, fish",
        "Names: Ann, Bob, Cy. Pets: cat, dog, fish.",
        "Names: Ann, Bob, Cy, Pets: cat, dog, fish",
        "Names: Ann / Bob / Cy\nPets: cat - dog - fish",
        "Names: Ann Bob Cy\nPets: cat dog fish",
        "Names: [Ann, Bob, Cy]\nPets: (cat; dog; fish)",
        "Names - Ann, Bob, Cy\nPets - cat, dog, fish",
        "- **Names**: `Ann`, `Bob`, `Cy`\n- **Pets**: `cat`, `dog`, `fish`",
        "Names:\n- Ann\n- Bob\n- Cy\nPets:\n- cat\n- dog\n- fish",
        "Names\nAnn\nBob\nCy\n\nPets\ncat\ndog\nfish\n",
        "| Name | Pet |\n|---|---|\n| Ann | cat |\n| Bob | dog |\n| Cy | fish |",
        'names = ["Ann", "Bob", "Cy"]\npets = ["cat", "dog", "fish"]',
        "Three friends (Ann, Bob and Cy) each have one pet (a cat, a dog or a fish).",
        "Three friends - Ann, Bob and Cy - keep three pets, a cat, a dog and a fish, in some order.",
        "Ann, Bob and Cy each have a pet: one has a cat, one has a dog and one has a fish.",
        "Yesterday, Ann, Bob and Cy bought a cat, a dog and a fish at the market.",
        "Last Friday Ann, Bob, and Cy adopted the cat, the dog, and the fish.",
        "Two women named Ann and Bob and one man named Cy own a cat, a dog and a fish.",
        "Ann, Bob & Cy.\nPets: cat, dog & fish",
        "Ann, Bob and Cy have a different age, town and pet. The pets are cat, dog and fish.",
    ],
)
def test_lists_in_any_layout(lists):
    assert values(listed(lists + CLUES)) == PETS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ida, Jo and Kit wore red, green and blue hats. Jo wore red.", "Ida,Jo,Kit | red,green,blue"),
        ("Ida, Jo and Kit came by bus, by tram and on foot. Jo came by bus.", "Ida,Jo,Kit | bus,tram,foot"),
        ("Ida, Jo and Kit are 7, 9 and 12 years old. Jo is 9.", "Ida,Jo,Kit | 7,9,12"),
        ("Ida, Jo and Kit are aged 7, 8 and 9. Jo is 9.", "Ida,Jo,Kit | 7,8,9"),
        (
            "Ida, Jo and Kit paid $1,200, $1,500 and $2,000. Jo paid most.",
            "Ida,Jo,Kit | $1,200,$1,500,$2,000",
        ),
        ("Ida, Jo and Kit left at 9 am, 10 am and 1 pm today. Jo left last.", "Ida,Jo,Kit | 9 am,10 am,1 pm"),
        (
            "Ida, Jo and Kit cook from Monday to Wednesday. Jo is last.",
            "Ida,Jo,Kit | Monday,Tuesday,Wednesday",
        ),
        ("Ida, Jo and Kit have from two to four cats. Jo has most.", "Ida,Jo,Kit | two,three,four"),
        (
            "Ida, Jo and Kit work. One is a vet, one a cook and the third a judge. Jo is no vet.",
            "Ida,Jo,Kit | vet,cook,judge",
        ),
        (
            "Ida, Jo and Kit play chess, golf and water polo. Jo plays golf.",
            "Ida,Jo,Kit | chess,golf,water polo",
        ),
        (
            "Will, May and Hope own a van, a car and a tuk-tuk. May has the van.",
            "Will,May,Hope | van,car,tuk-tuk",
        ),
        ("Dr. Ash, Mrs. Elm and Mr. Oak met for lunch. Mr. Oak came first.", "Dr. Ash,Mrs. Elm,Mr. Oak"),
        ("Ida Ash, Jo Elm and Kit Oak ran. Ida beat Jo.", "Ida Ash,Jo Elm,Kit Oak"),
        ("Three cooks used five pans. They are Ida, Jo and Kit. Jo cooks best.", "Ida,Jo,Kit"),
        ("Ida and Jo have two pets, a cat and a dog. Jo has no cat.", "Ida,Jo | cat,dog"),
        (
            "ida, jo and kit own a cat, a dog and a rat. jo has the rat. ida is not kit.",
            "ida,jo,kit | cat,dog,rat",
        ),
        (
            "IDA, JO AND KIT OWN A CAT, A DOG AND A RAT. JO HAS THE RAT. IDA IS SAD.",
            "IDA,JO,KIT | CAT,DOG,RAT",
        ),
        ("Cooks: Ida, Jo, Kit\nDishes: pie, stew, fish and chips", "Ida,Jo,Kit | pie,stew,fish and chips"),
        ("Cooks: Ida, Jo, Kit\nDishes: pie, stew, ?", "Ida,Jo,Kit | pie,stew"),
        ("Girls: Ida, Jo\nBoys: Lee, Max\nPets: cat, dog, rat, hen", "Ida,Jo,Lee,Max | cat,dog,rat,hen"),
        ("Girls: Ida, Jo, Kit\nBoys: Lee, Max, Ned\nJo dances with Max.", "Ida,Jo,Kit | Lee,Max,Ned"),
        ("Four friends, among them Ida, Jo and Kit, ran. Ida beat Jo. Kit beat Lee.", "Ida,Jo,Kit"),
        ("Five huts stand in a row.\n1. Neither Ida, Jo nor Kit has a cat.\n2. Ida is left of Jo.", ""),
        ("Five huts stand in a row.\n1. Ida, Jo and Kit are three different people.\n2. Ida has a cat.", ""),
        ("Five huts stand in a row. Ida, Jo and Kit do not swim. Ida is next to Jo. Kit has a cat.", ""),
        ("小江、小河和小湖分别是医生、木匠和船长。小江不是医生。", "小江,小河,小湖 | 医生,木匠,船长"),
        ("甲乙丙三人戴红黄蓝三种帽子。甲不戴红的，乙戴黄的。", "甲,乙,丙 | 红,黄,蓝"),
        ("a,b,c三人来自昆明,拉萨,哈尔滨。a不来自昆明。", "a,b,c | 昆明,拉萨,哈尔滨"),
        ("甲、乙、丙三人，一个姓田，一个姓万，另一个姓欧阳。甲不姓田。", "甲,乙,丙 | 田,万,欧阳"),
        ("甲、乙、丙去北京、西宁、海口出差。甲不去西宁，丙去北京。", "甲,乙,丙 | 北京,西宁,海口"),
        (
            "昨天方舟、李想、于飞买了铅笔盒、尺子、橡皮各一件。方舟没买尺子，于飞买了橡皮。",
            "方舟,李想,于飞 | 铅笔盒,尺子,橡皮",
        ),
        ("甲、乙、丙读了《边城》《围城》《家》。甲没读《家》。", "甲,乙,丙 | 边城,围城,家"),
        ("甲、乙、丙的年龄是8、9、10岁。甲比乙大。", "甲,乙,丙 | 8,9,10"),
        ("甲、乙、丙从周二到周四值班。甲比乙早。", "甲,乙,丙 | 周二,周三,周四"),
        ("姓名：小江 小河 小湖\n宠物：猫 狗 鱼\n小江养猫。", "小江,小河,小湖 | 猫,狗,鱼"),
        (
            "男生小江、小河和女生小兰、小梅各养猫、狗、鱼、鸟中的一种。小江养猫。",
            "小江,小河,小兰,小梅 | 猫,狗,鱼,鸟",
        ),
        ("我和小江、小河、小湖四人赛跑。我比小江快，小河比小湖慢。", "我,小江,小河,小湖"),
        ("小江和小河两人，一个是医生，一个是木匠。小江不是医生。", "小江,小河 | 医生,木匠"),
        ("三户人家的姓氏、宠物、饮料都不同。姓田的养猫。", ""),
        ("五间房排成一排。\n1. 小江、小河、小湖都不养猫。\n2. 小江在小河左边。", ""),
    ],
)
def test_lists_in_prose(text, expected):
    assert values(listed(text)) == expected


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Ida, Jo and Kit live in huts 1 to 3. Jo is left of Kit.", 1),
        ("Ida, Jo and Kit live on floors 0, 1 and 2. Jo is above Kit.", 0),
        ("Ida, Jo and Kit came first, second and third. Jo beat Kit.", 1),
        ("甲、乙、丙住在1到3号房。甲在乙左边。", 1),
    ],
)
def test_numbered_places_are_no_category(text, first):
    inventory = listed(text)
    assert (len(inventory.listings), inventory.first_position) == (1, first)


def test_a_listing_knows_its_words_and_its_people():
    inventory = listed(
        "Two men, Abe and Carl, and a woman, Di, have the surnames Ash, Elm and Oak, and are a vet, a cook and "
        "a judge. Each sails a different boat: a canoe, a punt or a yawl. Abe Ash sails the punt."
    )
    names, surnames, jobs, boats = inventory.listings
    assert [each.people for each in inventory.listings] == ["name", "name", "role", ""]
    assert names.sexes == {"Abe": "man", "Carl": "man", "Di": "woman"}
    assert (surnames.is_surname, surnames.sexes, jobs.name) == (True, {}, "job")
    assert (boats.name, boats.label, boats.frames, boats.guessed) == ("boat", "", {"sail", "boat"}, False)
    spans = [passage.text[start:end] for passage, spans in inventory.lists.items() for start, end in spans]
    assert spans == [
        "Abe and Carl",
        "Di",
        "Ash, Elm and Oak",
        "vet, a cook and a judge",
        "canoe, a punt or a yawl",
    ]


def test_a_title_gives_a_sex_and_a_first_name_only_suggests_one():
    (names,) = listed("Dr. Ash, Mrs. Elm and Mr. Oak met. Oak came first.").listings
    assert names.sexes == {"Mrs. Elm": "woman", "Mr. Oak": "man"}
    assert names.aliases["Mr. Oak"] == ["Oak"]
    assert [usual_sex(name, vocabulary("en")) for name in ("Ann Lee", "Bob", "Zorg", "Dr. Grace")] == [
        "woman",
        "man",
        None,
        None,
    ]


@pytest.mark.parametrize("guesses", [True, False])
def test_a_declared_category_replaces_the_list_of_its_values(guesses):
    passages, words = laid_out("Names: Ann, Bob, Cy\nPets: cat, dog, fish" + CLUES)
    (inventory,) = take_stock(passages, [(1, Category("animal", ["fish", "dog", "cat"]))], words, guesses)
    assert [listing.name for listing in inventory.listings] == ["animal", "Names"][: 1 + guesses]
    assert passages[1] in inventory.lists


@pytest.mark.parametrize(
    ("listing", "numbers"),
    [
        ("$4; $2.50; $1,000", [4, 2.5, 1000]),
        ("third; 1st; second", [3, 1, 2]),
        ("90 B.C.; 40 B.C.", [-90, -40]),
        ("11:00; 12:30; 1:00", [660, 750, 780]),
        ("Saturday; Sunday; Monday", [6, 7, 8]),
        ("May 30; May 31; June 1", [150, 151, 152]),
        ("45 minutes; 1 hour; 1 hour 15 minutes", [45, 60, 75]),
        ("S; M; L; XL", [3, 4, 5, 6]),
        ("两千五百元; 三千元", [2500, 3000]),
        ("十一月; 十二月; 一月", [11, 12, 13]),
        ("iPhone 13; Pixel 6", None),
        ("M; L; S", None),
        ("大毛; 二毛; 三毛", None),
    ],
)
def test_scales(listing, numbers):
    scale = scale_of(listing.split("; "), vocabulary("en" if listing.isascii() else "zh"))
    assert (scale and scale.numbers) == numbers


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Names: Ann, Bob, Cy\nPets: cat, dog" + CLUES, 'line 2: .*"Pets" has 2 values'),
        ("Names: Ann, Bob, Cy\nPets: cat, dog, cat" + CLUES, 'line 2: "cat" is listed twice'),
        ("Four huts are in a row.\nNames: Ann, Bob, Cy\nPets: cat, dog, fish", "there should be 4"),
        (f"Names: {', '.join(f'N{n}x' for n in range(61))}", "60 entities"),
        ("".join(f"Kind{n}: A{n}x, B{n}y\n" for n in range(41)), "40 categories"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_lists_are_refused(text, words):
    with pytest.raises(cluegrid.InputError, match=words):
        listed(text)
