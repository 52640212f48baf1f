"""The editor's right-hand column."""
