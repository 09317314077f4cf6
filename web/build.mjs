// Bundles the client: `node build.mjs FOLDER` writes index.html and all that it needs there.
// With `--watch` it does so again whenever a source file changes.
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";

const web = dirname(fileURLToPath(import.meta.url));
const { values, positionals } = parseArgs({
  options: { watch: { type: "boolean" } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error("usage: node build.mjs FOLDER [--watch]");
  process.exit(2);
}
const out = resolve(positionals[0]);

/** The licence of each package that has a file in the bundle. */
async function licences(metafile) {
  const folderOf = (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
  const folders = new Set(Object.keys(metafile.inputs).flatMap(folderOf));
  const texts = [...folders].sort().map(async (folder) => {
    const files = await readdir(join(web, folder));
    const file = files.find((name) => /^licen[cs]e/i.test(name));
    const text = file ? await readFile(join(web, folder, file), "utf8") : "See its package.json.";
    return `==== ${folder.split("node_modules/").at(-1)}\n\n${text.trim()}\n`;
  });
  return (await Promise.all(texts)).join("\n");
}

// The names of shared chunks change with their contents, so old ones would pile up.
await rm(join(out, "assets"), { recursive: true, force: true });
await mkdir(out, { recursive: true });
await cp(join(web, "public"), out, { recursive: true });

const context = await esbuild.context({
  absWorkingDir: web,
  entryPoints: ["src/main.tsx"],
  outdir: join(out, "assets"),
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["es2022", "safari16"],
  minify: !values.watch,
  sourcemap: values.watch ? "inline" : false,
  loader: { ".woff2": "file" },
  metafile: true,
  logLevel: "warning",
});
// esbuild has already printed the errors of a build that fails.
const built = await context.rebuild().catch(() => process.exit(1));
await writeFile(join(out, "licences.txt"), await licences(built.metafile));
await (values.watch ? context.watch() : context.dispose());
