"""Files and YAML in, datasets out."""
