import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** A path given from `ports/web`. */
export function inPort(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [inPort(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    loader: { ".wasm": "binary" },
    write: false,
  });
  return outputFiles[0].text;
}

/** The page in `src/<name>`, with its style, its script and the licence of three.js inside it. */
export async function buildPage(name: string): Promise<string> {
  const [html, licence, style, script] = await Promise.all([
    readFile(inPort(`src/${name}/${name}.html`), "utf8"),
    readFile(inPort("node_modules/three/LICENSE"), "utf8"),
    bundle(`src/${name}/${name}.css`),
    bundle(`src/${name}/main.ts`),
  ]);
  const notice = `/* Built from ports/web/src/${name}. It includes three.js, under this licence:\n\n${licence}*/`;
  return html
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script type="module">${notice}\n${script}</script>`);
}
