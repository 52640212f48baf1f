"""The generation of floors."""
