"""How a result came about, as a paragraph that can go into a paper."""

from dataclasses import asdict, dataclass
from hashlib import sha256

from surveymix.evaluation import verdict
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.models import consensus, paper
from surveymix.models.arrangement import arrange
from surveymix.models.records import Method
from surveymix.privacy.masking import Masker
from surveymix.study.clusters import Clusters
from surveymix.wording import listed, quoted, sentences

HIRASAWA = (
    "Hirasawa, S. and Chu, W. W. (2004). Classification methods for documents with both fixed and free formats by PLSI"
    " model. International Conference on Management Sciences and Decision Making, Tamkang University."
)
HOFMANN = "Hofmann, T. (1999). Probabilistic latent semantic indexing. Proceedings of SIGIR '99, 50–57."
AGGARWAL = (
    "Aggarwal, C. C., Zhao, Y. and Yu, P. S. (2014). On the use of side information for mining text data."
    " IEEE Transactions on Knowledge and Data Engineering, 26(6)."
)
KALYANASUNDARAM = (
    "Kalyanasundaram, C., Ahire, S., Jain, G. and Jain, S. Text clustering for information retrieval system using"
    " supplementary information."
)
DUNNING = (
    "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence."
    " Computational Linguistics, 19(1), 61–74."
)
REFERENCES: dict[Method, tuple[str, ...]] = {
    "consensus": (HIRASAWA, HOFMANN),
    "plsi": (HIRASAWA, HOFMANN),
    "coates": (AGGARWAL, KALYANASUNDARAM),
    "kmeans": (),
}


@dataclass(frozen=True)
class File:
    name: str
    sha256: str


@dataclass(frozen=True)
class Methods:
    paragraph: str
    references: tuple[str, ...]
    settings: dict[str, object]  # the user's, then the method's own
    word_lists: WordLists  # masked
    files: tuple[File, ...]
    versions: dict[str, str]


def describe_methods(result: Clusters) -> Methods:
    mask, lists = Masker(result.survey, result.presentation.masked), result.features.word_lists
    lists = WordLists(
        tuple(map(mask, lists.drop)),
        tuple(map(mask, lists.phrases)),
        tuple(tuple(map(mask, group)) for group in lists.synonyms),
    )
    files = tuple(
        File(mask.extras(source.name), sha256(source.content).hexdigest()) for source in result.survey.sources
    )
    paragraph = [
        _data(result),
        *_word_lists(lists),
        *_inputs(result),
        _procedure(result),
        *_settings(result),
        _verdict(result),
        _(
            "Words that mark a cluster were ranked by the log-likelihood ratio (Dunning, 1993), counting each"
            " respondent once."
        )
        * bool(result.features.terms),
        _("Only profile questions, which were not in the model, were tested against the clusters.")
        * ("profile" in result.survey.roles.values()),
        _("Software: {versions}.", versions=listed(f"{name} {number}" for name, number in result.versions.items())),
        *(_("Data file: {name} (SHA-256 {digest}).", name=file.name, digest=file.sha256) for file in files),
    ]
    return Methods(
        sentences(paragraph),
        tuple(sorted([*REFERENCES[result.settings.method], *[DUNNING] * bool(result.features.terms)])),
        {"n_clusters": result.clustering.n_clusters, **asdict(result.settings), **_constants(result)},
        lists,
        files,
        dict(result.versions),
    )


def _data(result: Clusters) -> str:
    features = result.features
    return _(
        "Of {read:,} responses, {placed:,} had a usable answer and were analysed (fixed-choice questions: {closed:,},"
        " with {options:,} options in all; open questions: {open:,}, with {terms:,} distinct words).",
        read=features.size,
        placed=int((result.labels >= 0).sum()),
        closed=len(features.coded),
        options=len(features.option_names),
        open=len(features.open),
        terms=len(features.terms),
    )


def _word_lists(lists: WordLists) -> list[str]:
    groups = ["=".join(group) for group in lists.synonyms]
    said = [
        lists.drop and _("Words left out: {words}.", words=listed(map(quoted, lists.drop))),
        lists.phrases and _("Phrases kept together: {words}.", words=listed(map(quoted, lists.phrases))),
        groups and _("Words merged as synonyms: {words}.", words=listed(map(quoted, groups))),
    ]
    return [sentence for sentence in said if sentence] or [_("No custom word lists were used.")]


