"""Any grouping of respondents against any question."""
