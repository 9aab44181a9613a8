"""Random course evaluations whose every answer is known, for the tests of reports. The sentences are model-written."""

import numpy as np
import pandas as pd

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
SCALES = {
    "The lectures were clear": AGREEMENT,
    "The feedback was useful": AGREEMENT,
    "The labs were helpful": AGREEMENT,
    "Amount of work": ["Far too little", "Too little", "About right", "Too much", "Far too much"],
    "Overall satisfaction": ["1", "2", "3", "4", "5"],
}
SAID = {
    "What did you like best?": [
        ["The labs were great fun.", "I loved the weekly labs.", "The labs made it all click."],
        ["The lecturer explained things clearly.", "A very clear lecturer.", "The lecturer was excellent."],
        ["The recordings were really useful.", "I loved the recordings.", "Good recordings for revision."],
    ],
    "What should be improved?": [
        ["There was too much homework.", "The homework took far too long.", "Please set less homework."],
        ["The room was too small.", "A crowded and noisy room.", "Please find a bigger room."],
        ["The marking was too slow.", "Marking took a month.", "Slow marking made revision hard."],
    ],
}
HABITS = {"Where do you study?": ["In the lab", "At home"], "How do you revise?": ["With friends", "From videos"]}
ROLES = {"Course": "profile", "Term": "profile"} | dict.fromkeys(SCALES, "rating") | dict.fromkeys(SAID, "text")


def random_table(seed, size=None):
    """Courses and terms differ by random amounts, and people are of two kinds."""
    chance = np.random.default_rng(seed)
    size = size or int(chance.integers(60, 220))
    course, term, kind = chance.integers(3, size=size), chance.integers(2, size=size), chance.integers(2, size=size)
    table = {"Course": np.array(["Algebra", "Botany", "Chemistry"])[course], "Term": np.array(["2024", "2025"])[term]}
    for title, levels in SCALES.items():
        level = chance.uniform(1.2, 3.6) + chance.normal(0, 0.5, 3)[course] + chance.normal(0, 0.5) * term
        table[title] = np.array(levels, object)[np.rint(level + chance.normal(0, 0.9, size)).clip(0, 4).astype(int)]
        table[title][: len(levels)] = levels[:size]
        table[title][len(levels) :][chance.random(max(size - len(levels), 0)) < 0.1] = ""
    table["The labs were helpful"][5:][chance.random(max(size - 5, 0)) < 0.15] = "Don't know"
    for title, options in HABITS.items():
        table[title] = np.array(options)[kind ^ (chance.random(size) < 0.03)]
    for title, subjects in SAID.items():
        picks = [[own, *chance.choice(3, chance.integers(2))] for own in np.where(chance.random(size) < 0.8, kind, 2)]
        written = [" ".join(chance.choice(subjects[subject]) for subject in dict.fromkeys(own)) for own in picks]
        table[title] = np.where(chance.random(size) < 0.25, "", written)
    return pd.DataFrame(table)
