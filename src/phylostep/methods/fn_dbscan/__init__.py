"""FN-DBSCAN: density clustering with fuzzy neighbourhoods (Nasibov and Ulutagay 2009)."""
