"""The numbers of the demand and memory models, in one file per kind. The engine's own facts are in `costs.py`.

Each is used through its file, as in `fitted.CONTACTS_BOXES`, so that its kind shows wherever it acts.
"""
