"""Takes stock of the categories that only the clues imply, by sorting their words by frame."""

from collections import Counter
from dataclasses import dataclass, field

from cluegrid.language.lexicon import Kind, Lexicon
from cluegrid.language.messages import say
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import has
from cluegrid.reading.values.candidates import NAME, Candidate, Finder
from cluegrid.reading.values.lists import give_names
from cluegrid.reading.values.stock import Listing, Stock, describe, stated_counts

_MOST_SENTENCES = 1_000


@dataclass(eq=False)
class _Cluster:
    members: list[Candidate]
    kind: Kind | None = None
    frames: set[str] = field(default_factory=set)

    def absorb(self, other: "_Cluster") -> None:
        self.members += other.members
        self.kind = self.kind or other.kind
        self.frames |= other.frames


def sets_the_scene(draft: Draft, lexicon: Lexicon) -> bool:
    """Whether a sentence speaks of all the entities at once, as no clue does."""
    tokens = draft.tokens
    if draft.role == "list":
        return True
    if draft.role != "text":
        return False
    is_heading = (
        lexicon.says("clue_heading", draft.passage.folded) and len(tokens) < 6 and tokens[-1].kind == "COLON"
    )
    return (
        is_heading
        or has(tokens, ("DIFFERENT",))
        or has(tokens[:6] if lexicon.spaced else tokens, ("EACH",))
        or bool(stated_counts([draft], lexicon))
        or (
            lexicon.says("row", draft.passage.folded) and has(tokens, ("SPAN",)) and not has(tokens, ("ORD",))
        )
    )


def take_implied(drafts: list[Draft], stock: Stock, lexicon: Lexicon) -> None:
    drafts = [
        draft for draft in drafts[:_MOST_SENTENCES] if not draft.passage.override and draft.role != "formal"
    ]
    scene = [draft for draft in drafts if sets_the_scene(draft, lexicon)]
    story = {word for draft in scene for word in draft.pieces.stems}
    finder = Finder(story, "|".join(draft.passage.folded for draft in scene), lexicon)
    if not lexicon.spaced:
        finder.learn_verbs([draft for draft in drafts if draft not in scene])
    numbered = sum(draft.marked and draft not in scene for draft in drafts) > 2
    for draft in drafts:
        is_title = (
            numbered
            and draft.role == "text"
            and not (draft.marked or draft in scene or has(draft.tokens, ("STOP", "BE", "VERB")))
        )
        if draft.role != "list" and not is_title:
            finder.scan(draft, members_only=draft in scene)
    clusters = _sorted_by_frame(list(finder.found.values()), lexicon)
    clusters = [c for c in clusters if not all(member.only_speaks for member in c.members)]
    taken = {listing.kind for listing in stock.listings}
    if stock.listings:
        spoken = {
            word
            for draft in drafts
            if draft in scene or draft.role == "question"
            for token in draft.tokens
            for word in token.stem.split()
        }
        listed_words = {word for listing in stock.listings for word in listing.words if listing.label}
        clusters = [
            c
            for c in clusters
            if (c.kind is None or c.kind not in taken) and _is_announced(c, spoken - listed_words, stock)
        ]
    size = stock.size if stock.listings else _size(clusters, stated_counts(scene, lexicon))
    if size < 2:
        return
    stock.size = size
    stock.unsure = not (stock.listings or stated_counts(scene, lexicon))
    kept = [
        c
        for c in clusters
        if len(c.members) >= max(2, size - 2) or (len(c.members) > 1 and c.kind and c.kind.cues & story)
    ]
    strays = [cluster for cluster in clusters if cluster not in kept and not stock.listings]
    announced = sum(token.kind == "DIFFERENT" for draft in scene for token in draft.tokens)
    rest = [stray for stray in strays if not stray.kind and any(member.in_clue for member in stray.members)]
    vague = [c for c in kept if not c.kind and len(c.members) < size and any(f[0] == "_" for f in c.frames)]
    if (
        announced == len(kept)
        and len(vague) == 1
        and len(vague[0].members) + sum(len(c.members) for c in rest) == size
    ):
        rest.append(kept.pop(kept.index(vague[0])))
    if announced == len(kept) + 1 and sum(len(stray.members) for stray in rest) == size:
        kept.append(_Cluster([]))  # one category is missing, and just enough words are left for it
        for stray in rest:
            kept[-1].absorb(stray)
    else:
        for stray in strays:
            _place_by_elimination(stray, kept, size, lexicon)
    order = list(finder.found.values())
    kept.sort(key=lambda cluster: min(map(order.index, cluster.members)))
    for cluster in kept:
        cluster.members.sort(key=order.index)
        values = [_spelling(member, cluster) for member in cluster.members]
        stock.unsure |= len(values) < size - 1
        if len(values) > size:
            stock.doubts.append(say(lexicon.code, "too_many_values", values=values, size=size))
        stock.listings.append(_listing(cluster, values[:size], lexicon))
    give_names(stock.listings, lexicon)


