"""Every sentence and count on a card, recomputed from the raw table of seeded surveys."""

import re

import numpy as np
import pandas as pd
import pytest

from surveymix.language import speaking
from surveymix.study.themes import themes_in

QUALITY = ["Very poor", "Poor", "Fair", "Good", "Excellent"]
SCALES = {
    **dict.fromkeys(["Lectures", "Labs", "Feedback", "Slides"], QUALITY),
    "Workload": ["Far too little", "Too little", "About right", "Too much", "Far too much"],
    "Difficulty": ["1", "2", "3", "4", "5"],
}
OPTIONS = {"Grading": ["Exam", "Essay", "Project"], "Faculty": ["Science", "Letters", "Law"]}
TOOLS = ["Python", "Excel", "Matlab"]
REMARKS = {
    "deadline": "The deadline was too tight.",
    "tutor": "The tutor was wonderful.",
    "microphone": "The microphone kept failing.",
    "textbook": "I loved the textbook.",
}
ROLES = dict.fromkeys(SCALES, "rating") | {
    "Grading": "choice",
    "Faculty": "profile",
    "Tools": "multi",
    "Hours": "number",
    "Comments": "text",
}
COUNT = r"(\d+) of (its|the other|the) (\d+)(?: who answered)?(?: \((\d+)%\))?"


def random_survey(seed):
    rng = np.random.default_rng(seed)
    n_clusters, size = 2 + seed % 4, int(rng.choice([14, 40, 150]))
    labels = rng.permutation(np.arange(size) % n_clusters)

    def column(values):
        tastes = rng.dirichlet(np.full(len(values), 0.6), n_clusters)
        blanks = rng.choice([0, 0.1, 0.7], n_clusters, p=[0.5, 0.4, 0.1])
        return ["" if rng.random() < blanks[label] else rng.choice(values, p=tastes[label]) for label in labels]

    table = pd.DataFrame({header: column(values) for header, values in (SCALES | OPTIONS).items()})
    table.loc[rng.random(size) < 0.1, "Labs"] = "Don't know"
    table["Tools"] = ["; ".join(sorted(set(pair) - {""})) for pair in zip(column(TOOLS), column(TOOLS), strict=True)]
    table.loc[:4, "Workload"] = SCALES["Workload"]
    table["Hours"] = [str(rng.poisson(5 + 6 * label)) for label in labels]
    table["Comments"] = column([*REMARKS.values(), "n/a"])
    return table, labels


def recount(sentence, table, themes):
    """Who is counted, and who is in the base, by the sentence's own words."""
    wrote, everyone = ~table["Comments"].isin(["", "n/a"]), pd.Series(True, table.index)
    cited = re.findall("“(.*?)”", sentence)
    if "made no comment" in sentence:
        return ~wrote, everyone
    if " blank, " in sentence:
        return table[cited[0]] == "", everyone
    if "used the word" in sentence:
        return table["Comments"].str.contains(cited[0], case=False), wrote
    sentence = sentence.replace(" are in “", " gave “")
    if " gave " not in sentence:
        return themes.mentions[cited[0]], wrote
    question, answer = cited[0], re.search(" gave (.*), against", sentence)[1]
    answers = table[question]
    base = ~answers.isin(["", "Don't know"])
    if question == "Tools":
        return answers.str.contains(cited[1]), base
    if question in OPTIONS:
        return answers == cited[1], base
    if cited[1:]:
        ends = [SCALES[question].index(level) for level in cited[1:]]
        scores = answers.map({level: at for at, level in enumerate(SCALES[question])})
    else:
        ends, scores = [int(number) for number in re.findall(r"\d+", answer)], pd.to_numeric(answers.where(base))
    if answer.endswith(("or more", "or less")):
        return scores >= ends[0] if answer.endswith("more") else scores <= ends[0], base
    return scores.isin(ends) if " or " in answer else scores.between(ends[0], ends[-1]), base


