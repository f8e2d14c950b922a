"""FN-DBSCAN: density clustering with fuzzy neighborhoods (Nasibov and Ulutagay 2009)."""
