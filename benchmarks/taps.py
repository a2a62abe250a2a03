"""Timing taps in a real page."""

# From the tap to the frame in which the answer is drawn. The move is stored by then.
TIME_TAPS = """() => {
  window.delays = [];
  const root = document.querySelector("main .pm, .pm-screen .pm");
  let tapped = null;
  addEventListener("click", () => (tapped = performance.now()), true);
  new MutationObserver(() => {
    const since = tapped;
    if (since === null || root.ariaBusy === "true") return;
    tapped = null;
    requestAnimationFrame(() => delays.push(performance.now() - since));
  }).observe(root, { attributeFilter: ["aria-busy"] });
}"""
