"""What `.ci/bundle` builds the download with. None of it is in the wheel."""
