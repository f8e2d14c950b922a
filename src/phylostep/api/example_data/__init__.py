"""The files and small tables behind `ps.examples`."""
