// Sends events one at a time, and keeps each until Python has heard it: through an outage, and through a reload.

const OUTBOX = "thegame/outbox";
const RELOADED = "thegame/reloaded";
const RETRY_MS = 1500;
const ANSWER_MS = 8000;
const BETWEEN_RELOADS_MS = 20_000;
const LEAVE_ANYWAY_MS = 3000;

// Each widget is a module of its own, so they meet on the window.
const outboxes = (window.theGameOutboxes ??= new Set());

// Storage may be full or forbidden; the page goes on without it.
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// A link waits for this, so that it carries the last move and loses no typed letter.
async function allHeard() {
  const deadline = performance.now() + LEAVE_ANYWAY_MS;
  const busy = () => [...outboxes].some((waiting) => waiting.length);
  while (busy() && performance.now() < deadline) await new Promise((wake) => setTimeout(wake, 20));
}

function openOutbox(model, { onOffline, onHeard }) {
  const waiting = [];
  // Only a page that keeps its state in the address can go on where it stopped.
  const restorable = () => Object.keys(model.get("address")).length > 0;
  const saved = withStorage(() => JSON.parse(sessionStorage.getItem(OUTBOX)));
  let timer, closed, leaving;

  const unheard = () => ({ href: location.href, events: waiting.filter(({ data, action }) => !data && action !== "hello") });

  function save() {
    if (restorable()) withStorage(() => sessionStorage.setItem(OUTBOX, JSON.stringify({ ...unheard(), leaving })));
  }

  // A reload opens the address at which it began, though this page goes on hearing the server until the next has come.
  function noteLeaving() {
    leaving = unheard();
    save();
  }

  function unsent() {
    const here = [saved, saved?.leaving].find((each) => each?.href === location.href);
    // The address can change just after a reload has chosen an older one. A field's whole text is right at either.
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    return here?.events ?? ((reloaded && saved?.events.filter(({ typed }) => typed)) || []);
  }

  function later(delay, serverIsUp) {
    clearTimeout(timer);
    if (!closed) timer = setTimeout(post, delay, serverIsUp);
  }

  async function post(serverWasUp = false) {
    if (!waiting.length) return clearTimeout(timer);
    later(ANSWER_MS);
    try {
      await model.send(waiting[0]);
    } catch {
      onOffline?.(true);
      // A server that answers but refuses us has been restarted, and needs a fresh page.
      if (serverWasUp) reloadOnce();
      later(RETRY_MS, await fetch(location.pathname, { cache: "no-store" }).then(({ ok }) => ok, () => false));
    }
  }

  function heard() {
    if (waiting[0]?.ticket !== model.get("heard")) return;
    const event = waiting.shift();
    save();
    onOffline?.(false);
    post();
    onHeard?.(event);
  }

  function send(event) {
    // Of a field's texts that wait side by side, only the last matters.
    if (event.typed && waiting.length > 1 && waiting.at(-1).typed && waiting.at(-1).action === event.action) waiting.pop();
    // An event that is sent again after a reload keeps its ticket, so that a shared table acts on it only once.
    waiting.push({ ticket: Math.random().toString(36).slice(2), ...event });
    save();
    if (waiting.length === 1) post();
  }

  outboxes.add(waiting);
  model.on("change:heard", heard);
  addEventListener("beforeunload", noteLeaving);
  return {
    send,
    save,
    waiting,
    unsent: restorable() ? unsent() : [],
    close() {
      closed = true;
      outboxes.delete(waiting);
      clearTimeout(timer);
      model.off("change:heard", heard);
      removeEventListener("beforeunload", noteLeaving);
    },
  };
}

function reloadOnce() {
  withStorage(() => {
    if (Date.now() - Number(sessionStorage.getItem(RELOADED)) < BETWEEN_RELOADS_MS) return;
    sessionStorage.setItem(RELOADED, Date.now());
    location.reload();
  });
}
