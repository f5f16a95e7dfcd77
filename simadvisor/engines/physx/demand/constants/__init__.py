"""The demand model's own numbers, in one file per kind. The engine's facts are in `simadvisor.engines.physx`.

Each is used through its file, as in `fitted.CONTACTS_BOXES`, so that its kind shows wherever it acts.
"""
