"""Whether a small class's file gets the scores and ends that the whole survey's file gets."""

from collections import Counter

from surveys import as_a_user_would, labelled_surveys

SAMPLE_SIZES, DRAWS = (15, 40), 10


def scorings(table):
    return {one.title: one.scoring for one in as_a_user_would(table).questions if one.role == "rating"}


def outcome(part, whole) -> str:
    if part is None or part.high is None:
        return "no mean"
    return "same" if part.high == whole.high and part.scores.items() <= whole.scores.items() else "different"


def main() -> None:
    outcomes = {size: Counter[str]() for size in SAMPLE_SIZES}
    for source in labelled_surveys():
        if not source.about["fixed"]:
            continue
        table = source.table[source.about["fixed"]]
        known = {title: scoring for title, scoring in scorings(table).items() if scoring.high is not None}
        for size in SAMPLE_SIZES if known else ():
            for seed in range(DRAWS):
                found = scorings(table.sample(size, random_state=seed))
                outcomes[size].update(outcome(found.get(title), whole) for title, whole in known.items())
    for size, counts in outcomes.items():
        shares = ", ".join(f"{name} {count / counts.total():.1%}" for name, count in counts.most_common())
        print(f"samples of {size}: {shares} of {counts.total():,} ratings")


if __name__ == "__main__":
    main()
