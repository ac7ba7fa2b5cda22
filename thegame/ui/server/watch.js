// A page whose socket is refused would wait at "Connecting…" for ever. This asks the server to say why instead.
window.WebSocket = class extends WebSocket {
  static opened = false;
  static failures = 0;

  constructor(address, ...given) {
    // Only the page knows that it is in a frame, and only the server knows whether the cookie came back.
    super(top === self ? address : `${address}&framed=1`, ...given);
    const Socket = this.constructor;
    const explain = (code) => {
      const here = new URL(location);
      here.searchParams.set("refused", code);
      location.replace(here);
    };
    this.addEventListener("open", () => (Socket.opened = true));
    this.addEventListener("close", ({ code }) => code >= 4100 && explain(code));
    this.addEventListener("error", async () => {
      if (Socket.opened || ++Socket.failures < 2) return;
      // If a plain request gets through, something on the way stops sockets only.
      const answer = await fetch("ws", { cache: "no-store" }).catch(() => null);
      if (answer?.status === 426 && !Socket.opened) explain(4102);
    });
  }
};
