"""The things that methods take and give: matrices, alignments and trees."""
