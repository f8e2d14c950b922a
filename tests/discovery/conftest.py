# A folder to drop into a copy of the package, and not one to import from here.
collect_ignore = ["base_content"]
