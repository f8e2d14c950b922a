# Folders to drop into a copy of the package, and not to import from here.
collect_ignore = ["base_content", "ladder"]
