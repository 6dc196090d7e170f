"""Jinja, Markdown and math in, HTML out."""
