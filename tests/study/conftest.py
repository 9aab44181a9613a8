import pytest

from example_surveys import EXAMPLES
from surveymix import Correction, Masking, WordLists, read_survey
from surveymix.comparison.choices import CompareChoices
from surveymix.study.clusters import clusters_of
from surveymix.study.decisions import ClusterChoices, Labelling
from surveymix.study.study import Study
from surveymix.themes.edits import Codebook, Definition, ThemeEdits


@pytest.fixture(scope="session")
def study():
    """The small example, with a decision of every kind."""
    survey = read_survey(EXAMPLES["classroom"].path)
    choice, text = (next(one.title for one in survey.questions[2:] if one.role == role) for role in ("choice", "text"))
    study = Study(survey).with_roles({"True group": "profile"})
    study = study.decide(
        corrections={choice: Correction(name="Place")},
        words=WordLists(("tidy",), ("slower pace",), (("labs", "board"),)),
        where={"True group": tuple(sorted(set(survey.table["True group"]))[:2])},
        known_column="True group",
        clustering=ClusterChoices(2, 6, 0.7, seed=3),
        labelling=Labelling(None, {2: "Keen"}, {"Keen": "Likes proofs"}, (2,), "lsi"),
        themes=ThemeEdits((Codebook((text,), themes=(Definition("labs", "Labs", examples=("lab",)),)),)),
        compare=CompareChoices(by="True group"),
        masking=Masking(("compiler",)),
    )
    members = clusters_of(study).members
    roster = study.decisions.roster.edit(members, 1, "夜型 <b>").edit([b"\x01"], 0, "Waiting")
    return study.decide(roster=roster)
