from .api.classification import classify as classify
from .api.clustering import cluster as cluster
from .api.clustering import open_project as open_project
from .api.clustering import repeat_project as repeat_project
from .api.comparing import compare as compare
from .api.comparing import compare_before_after as compare_before_after
from .api.comparing import goes_with as goes_with
from .api.faculty import faculty_report as faculty_report
from .api.masking import masked as masked
from .api.reporting import report as report
from .api.review import review as review
from .api.themes import find_themes as find_themes
from .api.words import frequent_words as frequent_words
from .api.words import search as search
from .errors import SurveyError as SurveyError
from .features.records import WordLists as WordLists
from .models.plsi import PLSI as PLSI
from .narrative.clusters.presentation import Presentation as Presentation
from .privacy.choices import Masking as Masking
from .reading.columns.corrections import Correction as Correction
from .reading.read import read_survey as read_survey
from .reading.survey import Source as Source

__version__: str
