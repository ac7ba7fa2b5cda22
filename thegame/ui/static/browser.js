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

// The address bar, files and the clipboard; and `openBrowser`, which joins them with the outbox.

const ADDRESS_AGAIN_MS = 1000;
const MOVED = "thegame/moved";
const OLD_KEYS = /^thegame\/(game\/|progress$|last-game$|own-lesson-1$)/;

function withParameters(search, parameters) {
  const changed = new URLSearchParams(search);
  for (const [name, value] of Object.entries(parameters)) value === null ? changed.delete(name) : changed.set(name, value);
  return `?${changed}`;
}

function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function base64(blob) {
  return new Promise((done, failed) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.split(",")[1] ?? ""), onerror: failed });
    reader.readAsDataURL(blob);
  });
}

async function copyFrom(input) {
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // A classroom's plain HTTP has no clipboard API.
    input.select();
    document.execCommand("copy");
  }
}

// For a link's `onclick`. `address` is asked only once the server has heard everything.
async function leaveFor(event, address) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await allHeard();
  location.assign(address());
}

// Earlier releases kept games and progress in the browser. They stay here untouched, and a mark says where they went.
function oldTexts(library) {
  const old = withStorage(() => Object.entries(localStorage).filter(([key]) => OLD_KEYS.test(key))) ?? [];
  const mark = `${library} ${old.reduce((size, [, text]) => size + text.length, 0)}`;
  return { mark, texts: withStorage(() => localStorage.getItem(MOVED)) === mark ? {} : Object.fromEntries(old) };
}

function openBrowser(model, hooks = {}) {
  let place = model.get("place");
  let again;

  function writeAddress() {
    clearTimeout(again);
    const search = withParameters(location.search, model.get("address"));
    const moved = place !== model.get("place");
    if (moved || search !== withParameters(location.search, {})) {
      try {
        history[moved ? "pushState" : "replaceState"](history.state, "", search + location.hash);
      } catch {
        // Safari allows only so many changes a minute.
        again = setTimeout(writeAddress, ADDRESS_AGAIN_MS);
        return;
      }
    }
    place = model.get("place");
    outbox.save();
    hooks.onAddress?.(moved);
  }

  function obey({ moved, download, go }) {
    if (moved) withStorage(() => localStorage.setItem(MOVED, old.mark));
    if (download) saveFile(download);
    if (go?.startsWith("?")) allHeard().then(() => location.assign(go));
  }

  const outbox = openOutbox(model, hooks);
  const old = model.get("library") && oldTexts(model.get("library"));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (old) outbox.send({ action: "hello", texts: old.texts, zone, minutes: -new Date().getTimezoneOffset() });
  for (const event of outbox.unsent) outbox.send(event);
  // Both traits change in one message, and must be read together.
  const soon = () => queueMicrotask(writeAddress);
  const listeners = { "change:address": soon, "change:place": soon, "msg:custom": obey };
  for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
  const leaving = new AbortController();
  const { signal } = leaving;
  document.addEventListener("visibilitychange", () => document.hidden || outbox.send({ action: "wake" }), { signal });
  addEventListener("popstate", () => model.get("place") && location.reload(), { signal });
  soon();

  return {
    send: outbox.send,
    waiting: outbox.waiting,
    close() {
      for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
      leaving.abort();
      clearTimeout(again);
      outbox.close();
    },
  };
}
