"""The carving algorithms. Each is a kernel `(grid, stride, width, height, stream, tape)` that leaves a perfect maze."""
