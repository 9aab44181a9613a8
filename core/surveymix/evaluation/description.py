"""How a clustering came about and how it was checked, in sentences that can go into a paper."""

from dataclasses import asdict, dataclass

from surveymix.evaluation import verdict
from surveymix.evaluation.records import ABOVE_CHANCE, STABLE, Assessment, Suggestion
from surveymix.evaluation.suggestion import STANDS_OUT
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models import consensus, paper, weighting
from surveymix.models.arrangement import arrange
from surveymix.models.records import Blocks, Clustering, Method, Settings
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
REFERENCES: dict[Method, tuple[str, ...]] = {
    "consensus": (HIRASAWA, HOFMANN),
    "plsi": (HIRASAWA, HOFMANN),
    "coates": (AGGARWAL, KALYANASUNDARAM),
    "kmeans": (),
}


@dataclass(frozen=True)
class Description:
    paragraph: str
    brief: str  # for a report that says only that the clusters are no news
    references: tuple[str, ...]
    constants: dict[str, object]  # the user's settings, then the method's own


def describe_clustering(
    features: Features,
    settings: Settings,
    clustering: Clustering,
    suggestion: Suggestion | None,
    assessment: Assessment,
) -> Description:
    """Describe the method that ran, in the current language. It holds no text from the survey."""
    used = settings.effective
    if assessment.gap is None and clustering.n_clusters > 1:
        return _of_first_release(settings, clustering, assessment)
    blocks = arrange(features, used.choice_weight).blocks
    said = [
        *_inputs(used, blocks, clustering),
        *_procedure(used, blocks),
        *_settings(used, clustering, suggestion),
        *_checks(assessment, blocks),
    ]
    brief = [
        _("Respondents were clustered by the method “{method}”.", method=settings.method),
        *_inputs(used, blocks, clustering),
        *_settings(used, clustering, None),
        _("The verdict was {verdict}.", verdict=quoted(assessment.headline)),
    ]
    constants = {"n_clusters": clustering.n_clusters, **asdict(settings), **_constants(settings.method)}
    return Description(sentences(said), sentences(brief), REFERENCES[settings.method], constants)


def _of_first_release(settings: Settings, clustering: Clustering, assessment: Assessment) -> Description:
    """Describe clusters saved by 0.1.0, whose methods were different. Only its verdicts lack a gap."""
    said = [
        _(
            "The clusters and their verdict, {verdict}, were saved by Surveymix 0.1.0, whose manual describes the"
            " method “{method}” and the checks as they ran.",
            verdict=quoted(assessment.headline),
            method=settings.method,
        ),
        *_settings(settings.effective, clustering, None),
    ]
    constants = {"n_clusters": clustering.n_clusters, **asdict(settings)}
    return Description(sentences(said), sentences(said), REFERENCES[settings.method], constants)


def _constants(method: Method) -> dict[str, object]:
    if method == "consensus":
        return {"runs": consensus.RUNS, "beta": consensus.BETA, "steps": consensus.STEPS}
    return {"beta": paper.BETA, "steps": paper.STEPS} if method == "plsi" else {}


def _inputs(settings: Settings, blocks: Blocks, clustering: Clustering) -> list[str]:
    """Say which answers were used. A survey with one block uses it whatever λ is, and COATES has no λ."""
    if not blocks.words.nnz:
        said = [_("The clusters were formed from the choices alone.")]
    elif not blocks.choices.nnz:
        said = [_("The clusters were formed from the words alone.")]
    elif settings.method == "coates":
        said = [_("The words were the content, and the choices the side information.")]
    else:
        weight = blocks.choice_weight
        said = [_("Choices and words were used together, the choices with weight λ = {weight:g}.", weight=weight)]
    if late := int((clustering.labels >= 0).sum()) - blocks.size:
        said.append(_("Responses with none of these ({count:,}) were placed afterwards by naive Bayes.", count=late))
    return said


