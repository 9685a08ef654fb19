// Starts Pyodide from packs. treeplane/site/pack.py gives their format.

import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error: Pyodide ships no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Packs } from "./messages";

type FileSystem = PyodideAPI["FS"];

// Pyodide insists on fetching these two. The packs hold what it really needs.
const NOWHERE = "data:,";
const EMPTY_ZIP = `data:;base64,UEsFBg${"A".repeat(24)}==`;

export async function boot(packs: Packs, cache: RequestCache, onProgress: (fraction: number) => void) {
  const first = [packs.interpreter, packs.start, packs.treeplane];
  const total = first.reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const [interpreter, ...libraries] = first.map(({ url }) =>
    open(url, cache, (bytes) => {
      loaded += bytes;
      onProgress(loaded / total);
    }),
  );
  const compiled = WebAssembly.compileStreaming(interpreter);
  const contents = Promise.all(libraries.map(async (each) => (await each).arrayBuffer()));

  // Left to itself, Pyodide would wait for ever on a failed download.
  const module = await Promise.race([compiled, contents.then(() => compiled)]);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const starting = loadPyodide({
    indexURL: NOWHERE,
    stdLibURL: EMPTY_ZIP,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
    env: { PYTHONPATH: "/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (files) => {
      for (const content of await contents) unpack(files, new Uint8Array(content));
    },
  });
  const [pyodide] = await Promise.all([starting, contents]);
  pyodide.pyimport("late_imports").install(
    (name: string) => fetchNow(packs[name].url),
    (content: Uint8Array) => unpack(pyodide.FS, content),
  );
  return pyodide;
}

async function open(url: string, cache: RequestCache, count: (bytes: number) => void) {
  const response = await fetch(url, { cache });
  if (!response.ok || !response.body) throw new Error(`${response.status} for ${url}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

/** An import statement cannot wait for a promise, so this blocks the worker instead. */
function fetchNow(url: string) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.status} for ${url}`);
  return request.response;
}

function unpack(files: FileSystem, pack: Uint8Array) {
  let at = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes: Record<string, number> = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  for (const [path, size] of Object.entries(sizes)) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.subarray(at, at + size));
    at += size;
  }
}
