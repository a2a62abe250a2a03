// The browser's half of the socket host: one websocket, opened again whenever it is lost.

const CONNECT_MS = 10_000;

function connect(el, route) {
  const state = { html: "", edition: 0, styles: {}, remembers: [] };
  const listeners = {};
  let socket, data, tried;
  let token = ""; // names this page's screen, which the server keeps through a short break

  const host = {
    down: false,
    get: (name) => state[name],
    on: (event, listener) => (listeners[event] = listener),
    // A tap made while out of touch is dropped: delivered later, it could answer a question that was never seen.
    send(message, buffers = []) {
      if (socket.readyState === WebSocket.OPEN) [...buffers, JSON.stringify(message)].forEach((frame) => socket.send(frame));
    },
    mend(silent) {
      if (silent && Date.now() - tried > (socket.readyState === WebSocket.CLOSED ? 1000 : CONNECT_MS)) open();
    },
  };

  function open() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close(4000);
    tried = Date.now() + 1000 * Math.random(); // so that a room does not come back all at once
    const address = new URL(`${document.body.dataset.pmgames}socket/${route}?page=${token}`, location);
    socket = Object.assign(new WebSocket(address.href.replace("http", "ws")), { binaryType: "arraybuffer" });
    socket.onmessage = (event) => (typeof event.data === "string" ? JSON.parse(event.data).forEach(hear) : (data = event.data));
    socket.onclose = () => (host.down = true);
  }

  function hear(message) {
    host.down = false;
    if (message.type === "style") {
      state.styles[message.name] = message.css;
      listeners["change:styles"]?.();
    } else if (message.type === "html") {
      state.html = message.html;
      state.edition++;
      listeners["change:html"] ? listeners["change:html"]() : mount(el, host);
    } else {
      if (message.type === "welcome") {
        token = message.token;
        state.remembers = message.remembers;
      }
      listeners["msg:custom"]?.(message, [data]);
    }
  }

  const starting = setInterval(() => {
    const notice = document.getElementById("pm-loading-text");
    if (!notice) return clearInterval(starting);
    if (host.down) notice.textContent = "The server cannot be reached, or is full. Still trying…";
    host.mend(true);
  }, 1000);
  addEventListener("pagehide", () => socket.close(1000));
  open();
}

// A projector or a console is watched without being touched. Browsers allow this on HTTPS and on the server's own computer.
function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}
