"""What several frameworks' adapters share."""
