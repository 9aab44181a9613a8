"""One card a cluster, and its line on the first page."""

from collections.abc import Sequence

from surveymix.comparison.findings import stable_key
from surveymix.facts.records import Cluster, Quote
from surveymix.language import _
from surveymix.narrative.clusters.features import both_sides, leaning_sentence, mostly_sentence, name_of, trait_of
from surveymix.narrative.clusters.records import Card
from surveymix.narrative.findings import Finding
from surveymix.reading.survey import Survey
from surveymix.wording import quoted, sentences

QUOTES_SHOWN = 3


def suggested_names(clusters: Sequence[Cluster], numbers: Sequence[int], survey: Survey) -> list[str]:
    """Return a name for each cluster. One that has nothing of its own to be named for goes by its number."""
    names: list[str] = []
    for cluster, number in zip(clusters, numbers, strict=True):
        name = name_of(cluster, {one.title: one for one in survey.questions}) if len(clusters) > 1 else _("Everyone")
        names.append(name if name and name not in names else _("Cluster {number}", number=number))
    return names


def card_of(cluster: Cluster, number: int, suggested_name: str, name: str, chosen: Sequence[Quote]) -> Card:
    """Return the card in the current language, under the user's `name` and with her `chosen` quotes first."""
    return Card(
        cluster=cluster.index,
        number=number,
        name=name.strip() or suggested_name,
        suggested_name=suggested_name,
        size=cluster.size.count,
        total=cluster.size.base,
        unsure=cluster.unsure,
        summary=_summary(cluster),
        answers=tuple(map(trait_of, cluster.answers)),
        themes=tuple(map(trait_of, cluster.themes)),
        profile=tuple(map(trait_of, cluster.profile)),
        words=cluster.words,
        quotes=tuple(dict.fromkeys([*chosen, *cluster.quotes]))[:QUOTES_SHOWN],
        candidates=cluster.quotes,
    )


def cluster_finding(cluster: Cluster, card: Card) -> Finding:
    """Return a cluster's name and size, and the group that most of it is in."""
    size = cluster.size
    text = _("{count:,} of {base:,} respondents.", count=size.count, base=size.base)
    key, numbers = stable_key("cluster", str(card.number)), {"count": size.count, "base": size.base}
    text = sentences([text, mostly_sentence(cluster)])
    return Finding(key, "clusters", card.name, text, size.figure, numbers, (str(card.number),), fact=cluster)


def _summary(cluster: Cluster) -> str:
    """Return a few sentences with their counts, which open with the grounds of the name."""
    if cluster.is_withheld:
        return _("It is not described, since fewer than five people could be told from that.")
    if cluster.size.count == cluster.size.base:
        return _("Everyone is in this one cluster.")
    told = [*dict.fromkeys([*cluster.grounds, *cluster.answers[:1], *cluster.themes[:1]])][:2]
    said = [leaning_sentence(cluster), *(trait_of(one).sentence for one in told)]
    for word in () if cluster.grounds or cluster.leaning else cluster.words[:1]:
        counts = both_sides(word.members, word.others, cluster.size.count)
        said.insert(0, _("{own} used the word {word}, against {others}.", word=quoted(word.word), **counts))
    said.append(trait_of(cluster.profile[0]).sentence if cluster.profile else mostly_sentence(cluster))
    return sentences(said) or _("No single answer or word sets them apart.")
