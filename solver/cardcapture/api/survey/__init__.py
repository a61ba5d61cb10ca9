"""Totals over many seeds."""

from cardcapture.api.survey.comparison import Comparison, compare
from cardcapture.api.survey.run import survey
from cardcapture.api.survey.totals import LengthCount, Survey, SurveyRow