def _inputs(result: Clusters) -> list[str]:
    """What shaped the clusters: a survey with one block uses it whatever λ is, and COATES has no λ."""
    has_weight = result.settings.method != "coates"
    arrangement = arrange(result.features, result.settings.effective.choice_weight)
    blocks = arrangement.blocks
    if not blocks.words.nnz:
        used = _("The clusters were formed from the choices alone.")
    elif not blocks.choices.nnz:
        used = _("The clusters were formed from the words alone.")
    elif has_weight:
        used = _(
            "Choices and words were used together, the choices with weight λ = {weight:g}.", weight=blocks.choice_weight
        )
    else:
        used = _("The words were the content, and the choices the side information.")
    late = int((result.labels >= 0).sum()) - blocks.size
    said = [
        used,
        _("Responses with none of these ({count:,}) were placed afterwards by naive Bayes.", count=late) * (late > 0),
    ]
    if result.settings.method == "consensus" and blocks.size > consensus.SAMPLE:
        said.append(
            _(
                "A random {count:,} responses were clustered, and the rest placed by ridge regression.",
                count=consensus.SAMPLE,
            )
        )
    return said


def _constants(result: Clusters) -> dict[str, object]:
    if result.settings.method == "consensus":
        return {
            "runs": consensus.ROUNDS * len(consensus.STATE_FACTORS),
            "states_of_runs": consensus.states_of_runs(result.settings.n_states),
            "beta": consensus.BETA,
            "steps": consensus.STEPS,
        }
    return {"beta": paper.BETA, "steps": paper.STEPS} if result.settings.method == "plsi" else {}


def _procedure(result: Clusters) -> str:
    match result.settings.method:
        case "consensus":
            return _(
                "Respondents were clustered by a consensus of {runs} runs of probabilistic latent semantic indexing"
                " (PLSI; Hofmann, 1999), after Hirasawa and Chu (2004), divided equally among {states} states and"
                " fitted by tempered EM (β = {beta:g}, {steps} steps). The runs were combined in a graph of similar"
                " respondents, which spectral clustering then divided. Any option or word in use was weighted by its"
                " association with the other answers, and a word's count c as (1 + log c) · min(idf, {rarity:g}).",
                **_constants(result),
                states=listed(map(str, consensus.states_of_runs(result.settings.n_states))),
                rarity=consensus.MOST_RARITY,
            )
        case "plsi":
            return _(
                "Respondents were clustered by the method of Hirasawa and Chu (2004): probabilistic latent semantic"
                " indexing (PLSI; Hofmann, 1999) was fitted once to the raw counts by tempered EM (β = {beta:g},"
                " {steps} steps), and its states were merged by group average.",
                **_constants(result),
            )
        case "coates":
            return _(
                "Respondents were clustered by a variant of COATES (Aggarwal, Zhao and Yu, 2014), as summarised by"
                " Kalyanasundaram et al., which keeps an option if its Gini index passes chance at the 5% level."
            )
    return _("Respondents were clustered by cosine k-means on tf-idf weights.")


def _settings(result: Clusters) -> list[str]:
    settings, count = result.settings, result.clustering.n_clusters
    used = [_("number of clusters S = {count}", count=count)]
    if settings.uses_states:
        used.append(_("number of states K = {count}", count=settings.n_states))
    used.append(_("random seed {seed}", seed=settings.seed))
    said = [_("The settings were: {settings}.", settings=listed(used))]
    if result.suggestion and result.suggestion.n_clusters == count and (tried := result.suggestion.separation):
        said.append(
            _(
                "S was chosen from {least} to {most} by the largest relative gap between the eigenvalues of the"
                " normalised Laplacian of a PLSI consensus graph.",
                least=min(tried),
                most=max(tried),
            )
        )
    return said


def _verdict(result: Clusters) -> str:
    if result.clustering.n_clusters == 1:
        return ""
    assessment = result.assessment()
    checks = _(
        "The clustering was compared with at least {scrambles} scrambled copies of the survey, and scored"
        " {evidence:.1f} standard deviations above them (under {needed:g} counts as no groups). It was repeated on at"
        " least {resamples} random {kept:.0%} parts, where the least stable cluster had a mean Jaccard overlap of"
        " {overlap:.2f}. The verdict was {verdict}.",
        scrambles=verdict.SCRAMBLES,
        evidence=assessment.evidence,
        needed=verdict.ABOVE_CHANCE,
        resamples=verdict.RESAMPLES,
        kept=verdict.KEPT_SHARE,
        overlap=min(assessment.stability),
        verdict=quoted(assessment.headline),
    )
    sample = _("These checks used at most {count:,} responses, drawn at random.", count=verdict.MOST_RESPONSES)
    return sentences([checks, sample * bool((result.labels >= 0).sum() > verdict.MOST_RESPONSES)])
