// Runs icmkit's Python for engine.js. tools/static_site/engine.py writes the parts that it loads.

const PACKAGES = "/packages";
const PROGRESS_MS = 100;
const fetchFile = fetch;
const bytes = { got: 0, wanted: 0 };
let started, answer, seesPermits;

onmessage = async ({ data }) => {
  try {
    if (!data.load) return work(data);
    await (data.load === "first" ? (started = start(data)) : addRest(data));
    postMessage({ ready: data.load });
  } catch (error) {
    console.warn(error);
    postMessage(data.load ? { failed: data.load } : { broken: true });
  }
};

async function download({ parts, root }, part) {
  const [path, size] = parts[part];
  let got = 0;
  const count = (chunk, stream) => {
    got += chunk.length;
    bytes.got += chunk.length;
    postMessage({ share: bytes.got / bytes.wanted });
    stream.enqueue(chunk);
  };
  bytes.wanted += size;
  try {
    const response = await fetchFile(root + path);
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Uint8Array(await new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  } catch (error) {
    bytes.got -= got;
    bytes.wanted -= size;
    throw error;
  }
}

async function start(site) {
  const [wasm, stdlib, ...packs] = ["wasm", "stdlib", "packages", "icmkit"].map((part) => download(site, part));
  // Pyodide would wait for ever on a download of its own that failed, so it is handed ours.
  self.fetch = async (url) => new Response(await (String(url).endsWith(".wasm") ? wasm : stdlib), { headers: { "Content-Type": "application/wasm" } });
  const [pyodide] = await Promise.all([startPython(site), wasm, stdlib, ...packs]);
  for (const pack of packs) unpack(pyodide, await pack);
  const browser = pyodide.pyimport("icmkit.pages.browser");
  browser.prepare();
  answer = browser.answer;
  seesPermits = exists(URL.createObjectURL(new Blob()));
  return pyodide;
}

async function startPython(site) {
  const scripts = ["loader", "runtime"].map((part) => import(site.root + site.parts[part][0]));
  const [lock, loader, runtime] = await Promise.all([download(site, "lock"), ...scripts]);
  return loader.loadPyodide({
    indexURL: site.root,
    createPyodideModule: runtime.default,
    lockFileContents: new TextDecoder().decode(lock),
    env: { PYTHONPATH: PACKAGES },
  });
}

async function addRest(site) {
  const [pyodide, pack] = await Promise.all([started, download(site, "rest")]);
  unpack(pyodide, pack);
}

function unpack({ FS, pyimport }, pack) {
  let at = pack.indexOf("\n".charCodeAt()) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, pack.subarray(at, (at += size)), { canOwn: true });
  }
  pyimport("importlib").invalidate_caches();
}

function work({ path, body, permit }) {
  let told = performance.now();
  const goOn = (done, total) => {
    if (performance.now() - told < PROGRESS_MS) return true;
    told = performance.now();
    postMessage({ progress: [done, total] });
    return !seesPermits || exists(permit);
  };
  const answered = answer(path, body, goOn);
  const [status, type, content] = answered.toJs();
  answered.destroy();
  postMessage({ reply: { status, type, content } });
}

function exists(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
