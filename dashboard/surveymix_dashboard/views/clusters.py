"""Clusters: who is in my class?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import results, session
from surveymix_dashboard.display import literal, tabs
from surveymix_dashboard.parts import cards, details, pictures, reader, sliders, verdict

work = session.workspace()
heading, search = st.columns([3, 2], vertical_alignment="center")
heading.title(_("Who answered?"), anchor=False)
with search:
    reader.search_box()

result = sliders.clustered(work)
found, unplaced = result.clustering.n_clusters, int((result.labels < 0).sum())
facts = [work.title, _("{count:,} responses", count=len(result.survey))]
if unplaced:
    facts.append(_("{count:,} with nothing usable", count=unplaced))
if found < (work.n_clusters or 0):
    facts.append(_("Only {count} of the clusters asked for have members", count=found))
st.caption(literal(" · ".join([*facts, *map(str, result.survey.notes)])))
verdict.show(result.assessed)

left, right = st.columns([5, 4], gap="medium")
with left, session.working(_("Describing the clusters")):
    pictures.clusters(result)
sections = {_("Cluster by cluster"): cards.show, _("Side by side"): details.heat_map, _("Profiles"): details.profiles}
if work.method == "coates":
    sections[_("Options kept and dropped")] = details.attributes
tabs("clusters", sections, work, result)
reader.show(result)

# The slower parts come last, so that the clusters never wait for them.
with right:
    pictures.one_run(result)
if not result.assessed:
    results.assessed(result)
    st.rerun()
