"""Small things that every stage uses: files, the cache, child processes, GPUs, the terminal, units and notes."""
