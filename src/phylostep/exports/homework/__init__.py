"""The files of a problem set: what is kept, handed out, handed in and reported."""
