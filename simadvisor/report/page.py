"""The report as one HTML file."""

from __future__ import annotations

from html import escape

from simadvisor.report.data import Data
from simadvisor.report.text import to_text


def to_html(data: Data) -> str:
    body = escape(to_text(data, verbose=True))
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>simadvisor</title>\n<pre>{body}</pre>\n'
