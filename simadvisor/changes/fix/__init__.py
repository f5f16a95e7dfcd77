"""`simadvisor fix`: writes cheaper assets into a new folder, and never touches the originals. Start at `make.py`."""
