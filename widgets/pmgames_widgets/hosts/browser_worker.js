// A worker of the browser host. It starts Python, then either hosts screens or does their jobs.

const GLUE = `
from pmgames_widgets.hosts.browser_imports import LatePacks
LatePacks(late.to_py(), lambda name: fetch(name).to_bytes(), unpack)
from pmgames_widgets.hosts.browser import Host, work
from pmgames_widgets.dashboards.in_browser import screen_at
host = Host(post, screen_at)

def call(name, *arguments):
    arguments = [each.to_bytes() if hasattr(each, "to_bytes") and not isinstance(each, int) else each for each in arguments]
    work(post, *arguments) if name == "work" else getattr(host, name)(*arguments)

call
`;

const blobs = {}; // the packs that the page has fetched so far
let started, alarm;
let page = 0; // counts the pages opened, so that a late word from one is not taken for the next one's

const inflated = (name, type = "") =>
  new Response(blobs[name].stream().pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
const script = async (name) => import(URL.createObjectURL(await inflated(name, "text/javascript").blob()));

// See site/packs.py.
function unpack(pyodide, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${pyodide._api.sitePackages}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// An import cannot wait for a promise.
function fetchNow(name, address) {
  try {
    if (!blobs[name]) {
      postMessage({ type: "fetching" });
      const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
      request.open("GET", address, false);
      request.send();
      if (request.status === 200) blobs[name] = request.response;
    }
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blobs[name]));
  } catch {
    delete blobs[name];
    return new Uint8Array();
  } finally {
    postMessage({ type: "fetched", name, blob: blobs[name] });
  }
}

function post(text, data) {
  const message = JSON.parse(text);
  if (message.type !== "alarm") return postMessage({ ...message, page, data: data?.toJs() });
  clearTimeout(alarm);
  alarm = setTimeout(call, 1000 * message.seconds + 1, ["tick"]);
}

async function start({ base, packs, libraries, late }) {
  // Pyodide fetches these two itself. Served from here, they need no compression or media type of the web host's.
  const own = { "pyodide.asm.wasm": inflated("wasm", "application/wasm"), "python_stdlib.zip": inflated("stdlib") };
  self.fetch = async (address) => own[String(address).split("/").pop()];
  const unpacked = libraries.map((name) => inflated(name).arrayBuffer());
  const [{ loadPyodide }, engine] = await Promise.all([script("loader"), script("engine")]);
  const pyodide = await loadPyodide({
    indexURL: base,
    packageBaseUrl: base,
    createPyodideModule: engine.default,
    lockFileContents: await inflated("lock").json(),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  for (const bytes of await Promise.all(unpacked)) unpack(pyodide, new Uint8Array(bytes));
  const globals = pyodide.toPy({
    post,
    fetch: (name) => fetchNow(name, base + packs[name].file),
    unpack: (bytes) => unpack(pyodide, bytes.toJs()),
  });
  globals.set("late", late);
  return pyodide.runPython(GLUE, { globals });
}

async function call(words, forPage = undefined) {
  try {
    const python = await started;
    page = forPage ?? page;
    python(...words);
  } catch (error) {
    console.error(error);
    postMessage({ type: "broken" });
  }
}

onmessage = ({ data }) => {
  Object.assign(blobs, data.blobs);
  if (data.start) started = start(data.start);
  if (data.call) call(data.call, data.page);
};
// Pyodide only warns, and then waits for ever, if the browser cannot run its WebAssembly.
const warn = console.warn;
console.warn = (...words) => (/wasm instantiation failed/.test(words[0]) ? postMessage({ type: "broken" }) : warn(...words));
