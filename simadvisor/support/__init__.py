"""Small things that every stage uses: files, folders, the terminal, units and notes."""
