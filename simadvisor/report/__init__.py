"""Text, JSON and HTML of one result. The text and the HTML are made from the JSON alone."""

from simadvisor.report.data import to_json
from simadvisor.report.page import to_html
from simadvisor.report.text import to_text

__all__ = ["to_html", "to_json", "to_text"]
