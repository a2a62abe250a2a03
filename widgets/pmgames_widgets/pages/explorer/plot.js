// <pm-figure figure="JSON"> draws a figure. The first one fetches plotly.js, through site/downloads.js.

function defineFigure(downloads) {
  const NO_CHARTS = "The charts could not be loaded. They need a recent browser, and a network the first time. The sentences and tables give the same results.";
  let loading;
  const load = async () => {
    await downloads.get(["plotly"]);
    const pack = await new Response(downloads.blobs.plotly.stream().pipeThrough(new DecompressionStream("gzip"))).text();
    const script = pack.slice(pack.indexOf("\n")); // its only file; see site/packs.py
    const src = URL.createObjectURL(new Blob([script], { type: "text/javascript;charset=utf-8" }));
    await new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));
  };

  class Figure extends HTMLElement {
    static observedAttributes = ["figure"];
    // A figure that is hidden has no size to be drawn at, so each is drawn when it gets one.
    #watcher = new ResizeObserver(() => this.#draw());
    #box = element("div");
    #drawn = "";

    connectedCallback() {
      this.#watcher.observe(this);
    }

    disconnectedCallback() {
      this.#watcher.disconnect();
      window.Plotly?.purge(this.#box);
      this.#drawn = "";
    }

    attributeChangedCallback() {
      this.#draw();
    }

    async #draw() {
      if (!this.isConnected) return;
      if (!window.Plotly) this.#say("Loading the charts…");
      await (loading ??= load().catch(() => (loading = null)));
      if (!window.Plotly) return this.#say(NO_CHARTS);
      const figure = this.getAttribute("figure");
      if (!this.offsetWidth || this.#drawn === this.offsetWidth + figure) return;
      this.#drawn = this.offsetWidth + figure;
      if (!this.#box.isConnected) this.replaceChildren(this.#box);
      const { data, layout, config } = JSON.parse(figure);
      Plotly.react(this.#box, data, { ...layout, width: this.offsetWidth }, { ...config, responsive: false });
    }

    #say(textContent) {
      this.replaceChildren(element("p", { textContent }));
    }
  }
  customElements.define("pm-figure", Figure);
}
