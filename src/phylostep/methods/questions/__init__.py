"""The questions that a course asks about distances and trees."""
