"""Draws the example surveys from their recipes: python -m example_surveys.generate"""

import random
import re
import tomllib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import pandas as pd

from example_surveys import EXAMPLES, FOLDER

Recipe = dict[str, Any]
OPENED = datetime(2025, 7, 14, 9)


@dataclass(frozen=True)
class Respondent:
    """Follows their own group for some answers and any group for the rest, so that the groups overlap.

    Loyalty in ticking and in writing are drawn apart: those whom the choices misplace are seldom those whom the text
    misplaces, and the two together do better than either.
    """

    recipe: Recipe
    chance: random.Random
    number: int
    group: int
    ticking_loyalty: float
    writing_loyalty: float
    silence: float  # multiplies each question's chance of a blank
    given: dict[str, str] = field(default_factory=dict)  # the answers so far, by question

    def answer(self, question: Recipe) -> str:
        if self.chance.random() < question.get("blank", 0) * self.silence:
            return self._fill(question.get("instead", ""))
        match question["kind"]:
            case "id":
                return str(question["pattern"].format(self.number))
            case "time":
                sent = OPENED + timedelta(minutes=47 * self.number, seconds=self.chance.randrange(2700))
                return f"{sent:%Y/%m/%d %H:%M:%S}"
            case "group":
                return str(list(self.recipe["groups"])[self.group])
            case "choice":
                weights = self._own(question["weights"], self.ticking_loyalty)
                return str(self.chance.choices(question["options"], weights)[0])
            case "multi":
                percents = self._own(question["percents"], self.ticking_loyalty)
                ticked = (
                    option
                    for option, percent in zip(question["options"], percents, strict=True)
                    if self.chance.random() < percent / 100
                )
                return ";".join(ticked)
            case "codes":
                return ";".join(sorted({self._code(question) for _ in range(self.chance.randint(*question["count"]))}))
            case "list":
                return ";".join(
                    sorted({self._fill(question["say"]) for _ in range(self.chance.randint(*question["count"]))})
                )
            case _:
                return re.sub(r"(^|[.!?] )[a-z]", lambda start: start[0].upper(), self._fill(question["say"]))

    def _own(self, variants: Any, loyalty: float) -> Any:
        """A list has a variant for each group. A table's keys are earlier answers, joined by "+", tried in order."""
        if isinstance(variants, dict):
            answers = {"otherwise", *self.given.values()}
            return next(variant for key, variant in variants.items() if answers.issuperset(key.split("+")))
        return variants[self._follows(loyalty)] if isinstance(variants, list) else variants

    def _follows(self, loyalty: float) -> int:
        return self.group if self.chance.random() < loyalty else self.chance.randrange(len(self.recipe["groups"]))

    def _code(self, question: Recipe) -> str:
        each = question["per_group"]
        return str(
            question["pattern"].format(
                1 + each * self._follows(self.ticking_loyalty) + int(each * self.chance.random() ** 1.5)
            )
        )

    def _fill(self, variants: Any) -> str:
        """One of the wordings between bars, with its {slots} filled in turn."""
        wordings = self._own(variants, self.writing_loyalty)
        wording = self.chance.choice(wordings.replace("\n", "").split("|"))
        for _attempt in range(9):  # so that nobody says the same thing twice in a breath
            fills = [self._fill(self.recipe["slots"][slot]) for slot in re.findall(r"\{(\w+)\}", wording)]
            if len(set(fills)) == len(fills):
                break
        return re.sub(r"\{\w+\}", "{}", wording).format(*fills)


def load_recipe(key: str) -> Recipe:
    """One that `extends` another has its own groups, and changes some questions. Its own weights are tried first."""
    recipe = tomllib.loads((FOLDER / "recipes" / f"{key}.toml").read_text("utf-8"))
    if "extends" not in recipe:
        return recipe
    base = load_recipe(recipe["extends"])
    for question in base["questions"]:
        if change := recipe["changes"].get(question["title"]):
            others = {name: own for name, own in question["weights"].items() if name not in change["weights"]}
            question |= change | {"weights": change["weights"] | others}
    return base | {"groups": recipe["groups"]}


def generate(key: str) -> pd.DataFrame:
    recipe = load_recipe(key)
    chance = random.Random(0)
    groups = [group for group, size in enumerate(recipe["groups"].values()) for _ in range(size)]
    chance.shuffle(groups)
    rows = []
    for number, group in enumerate(groups, start=1):
        ticking, writing = (chance.uniform(*recipe["loyalty"][habit]) for habit in ("ticking", "writing"))
        respondent = Respondent(recipe, chance, number, group, ticking, writing, silence=chance.expovariate(1))
        for question in recipe["questions"]:
            respondent.given[question["title"]] = respondent.answer(question)
        rows.append(respondent.given)
    return pd.DataFrame(rows)


if __name__ == "__main__":
    for key, example in EXAMPLES.items():
        generate(key).to_csv(example.path, index=False, encoding="utf-8-sig", lineterminator="\n")  # as Excel likes it
