"""What the lab draws for handing out. Each module here imports matplotlib, which is slow."""
