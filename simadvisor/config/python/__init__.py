"""Works out the values in a project's Python from its syntax trees. Nothing of the project is imported or run.

`SourceReader` steps through statements over values of its own. It knows a fixed list of harmless library functions.
What comes from any other is an `Unknown`, which says where it arose. Of an unknown condition, both ways are followed.
"""

from simadvisor.config.python.limits import TooLongError
from simadvisor.config.python.objects import Call
from simadvisor.config.python.project import Project
from simadvisor.config.python.reader import SourceReader
from simadvisor.config.python.values import Class, Instance, Namespace, Native, RaisedError, SourceSpan, Unknown

__all__ = [
    "Call",
    "Class",
    "Instance",
    "Namespace",
    "Native",
    "Project",
    "RaisedError",
    "SourceReader",
    "SourceSpan",
    "TooLongError",
    "Unknown",
]
