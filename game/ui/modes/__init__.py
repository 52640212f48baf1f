"""Setting up maze mode and hordes."""
