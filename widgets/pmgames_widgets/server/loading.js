// Watches a dashboard until it has loaded through Voila, and finds another way in if it does not.

function watchLoading({ kernelId, oneScreen, own }) {
  const notice = document.getElementById("pm-loading");
  const base = document.body.dataset.pmgames;
  const began = Date.now();
  const ask = (path) => fetch(base + path, { cache: "no-store" }).catch(() => null);
  const say = (text) => (document.getElementById("pm-loading-text").textContent = text);
  // A dashboard of one screen also runs without Voila's front end, which is large and needs a recent browser.
  const goLight = () => location.replace(`?light${location.hash}`);
  let broken = false;

  if (!kernelId || !AbortSignal.timeout) {
    if (oneScreen) return goLight();
    say(kernelId ? "This browser is too old for this page. Update it, or share a neighbour’s device." : "This page could not start. Reload to try again. The details are in the teacher’s log.");
    document.querySelector(".pm-slow").remove();
    return window.stop();
  }
  // anywidget needs this, and Safari has it only from 17.4, which many school phones cannot install.
  AbortSignal.any = AbortSignal.any || function (signals) {
    const first = new AbortController();
    for (const signal of signals) {
      const follow = () => first.abort(signal.reason);
      signal.aborted ? follow() : signal.addEventListener("abort", follow, { signal: first.signal });
    }
    return first.signal;
  };
  addEventListener("error", ({ target }) => (broken = broken || target.tagName === "SCRIPT"), true);

  async function look() {
    if (own && document.querySelector("#pm-outputs .jp-OutputArea")) notice.remove();
    if (!notice.isConnected) return;
    const waited = (Date.now() - began) / 1000;
    const kernel = waited > 2 && (await ask(`api/kernels/${kernelId}`));
    if (kernel === null) say("The server cannot be reached. Still trying…");
    const failed = kernel && (broken || kernel.status === 404 || waited > (oneScreen ? 30 : 110));
    if (failed && notice.isConnected) return oneScreen ? goLight() : location.reload();
    setTimeout(look, waited > 2 ? 2000 : 300);
  }
  look();
}
