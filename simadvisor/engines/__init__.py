"""The physics engines. Each has a folder, and gives the rest what `base.py` asks for."""