def check_sentence(sentence, table, members, themes):
    if match := re.fullmatch(
        r"Its mean is (better|worse) than the rest's on (?:(\d+) of|all) (\d+) ratings\.", sentence
    ):
        scores = table[["Lectures", "Labs", "Feedback", "Slides"]].map({one: at for at, one in enumerate(QUALITY)}.get)
        gaps = (scores[members].mean() - scores[~members].mean()).dropna().astype(float).round(9)
        leaning = (gaps > 0 if match[1] == "better" else gaps < 0).sum()
        assert (int(match[2] or match[3]), int(match[3])) == (leaning, len(gaps))
        return
    if match := re.fullmatch(r"By “Faculty”, most are in “(\w+)”\.", sentence):
        assert (table["Faculty"][members] == match[1]).mean() > 0.5
        return
    counted, base = recount(sentence, table, themes)
    shares = []
    for (count, whose, out_of, percent), side in zip(re.findall(COUNT, sentence), (members, ~members), strict=True):
        assert (int(count), int(out_of)) == ((counted & base)[side].sum(), base[side].sum()), sentence
        assert whose != "its" or int(out_of) == members.sum()
        shares.append(int(count) / int(out_of))
        assert not percent or (int(out_of) >= 20 and abs(int(percent) - 100 * shares[-1]) <= 0.51)
    assert shares[0] > shares[1], sentence


@pytest.mark.parametrize("seed", range(24))
def test_every_sentence_and_count_is_true_of_the_file(clustered, seed):
    table, labels = random_survey(seed)
    found = clustered(table, labels, ROLES)
    (themes,), cards = themes_in(found.study, whole=True), found.cards()
    wrote = ~table["Comments"].isin(["", "n/a"])
    assert any(card.answers for card in cards)
    for card in cards:
        members = labels == card.cluster
        assert (card.size, card.total) == (members.sum(), len(table))
        if card.summary != "No single answer or word sets them apart.":
            for sentence in re.split(r"(?<=\.) (?=On |By |Its |About |\d)", card.summary):
                check_sentence(sentence, table, members, themes)
        for trait in (*card.answers, *card.themes, *card.profile):
            check_sentence(trait.sentence, table, members, themes)
            drawn = [(str(side.count), str(side.base)) for side in (trait.members, trait.others)]
            assert [match[::2] for match in re.findall(COUNT, trait.sentence)] == drawn
            if trait.question == "Hours" and trait.note:
                hours = table["Hours"].astype(int)
                means = [float(number) for number in re.findall(r"[\d.]+", trait.note)]
                assert means == pytest.approx([hours[members].mean(), hours[~members].mean()], abs=0.051)
        for keyword in (one for one in card.words if one.word in REMARKS):
            used = table["Comments"].str.contains(keyword.word)
            assert (keyword.members.count, keyword.members.base) == (used[members].sum(), wrote[members].sum())
            assert (keyword.others.count, keyword.others.base) == (used[~members].sum(), wrote[~members].sum())
            assert keyword.members.share > 1.5 * keyword.others.share
        assert all(members[quote.row] and quote.text == table.at[quote.row, "Comments"] for quote in card.candidates)


@pytest.mark.parametrize("seed", range(24, 32))
def test_names_differ_are_whole_and_claim_only_what_most_members_said(clustered, seed):
    table, labels = random_survey(seed)
    found = clustered(table, labels, ROLES)
    for language in ("ja", "en"):
        with speaking(language):
            names = found.names()
        assert len(set(names)) == len(names)
        assert not any("…" in name for name in names)
    for cluster, name in enumerate(names):
        for question, levels in re.findall(r"(Lectures|Labs|Feedback|Slides): (?!often)([^;]+)", name):
            ends = [QUALITY.index(level) for level in re.split(" or | to ", levels)]
            assert table.loc[labels == cluster, question].isin(QUALITY[ends[0] : ends[-1] + 1]).mean() > 0.5, name
