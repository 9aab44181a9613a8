import pytest

import surveymix
from example_surveys import EXAMPLES
from example_surveys.generate import generate
from surveymix.evaluation.scores import clustering_error


@pytest.mark.parametrize("key", EXAMPLES)
def test_each_file_is_what_its_recipe_gives(key):
    example = EXAMPLES[key]
    survey = surveymix.read_survey(example.path, example.roles)
    assert survey.table.to_dict("list") == generate(key).to_dict("list")
    assert not example.known_column or survey.table[example.known_column].nunique() == example.n_groups
    assert "synthetic" in str(example.title)


@pytest.mark.parametrize("key", ["course_en", "course_ja"])
def test_choices_and_text_together_find_the_classes_best(key):
    example = EXAMPLES[key]
    survey = surveymix.read_survey(example.path, example.roles)
    truth = survey.table[example.known_column]
    assert sorted(truth.value_counts()) == [35, 135]
    text, *both, choices = (
        clustering_error(truth.to_numpy(str), surveymix.cluster(survey, 2, choice_weight=weight).labels)
        for weight in (0, 0.5, 0.75, 1)
    )
    assert min(both) < min(text, choices)
