"""The methods: their formulas, their engines and their lessons."""
