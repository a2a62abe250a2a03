// Fetches the site's files, says how far it has got, and keeps them for when there is no network.

function downloader(build) {
  const cache = Promise.resolve().then(() => caches.open(`pmgames files ${build.base}`)).catch(() => null);
  const address = (name) => build.base + build.packs[name].file;
  const kept = async (name) => (await cache)?.match(address(name)).catch(() => null);
  const pending = {};
  const arrived = {};

  async function download(name) {
    const old = await kept(name);
    if (old) return hold(name, await old.blob());
    const reply = await fetch(address(name));
    if (!reply.ok) throw new Error(`${reply.url}: ${reply.status}`);
    const pieces = [];
    arrived[name] = 0;
    for (let reader = reply.body.getReader(), piece; (piece = (await reader.read()).value); ) {
      pieces.push(piece);
      arrived[name] += piece.length;
    }
    await downloads.keep(name, new Blob(pieces, { type: reply.headers.get("Content-Type") ?? "" }));
  }

  function hold(name, blob) {
    arrived[name] = blob.size;
    downloads.blobs[name] = blob;
    downloads.onBlob?.(name, blob);
  }

  const downloads = {
    blobs: {},
    bytes: (names) => names.reduce((sum, name) => sum + build.packs[name].bytes, 0),
    share: (names) => names.reduce((sum, name) => sum + (arrived[name] ?? 0), 0) / downloads.bytes(names),
    async keep(name, blob) {
      if (downloads.blobs[name]) return;
      // A school's filter, or a café's sign-in page, can answer in the web host's place.
      if (blob.size !== build.packs[name].bytes) throw new Error(`${address(name)} is not what was built.`);
      hold(name, blob);
      await (await cache)?.put(address(name), new Response(blob)).catch(() => {});
    },
    get: (names) =>
      Promise.all(names.map((name) => (pending[name] ??= download(name).catch((error) => (delete pending[name], Promise.reject(error)))))),
    async missing() {
      const names = Object.keys(build.packs);
      const found = await Promise.all(names.map(kept));
      return names.filter((_, at) => !found[at]);
    },
  };
  return downloads;
}
