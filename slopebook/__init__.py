"""Slopebook builds a statistics lesson in which nothing on a page can disagree with the data."""
