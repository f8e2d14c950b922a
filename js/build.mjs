import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../src/phylostep/static";

const { metafile } = await build({
  entryPoints: ["src/loader.ts", "src/view.ts", "src/form.ts"],
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  banner: {
    js: "/*! phylostep, MIT licence. It includes plotly.js, © Plotly Technologies Inc., MIT licence. */",
  },
  legalComments: "eof",
  // Plotly's dependencies look for an AMD loader, and crash pages that have require.js.
  define: { define: "undefined", global: "globalThis" },
  loader: { ".css": "text" },
});

const packageOf = (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
const licences = [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))].map((folder) => {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8").trim() : license}\n`;
});
writeFileSync(`${outdir}/LICENSES.txt`, licences.sort().join(`\n${"-".repeat(72)}\n`));
