"""The plan as a unified diff of the task's own files. No file is written.

`plan.py` is the place to start. Each edit is made in memory and kept only if the task, read again, has the new value.
`bounds.py` keeps the values safe for the other commands and tasks that read the same files.
"""