def _spelling(member: Candidate, cluster: _Cluster) -> str:
    """A capital that only opened a sentence is dropped."""
    lower = [spelling for spelling in sorted(member.spellings) if spelling.islower()]
    in_lower_case = 2 * sum(each.text.islower() for each in cluster.members) > len(cluster.members)
    return lower[0] if lower else member.text.lower() if in_lower_case and member.kinds else member.text


def _is_announced(cluster: _Cluster, spoken: set[str], stock: Stock) -> bool:
    """Beside listed categories, a guessed one needs a word in the story: else it is a red herring."""
    if NAME in cluster.frames and not cluster.kind:
        return (
            not any(listing.people == "name" for listing in stock.listings)
            and len(cluster.members) >= stock.size - 1
        )
    words = {frame.split()[-1 if frame[0] == "_" else 0] for frame in cluster.frames}
    if all(listing.label for listing in stock.listings):
        words = set()
    return bool((words | (cluster.kind.cues if cluster.kind else set())) & spoken)


def _sorted_by_frame(candidates: list[Candidate], lexicon: Lexicon) -> list[_Cluster]:
    vague = set(map(lexicon.stem, lexicon.setting("vague_frames")))
    clusters: list[_Cluster] = []

    def join(cluster: _Cluster, fits: list[_Cluster]) -> None:
        for other in fits:
            if not (cluster.kind and other.kind and cluster.kind is not other.kind):
                cluster.absorb(other)
                clusters.remove(other)
        clusters.append(cluster)

    def sure(frames: set[str]) -> set[str]:
        return {frame for frame in frames if frame not in vague and frame != NAME and frame[0] != "_"}

    unsure = []
    for candidate in candidates:
        cluster = _Cluster(
            [candidate], _kind_of(candidate, sure(candidate.frames), lexicon), set(candidate.frames)
        )
        if cluster.kind or sure(cluster.frames):
            join(
                cluster,
                [
                    c
                    for c in clusters
                    if (c.kind and c.kind is cluster.kind) or sure(c.frames & cluster.frames)
                ],
            )
        else:
            unsure.append(cluster)
    for cluster in sorted(unsure, key=lambda each: any(f[2:] in lexicon.numerals for f in each.frames)):
        frames = {NAME} if NAME in cluster.frames else cluster.frames
        fits = [
            c
            for c in clusters
            if frames & c.frames
            and (NAME not in frames or not sure(c.frames) or (c.kind and c.kind.people == "name"))
        ]
        if any(frame[0] == "_" and frame[2:] in lexicon.numerals for frame in frames):  # the white one
            fits = fits or [c for c in clusters if any(frame[0] == "_" for frame in c.frames)]
        fits = fits or [c for c in clusters if c.kind and frames & c.kind.frames]
        join(cluster, fits if len(fits) == 1 else [])
    return clusters


def _kind_of(candidate: Candidate, frames: set[str], lexicon: Lexicon) -> Kind | None:
    """The frame outweighs the word list: the orange that is drunk is no colour."""
    if any(kind.people for kind in candidate.kinds):
        return candidate.kinds[0]
    framed = [kind for kind in lexicon.kinds if kind.frames & frames]
    agreed = [kind for kind in candidate.kinds if kind in framed]
    if agreed or not framed:
        return next(
            iter(
                agreed
                or (
                    candidate.kinds
                    if not frames
                    else [k for k in candidate.kinds if k.stands_alone or k.people]
                )
            ),
            None,
        )
    sturdy = [kind for kind in candidate.kinds if kind.stands_alone or kind.people]
    return sturdy[0] if sturdy else framed[0] if len(framed) == 1 else None


def _size(clusters: list[_Cluster], counts: Counter[int]) -> int:
    sizes = Counter(len(cluster.members) for cluster in clusters if len(cluster.members) > 1)
    if counts:
        return (
            max(counts, key=lambda size: 2 * sizes[size] + sizes[size - 1] + counts[size] / 10)
            if sizes
            else 0
        )
    largest = max(sizes, default=0)
    return largest if sizes[largest] > 1 or len(sizes) == 1 else 0


def _place_by_elimination(stray: _Cluster, kept: list[_Cluster], size: int, lexicon: Lexicon) -> None:
    """A value with a vague frame, such as "with the mackerel", goes where there is room for it."""
    vague = set(map(lexicon.stem, lexicon.setting("vague_frames")))
    roomy = [cluster for cluster in kept if len(cluster.members) + len(stray.members) <= size]
    if (
        len(roomy) == 1
        and stray.frames <= vague
        and stray.frames
        and not (roomy[0].kind and roomy[0].kind.people)
        and NAME not in roomy[0].frames
    ):
        roomy[0].absorb(stray)


def _listing(cluster: _Cluster, values: list[str], lexicon: Lexicon) -> Listing:
    words = {word for frame in cluster.frames - {NAME} for word in frame.split() if word != "_"}
    listing = describe(Listing("", values, cluster.members[0].line, words), lexicon)
    if NAME in cluster.frames and not cluster.kind:
        cluster.kind = lexicon.kinds[0]
    listing.kind = cluster.kind
    listing.people = cluster.kind.people if cluster.kind else ""
    listing.name = cluster.kind.name if cluster.kind else min(words, default="")
    return listing
