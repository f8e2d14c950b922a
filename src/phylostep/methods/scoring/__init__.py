"""What Fitch's and Sankoff's methods share: scoring a given tree."""
