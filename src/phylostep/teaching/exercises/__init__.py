"""For each family of methods: what is asked, what is shown, and what can go wrong."""
