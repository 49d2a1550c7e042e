"""Learns frames from Chinese text."""

import re
from collections import Counter

from cluegrid.language.messages import say
from cluegrid.model.category import POSITION, Category, Shared
from cluegrid.narration.frames import VALUE, Frame, Standing, Text


def _verbs(does: str) -> tuple[str, ...]:
    denial = f"没{does.replace('了', '', 1)}" if does.startswith("有") or "了" in does else f"不{does}"
    return does, denial, f"都{does}", f"都{denial}"


class ChineseFrames:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.patterns = text.words["patterns"]
        lists = {
            name: "|".join(sorted(words.split(), key=len)[::-1])
            for name, words in text.words["lists"].items()
        }
        self.before = re.compile(self.patterns["verb_before"].format(**lists))
        self.after = re.compile(f"{lists['things']}|{lists['places']}")
        self.deed = re.compile(self.patterns["whole_deed"])
        self.doing = re.compile(lists["doings"])
        self.place = re.compile(self.patterns["place"].format(**lists))
        self.place_noun = self.staying = ""
        self.frames = {POSITION: self._places()}
        self.people = {each.name: people for each in text.grid.categories if (people := self._people(each))}
        named = [name for name, kind in self.people.items() if kind == "name"]
        if len(named) > 1 and self._uses(text.grid.category(named[0])):
            del self.people[named[0]]  # it only came first
        self.one = "的人" if self.people or re.search("人|谁", text.masked) else "的那个"
        self.naming = next(iter(self.people), None) or next(
            (each.name for each in text.grid.categories if not self._uses(each)), None
        )
        self.frames |= {each.name: self._frame(each) for each in text.grid.declared}

    def _people(self, category: Category) -> str:
        kind, named = self.text.kind_of(category), category.named
        if named and all(re.fullmatch(self.patterns["role"], value) for value in named):
            return "role"
        if kind and (kind.people != "nation" or not self._uses(category)):
            return kind.people
        grid, sightings = self.text.grid, self.text.sightings[category.name]
        leads = sum(re.search(r"(?:^|[\W比])$", each.before) is not None for each in sightings)
        is_subject = len(grid.categories) == 1 or leads >= 2 * self._uses(category).total()
        is_first = category is grid.categories[0] and is_subject and not category.numbers
        return "name" if is_first or re.fullmatch(self.patterns["people"], category.name) else ""

    def _uses(self, category: Category | Shared) -> Counter[str]:
        uses = Counter[str]()
        for before, after in self.text.sightings[category.name]:
            verb, noun, doing = self.before.search(before), self.after.match(after), self.doing.match(after)
            if re.match(self.patterns["relating"], after):
                continue
            if verb and (verb["verb"] != "是" or (isinstance(category, Shared) and VALUE in before[-4:])):
                rest = doing[0] if doing and verb["verb"] == "在" else noun[0] if noun else ""
                uses[f"{verb['verb']}{verb['aspect'] or ''}{{}}{rest}"] += 1
            elif doing and before.rstrip("不").endswith(VALUE):
                uses[f"在{{}}{doing[0]}"] += 1
        return uses

    def _frame(self, category: Category | Shared) -> Frame:
        text, people = self.text, self.people.get(category.name, "")
        if text.is_flag(category):
            return self._flag(category)
        if people or category.name == self.naming:
            is_land = people == "nation" and not any(value.endswith("人") for value in category.named)
            who = "{}人" if is_land else "{}"
            return Frame(
                who, Standing.ROLE if people in ("role", "nation") else Standing.NAME, _verbs(f"是{who}")
            )
        nouns = Counter(
            word[0] for each in text.sightings[category.name] if (word := self.after.match(each.after))
        )
        noun = nouns.most_common(1)[0][0] if nouns else ""
        is_place = bool(noun) and noun == self.place_noun
        uses = [use for use, _ in self._uses(category).most_common(1)]
        uses = [f"{self.staying}{{}}{noun}"] if is_place else uses or [*text.usual(category)]
        uses = ["{}"] if all(self.deed.fullmatch(value) for value in category.named) else uses
        uses = uses or ["在{}"] * all(category.name in value for value in category.named)
        if not uses and (label := text.label_of(category)):
            return Frame(f"{label}是{{}}{self.one}", Standing.LABEL, label=label)
        if not uses:
            return Frame("{}", Standing.NOUN, _verbs("对应{}"))
        does = uses[0]
        standing = Standing.LABEL if category.numbers or is_place else Standing.CLAUSE
        return Frame(does + self.one, standing, _verbs(does), noun, describes_places=is_place)

    def _flag(self, category: Category | Shared) -> Frame:
        uses = [use for use, _ in self._uses(category).most_common(1)]
        if category.name == say("zh", "flag_main") and (
            culprit := re.search(self.patterns["culprit"], self.text.whole)
        ):
            return Frame("{}", Standing.PLACE, _verbs(f"是{culprit[0]}"))
        done = [f"{verb}了" for verb in re.findall(f"是{VALUE}([^\\W的]{{1,2}})的", self.text.masked)]
        if category.name == say("zh", "flag_deed") and (deed := self.text.deed() or "".join(done[:1])):
            return Frame("{}", Standing.PLACE, _verbs(deed))
        is_verb = any(each.before.rstrip("不").endswith(VALUE) for each in self.text.sightings[category.name])
        does = self.text.words["flags"].get(category.name) or (
            "{}" if is_verb else uses[0] if uses else "是{}"
        )
        return Frame("{}", Standing.PLACE, _verbs(does))

    def _places(self) -> Frame:
        text, is_circle = self.text, self.text.grid.arrangement == "circle"
        forms = [
            (
                f"第{{}}{match['counter']}" if match["counter"] else f"{{}}{match['number']}",
                match["noun"] or "",
            )
            for match in self.place.finditer(text.masked)
        ]
        leads = Counter(lead for lead, _ in forms)
        usual = (form for pattern, form in text.words["places"].items() if re.search(pattern, text.masked))
        name = (
            "".join(max(forms, key=lambda form: (leads[form[0]], form[1])))
            if forms
            else next(usual, "第{}位")
        )
        name = "{}号座" if is_circle else "第{}位" if text.says("from_zero") else name
        self.place_noun = "".join(self.after.findall(name)[-1:])
        stays = Counter(re.findall(self.patterns["staying"], text.masked)).most_common(1)
        self.staying = (
            "是" if name.endswith("名") else "坐在" if is_circle else f"{stays[0][0]}在" if stays else "在"
        )
        label = (
            "名次"
            if name.endswith("名")
            else "座位"
            if is_circle
            else self.place_noun
            if len(self.place_noun) > 1
            else "位置"
        )
        return Frame(name, Standing.PLACE, _verbs(self.staying + name), label, is_ordinal=name.endswith("名"))
