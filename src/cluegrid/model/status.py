"""The words for how a puzzle came out."""

from typing import Literal, TypeAlias

Status: TypeAlias = Literal["unique", "multiple", "none", "incomplete", "timeout", "found", "best_effort"]
Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]
