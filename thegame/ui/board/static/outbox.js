// Sends events one at a time, and keeps each until Python has heard it: through an outage, and through a reload.

const OUTBOX = "thegame/outbox";
const RELOADED = "thegame/reloaded";
const RETRY_MS = 1500;
const ANSWER_MS = 8000;
const BETWEEN_RELOADS_MS = 20_000;

function openOutbox(model, onOffline) {
  // Only a board that keeps its state in the address can go on where it stopped.
  const restorable = () => Object.keys(model.get("address")).length > 0;
  const saved = withStorage(() => JSON.parse(sessionStorage.getItem(OUTBOX)));
  const waiting = restorable() && saved?.href === location.href ? saved.events : [];
  let timer, closed;

  function save() {
    const events = waiting.filter(({ data }) => !data);
    if (restorable()) withStorage(() => sessionStorage.setItem(OUTBOX, JSON.stringify({ href: location.href, events })));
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
      onOffline(true);
      // A server that answers but refuses us has been restarted, and needs a fresh page.
      if (serverWasUp) reloadOnce();
      later(RETRY_MS, await fetch(location.pathname, { cache: "no-store" }).then(({ ok }) => ok, () => false));
    }
  }

  function onHeard() {
    if (waiting[0]?.ticket !== model.get("heard")) return;
    waiting.shift();
    save();
    onOffline(false);
    post();
  }

  model.on("change:heard", onHeard);
  post();
  return {
    send(event) {
      waiting.push({ ...event, ticket: Math.random().toString(36).slice(2) });
      save();
      if (waiting.length === 1) post();
    },
    close() {
      closed = true;
      clearTimeout(timer);
      model.off("change:heard", onHeard);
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
