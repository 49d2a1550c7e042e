"""A data set for reasoning-gym. Importing this registers it as "cluegrid"."""

import json
from dataclasses import dataclass
from typing import Any

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from cluegrid.api.worksheets import generate
from cluegrid.rendering.dataset import to_record
from cluegrid.training import compute_score

__all__ = ["CluegridConfig", "CluegridCurriculum", "CluegridDataset"]
_NAME = "cluegrid"
_LEVELS = {
    "entities": [4, 5, 6, 7, 8],
    "categories": [3, 4, 5, 6, 7],
    "grade": ["easy", "medium", "hard", "expert"],
}


@dataclass
class CluegridConfig:
    """As for `cluegrid.generate`, but `size` is the number of puzzles, as everywhere in reasoning-gym."""

    entities: int = 5
    categories: int = 4
    grade: str = "any"
    style: str = "row"
    language: str | None = None
    theme: str | None = None
    herrings: int = 0
    seed: int | None = None
    size: int = 500
    kinds: list[str] | None = None
    split: str | None = None

    def validate(self) -> None:
        generate(count=0, **self._options())

    def _options(self) -> dict[str, Any]:
        shared = {
            name: getattr(self, name)
            for name in ("grade", "style", "language", "theme", "herrings", "kinds", "split")
        }
        return {"size": f"{self.entities}x{self.categories}", **shared}


class CluegridDataset(ProceduralDataset):  # type: ignore[misc]
    def __init__(self, config: CluegridConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)

    def __getitem__(self, index: int) -> dict[str, Any]:
        record = to_record(next(generate(seed=self.seed, start=index, count=1, **self.config._options())))
        rows = [dict(zip(record["categories"], row, strict=True)) for row in record["rows"]]
        answer = {"solution": {f"House {number}": row for number, row in enumerate(rows, 1)}}
        metadata = {
            name: record[name] for name in ("id", "grade", "solution", "clues", "notation", "fingerprint")
        }
        # Its experiments group scores by these, so they are the settings and not what one puzzle came to.
        metadata["difficulty"] = {name: getattr(self.config, name) for name in _LEVELS}
        return {
            "question": record["prompt"],
            "answer": json.dumps(answer, ensure_ascii=False),
            "metadata": {"source_dataset": _NAME, "source_index": index, **metadata},
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return compute_score(_NAME, answer, entry["metadata"]["solution"])


class CluegridCurriculum(BaseCurriculum):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(CluegridCurriculum.__name__, CluegridConfig)
        self._define_attributes(
            *(
                ScalarAttributeDefinition(
                    name=name, field_name=name, levels=levels, description=f"The puzzle's {name}"
                )
                for name, levels in _LEVELS.items()
            )
        )


register_dataset(_NAME, CluegridDataset, CluegridConfig, CluegridCurriculum)
