"""Totals over many seeds."""

from cardcapture.api.survey.result import LengthCount, Survey
from cardcapture.api.survey.run import survey

__all__ = ["LengthCount", "Survey", "survey"]
