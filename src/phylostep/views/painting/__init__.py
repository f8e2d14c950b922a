"""Drawing without a browser: shapes and text in SVG, and the one painter of trees."""
