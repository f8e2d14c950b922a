import { build } from "esbuild";

await build({
  entryPoints: ["src/loader.ts", "src/view.ts"],
  outdir: process.argv[2] ?? "../src/phylostep/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "eof",
  // Plotly's dependencies look for an AMD loader, and crash pages that have require.js.
  define: { define: "undefined", global: "globalThis" },
  loader: { ".css": "text" },
});
