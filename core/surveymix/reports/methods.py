"""How a result came about, as a paragraph that can go into a paper."""

from dataclasses import dataclass
from hashlib import sha256

from surveymix.features.records import WordLists
from surveymix.language import Message, _
from surveymix.models.records import Method, Settings
from surveymix.summaries.findings import Findings
from surveymix.summaries.masking import Masker
from surveymix.summaries.phrases import listed, quoted, sentences

HIRASAWA = (
    "Hirasawa, S. and Chu, W. W. (2004). Classification methods for documents with both fixed and free formats by PLSI"
    " model. International Conference on Management Sciences and Decision Making, Tamkang University."
)
HOFMANN = "Hofmann, T. (1999). Probabilistic latent semantic indexing. Proceedings of SIGIR '99, 50–57."
AGGARWAL = (
    "Aggarwal, C. C., Zhao, Y. and Yu, P. S. (2014). On the use of side information for mining text data."
    " IEEE Transactions on Knowledge and Data Engineering, 26(6)."
)
DUNNING = (
    "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence."
    " Computational Linguistics, 19(1), 61–74."
)
PROCEDURES: dict[Method, tuple[Message, tuple[str, ...]]] = {
    "consensus": (
        Message(
            "Respondents were clustered by a consensus of repeated runs of probabilistic latent semantic indexing"
            " (PLSI; Hofmann, 1999), fitted by tempered EM to choices and words together, after Hirasawa and Chu"
            " (2004), with each option and word weighted by its association with the other answers. The runs were"
            " combined in a graph of similar respondents, which spectral clustering then divided."
        ),
        (HIRASAWA, HOFMANN),
    ),
    "plsi": (
        Message(
            "Respondents were clustered by the method of Hirasawa and Chu (2004): probabilistic latent semantic"
            " indexing (PLSI; Hofmann, 1999) was fitted by tempered EM to choices and words together, and its states"
            " were merged by group average."
        ),
        (HIRASAWA, HOFMANN),
    ),
    "coates": (
        Message(
            "Respondents were clustered by COATES (Aggarwal, Zhao and Yu, 2014), with the words as content and the"
            " choices as side information."
        ),
        (AGGARWAL,),
    ),
    "kmeans": (Message("Respondents were clustered by cosine k-means on the tf-idf of choices and words."), ()),
}


@dataclass(frozen=True)
class File:
    name: str
    sha256: str


@dataclass(frozen=True)
class Methods:
    paragraph: str
    references: tuple[str, ...]
    n_clusters: int
    settings: Settings
    word_lists: WordLists  # masked
    files: tuple[File, ...]
    versions: dict[str, str]


def describe_methods(result: Findings) -> Methods:
    mask, lists = Masker(result.survey, result.presentation.masked), result.features.word_lists
    lists = WordLists(
        tuple(map(mask, lists.drop)),
        tuple(map(mask, lists.phrases)),
        tuple(tuple(map(mask, group)) for group in lists.synonyms),
    )
    files = tuple(File(source.name, sha256(source.content).hexdigest()) for source in result.survey.sources)
    procedure, references = PROCEDURES[result.settings.method]
    paragraph = [
        _data(result),
        *_word_lists(lists),
        str(procedure),
        _settings(result),
        _(
            "The clustering was compared with scrambled copies of the survey and repeated on resamples; the verdict"
            " was {verdict}.",
            verdict=quoted(result.assessment.headline),
        ),
        _(
            "Words that mark a cluster were ranked by the log-likelihood ratio (Dunning, 1993), counting each"
            " respondent once. Only profile questions, which were not in the model, were tested against the clusters."
        ),
        _("Software: {versions}.", versions=listed(f"{name} {number}" for name, number in result.versions.items())),
        *(_("Data file: {name} (SHA-256 {digest}).", name=file.name, digest=file.sha256) for file in files),
    ]
    return Methods(
        sentences(paragraph),
        tuple(sorted([*references, DUNNING])),
        result.clustering.n_clusters,
        result.settings,
        lists,
        files,
        dict(result.versions),
    )


def _data(result: Findings) -> str:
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


def _settings(result: Findings) -> str:
    settings, count = result.settings, result.clustering.n_clusters
    used = [_("number of clusters S = {count}", count=count)]
    if result.suggestion and result.suggestion.n_clusters == count:
        used = [_("number of clusters S = {count} (suggested from the data)", count=count)]
    if settings.method in {"consensus", "plsi"}:
        used.append(_("number of states K = {count}", count=settings.n_states))
    if settings.method != "coates":
        used.append(_("weight of the choices λ = {weight:g}", weight=settings.choice_weight))
    used.append(_("random seed {seed}", seed=settings.seed))
    return _("The settings were: {settings}.", settings=listed(used))