def _procedure(settings: Settings, blocks: Blocks) -> list[str]:
    match settings.method:
        case "consensus":
            return _consensus(settings, blocks)
        case "plsi":
            said = _(
                "Respondents were clustered by the method of Hirasawa and Chu (2004): probabilistic latent semantic"
                " indexing (PLSI; Hofmann, 1999) was fitted once to the raw counts by tempered EM (β = {beta:g},"
                " {steps} steps), and its states were merged by group average.",
                beta=paper.BETA,
                steps=paper.STEPS,
            )
        case "coates":
            said = _(
                "Respondents were clustered by a variant of COATES (Aggarwal, Zhao and Yu, 2014), as summarised by"
                " Kalyanasundaram et al., which keeps an option if its Gini index passes chance at the 5% level."
            )
        case "kmeans":
            said = _("Respondents were clustered by cosine k-means on tf-idf weights.")
    return [said]


def _consensus(settings: Settings, blocks: Blocks) -> list[str]:
    said = []
    if blocks.choices.nnz:
        said.append(_("Any ordered answer was shared between three columns: low, middle and high."))
    if blocks.words.nnz:
        said.append(
            _(
                "A word's count c was weighted as (1 + log c) · min(idf, {rarity:g}), and one respondent's words were"
                " scaled to a total of at most {most:g}.",
                rarity=weighting.MOST_RARITY,
                most=weighting.MOST_TEXT,
            )
        )
    said.append(
        _(
            "Probabilistic latent semantic indexing (PLSI; Hofmann, 1999) was fitted {runs} times by {steps} steps of"
            " tempered EM (β = {beta:g}), after Hirasawa and Chu (2004). Two respondents' similarity was the cosine of"
            " their states over all runs plus {direct:g} times the cosine of their weighted answers, and spectral"
            " clustering divided the graph of the most similar.",
            beta=consensus.BETA,
            direct=consensus.DIRECT_WEIGHT,
            runs=consensus.RUNS,
            steps=consensus.STEPS,
        )
    )
    if settings.view == "beyond_overall":
        said.append(_("Similarities were centred within bands of the ordered answers' first principal component."))
    if blocks.size > consensus.SAMPLE:
        count = consensus.SAMPLE
        said.append(
            _("A random {count:,} responses were clustered, and the rest placed by ridge regression.", count=count)
        )
    return said


def _settings(settings: Settings, clustering: Clustering, suggestion: Suggestion | None) -> list[str]:
    used = [_("number of clusters S = {count}", count=clustering.n_clusters)]
    if settings.uses_states:
        used.append(_("number of states K = {count}", count=settings.n_states))
    used.append(_("random seed {seed}", seed=settings.seed))
    said = [_("The settings were: {settings}.", settings=listed(used))]
    if not (suggestion and suggestion.n_clusters == clustering.n_clusters and len(suggestion.separation) > 1):
        return said
    tried = suggestion.separation
    if max(tried.values()) < STANDS_OUT:
        chosen = _(
            "No S up to {most} stood out in the spectrum of a PLSI consensus graph, so 2 was used.", most=max(tried)
        )
    else:
        chosen = _(
            "S was chosen from {least} to {most} by the largest relative gap between the eigenvalues of the"
            " normalised Laplacian of a PLSI consensus graph.",
            least=min(tried),
            most=max(tried),
        )
    return [*said, chosen]


def _checks(assessment: Assessment, blocks: Blocks) -> list[str]:
    if assessment.gap is None:
        return []
    said = [
        _(
            "The clusters scored {evidence:.1f} standard deviations above those of scrambled copies of the survey"
            " (under {chance:g} counts as no groups). The nearest two were {gap:.2f} of their summed spreads apart,"
            " where {needed:.2f} rules out a smooth spread, and the least stable had a mean Jaccard overlap of"
            " {overlap:.2f} on random {kept:.0%} parts, where clear groups need {stable:g}. The verdict was {verdict}.",
            evidence=assessment.evidence,
            chance=ABOVE_CHANCE,
            gap=assessment.gap,
            needed=assessment.gap_needed,
            overlap=min(assessment.stability),
            kept=verdict.KEPT_SHARE,
            stable=STABLE,
            verdict=quoted(assessment.headline),
        )
    ]
    if assessment.close_call:
        said.append(_("It was a close call."))
    if blocks.size > verdict.MOST_RESPONSES:
        said.append(_("These checks used at most {count:,} responses, drawn at random.", count=verdict.MOST_RESPONSES))
    return said
