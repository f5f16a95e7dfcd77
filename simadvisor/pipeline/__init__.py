"""The one pass from a job to its result, and its cache. Start reading at `advise`."""
