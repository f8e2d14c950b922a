"""Numbers that know how they were computed."""
