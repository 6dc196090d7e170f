"""Answer keys, computed from the data."""
