"""One step as an SVG slide, drawn from the same frame that the browser is sent."""
