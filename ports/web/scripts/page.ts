import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** A path given from `ports/web`. */
export function inPort(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

async function bundle(entry: string, external: string[], define: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [inPort(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    loader: { ".wasm": "binary" },
    define,
    external,
    write: false,
  });
  return outputFiles[0].text;
}

/** The page in `src/<name>`, holding its style, the licence of three.js, and all its imports but the `external` ones. */
export async function buildPage(name: string, external: string[] = []): Promise<string> {
  const worker = `src/${name}/worker.ts`;
  const workerSource = existsSync(inPort(worker)) ? await bundle(worker, external) : "";
  const [html, licence, style, script] = await Promise.all([
    readFile(inPort(`src/${name}/${name}.html`), "utf8"),
    readFile(inPort("node_modules/three/LICENSE"), "utf8"),
    bundle(`src/${name}/${name}.css`, external),
    bundle(`src/${name}/main.ts`, external, { WORKER_SOURCE: JSON.stringify(workerSource) }),
  ]);
  const notice = `/* Built from ports/web/src/${name}. It includes three.js, under this licence:\n\n${licence}*/`;
  return html
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script type="module">${notice}\n${script}</script>`);
}
