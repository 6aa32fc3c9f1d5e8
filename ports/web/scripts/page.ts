import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** A path given from `ports/web`. */
export function inPort(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

async function bundle(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [inPort(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    loader: { ".wasm": "binary" },
    define,
    write: false,
  });
  return outputFiles[0].text;
}

/** The page in `src/<name>`, with its style, its scripts and the licence of three.js inside it. */
export async function buildPage(name: string): Promise<string> {
  const worker = `src/${name}/worker.ts`;
  const workerSource = existsSync(inPort(worker)) ? await bundle(worker) : "";
  const [html, licence, style, script] = await Promise.all([
    readFile(inPort(`src/${name}/${name}.html`), "utf8"),
    readFile(inPort("node_modules/three/LICENSE"), "utf8"),
    bundle(`src/${name}/${name}.css`),
    bundle(`src/${name}/main.ts`, { WORKER_SOURCE: JSON.stringify(workerSource) }),
  ]);
  const notice = `/* Built from ports/web/src/${name}. It includes three.js, under this licence:\n\n${licence}*/`;
  return html
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script type="module">${notice}\n${script}</script>`);
}
