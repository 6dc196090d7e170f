"""The slips that survive in lecture notes, which `slopebook check` finds."""
