"""What the text says there is: the categories, as the reader knows them."""

from collections import Counter
from dataclasses import dataclass, field

from cluegrid.language.lexicon import Kind, Lexicon
from cluegrid.model.category import Category
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tidying import fold
from cluegrid.reading.text.tokens import NOUNS, kind_at
from cluegrid.reading.values.quantities import Quantities, quantities


@dataclass(eq=False)
class Listing:
    """One category. `words` are the stems that label it or go with its values."""

    name: str
    values: list[str]
    line: int
    words: set[str] = field(default_factory=set)
    label: str = ""  # folded, if the text gave one
    kind: Kind | None = None
    people: str = ""
    scale: Quantities | None = None
    place: tuple[int, int, int] = (0, 0, 0)  # where in the text, to keep its order
    aliases: dict[str, list[str]] = field(default_factory=dict)

    def category(self, size: int) -> Category:
        unnamed = [None] * (size - len(self.values))
        numbers = self.scale.numbers if self.scale and not unnamed else None
        return Category(self.name, [*self.values, *unnamed], numbers)


@dataclass
class Stock:
    listings: list[Listing] = field(default_factory=list)
    size: int = 0
    has_positions: bool = False  # the text lists them
    unsure: bool = False  # of the size, or of having found every value
    doubts: list[str] = field(default_factory=list)


def describe(listing: Listing, lexicon: Lexicon) -> Listing:
    """Fill in what the values and the label tell: the everyday kind, and the scale."""
    stems = [lexicon.stems_of(fold(value)) for value in listing.values]
    votes = Counter(kind for each in stems for kind in lexicon.members.meanings.get(each, ()))
    cued = [kind for kind in lexicon.kinds if kind.cues & listing.words]
    likeliest = max(votes, key=lambda kind: votes[kind] + (kind in cued), default=None)
    if likeliest and 2 * votes[likeliest] >= len(stems):
        listing.kind = likeliest
    elif cued and listing.label:
        listing.kind = cued[-1]
    listing.people = listing.kind.people if listing.kind else ""
    agents = sum(value.endswith(lexicon.setting("agent_endings")) for value in listing.values)
    if (
        listing.people == "role"
        and lexicon.spaced
        and not (votes[listing.kind] if listing.kind else 0) + agents
    ):
        listing.people = ""  # jobs such as "lighting" are tasks, not people
    endings = lexicon.setting("role_endings")
    titled = len({value[-2:] for value in listing.values}) == 1 and not lexicon.spaced  # 卢先生、丁先生
    if not (listing.people or titled) and 2 * sum(
        v.endswith(endings) and not v[0].isupper() for v in listing.values
    ) > len(stems):
        listing.people = "role"
    listing.scale = listing.scale or quantities(listing.values, lexicon)
    if listing.scale:
        listing.kind, listing.people = None, ""
    return listing


def stated_counts(drafts: list[Draft], lexicon: Lexicon) -> Counter[int]:
    """Numbers that may be the number of entities, by how likely they are."""
    counts: Counter[int] = Counter()
    for draft in drafts:
        tokens = draft.tokens
        for at, token in enumerate(tokens):
            counted = token.kind == "NUM" and not token.unit and isinstance(token.number, int)
            if not counted or token.number < 2 or at + 1 == len(tokens):
                continue
            if tokens[at + 1].kind not in NOUNS | {"DIFFERENT", "SOCIAL", "VERB"} and tokens[
                at + 1
            ].text not in lexicon.setting("measures"):
                continue
            noun = tokens[at + 1]
            in_list = (
                any(t.kind in ("AND", "COMMA") for t in tokens[max(0, at - 1) : at])
                and token.text.isdigit()
                and at > 2
            )
            numbers_a_place = (
                noun.detail == "numbered"
                and not lexicon.spaced
                and noun.stem not in lexicon.setting("counted_steps")
            )
            if (
                noun.stem in lexicon.units
                or in_list
                or numbers_a_place
                or (kind_at(tokens, at - 1) == "STEP" and lexicon.spaced)
            ):
                continue
            if not any(
                t.kind in ("BETWEEN", "SKIP", "APART", "MORE", "LESS", "TRUE", "FALSE") and not t.weak
                for t in tokens[max(0, at - 3) : at + 6]
            ):
                with_narrator = [t.kind for t in tokens[max(0, at - 2) : at]] == ["ME", "AND"]
                counts[int(token.number) + with_narrator] += 2 if not counts and token.number > 2 else 1
    return counts


def declared_listing(category: Category, line: int, lexicon: Lexicon) -> Listing:
    """A category from an `@` line, which prose clues can name like any other."""
    label = fold(category.name)
    listing = Listing(category.name, list(category.named), line, set(lexicon.stems_of(label)), label)
    describe(listing, lexicon)
    if category.numbers is None:
        listing.scale = None
    elif listing.scale is None or listing.scale.numbers != list(category.numbers):
        listing.scale = Quantities(list(category.numbers), "word")
    return listing
