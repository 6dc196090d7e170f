"""What the expressions on a page work with: numbers, datasets, and the functions that show them."""
