import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, transform } from "esbuild";

const outdir = process.argv[2] ?? "../src/phylostep/static";

const stylesAsText = {
  name: "styles as minified text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

const { metafile } = await build({
  entryPoints: ["src/loader.ts", "src/view.ts", "src/form.ts"],
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  banner: {
    js: "/*! phylostep, MIT licence. Where bundled, plotly.js is © Plotly Technologies Inc., MIT licence. */",
  },
  legalComments: "eof",
  // Plotly's dependencies look for an AMD loader, and crash pages that have require.js.
  define: { define: "undefined", global: "globalThis" },
  plugins: [stylesAsText],
});

const packageOf = (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
const licences = [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))].map((folder) => {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8").trim() : license}\n`;
});
writeFileSync(`${outdir}/LICENSES.txt`, licences.sort().join(`\n${"-".repeat(72)}\n`));
