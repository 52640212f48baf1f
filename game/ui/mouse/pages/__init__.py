"""The pages under a mouse's card."""
