"""The one place that sends, edits and deletes messages, and sorts out how Discord fails."""
