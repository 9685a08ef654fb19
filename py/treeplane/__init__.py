"""Decision trees on NumPy, and the course that teaches them."""
