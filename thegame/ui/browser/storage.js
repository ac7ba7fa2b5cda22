// The browser's storage, which all tabs share. A text is replaced only if it is still the one that Python saw.

// Storage may be full or forbidden; the page goes on without it.
function withStorage(use, otherwise = () => null) {
  try {
    return use();
  } catch {
    return otherwise();
  }
}

function openStorage(watch, report) {
  const unsaved = new Map(); // What could not be written yet, and the text that it is to replace.
  const held = (key) => withStorage(() => localStorage.getItem(key));
  const watched = (key) => watch.some((prefix) => key.startsWith(prefix));
  const blocked = () => withStorage(() => localStorage.getItem("") && false, () => true);
  const trouble = () => (blocked() ? "blocked" : unsaved.size ? "full" : "");
  let told = "";

  function tell(keys, refused = [], whole = false) {
    told = trouble();
    report({ texts: Object.fromEntries(keys.map((key) => [key, held(key)])), refused, whole, trouble: told });
  }

  function flush(keys) {
    let failed = false;
    for (const key of keys.filter((each) => unsaved.has(each))) {
      const { text } = unsaved.get(key);
      if (text === null && failed) continue;
      withStorage(() => {
        text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
        unsaved.delete(key);
      }, () => (failed = true));
    }
  }

  // Hands back what waited to replace a text that another tab has replaced meanwhile.
  function overtaken() {
    const late = [...unsaved].filter(([key, { was }]) => was !== held(key));
    for (const [key] of late) unsaved.delete(key);
    return late.map(([key, { was, text }]) => [key, was, text]);
  }

  function write(orders) {
    const refused = overtaken();
    for (const [key, was, text] of orders) {
      const now = unsaved.has(key) ? unsaved.get(key).text : held(key);
      if (now === was) unsaved.set(key, { was: held(key), text });
      else if (now !== text) refused.push([key, was, text]);
    }
    flush(orders.map(([key]) => key));
    flush([...unsaved.keys()]);
    if (refused.length || trouble() !== told) tell(refused.map(([key]) => key), refused);
  }

  const everyKey = () => withStorage(() => Object.keys(localStorage), () => []).filter(watched);
  let known = everyKey();
  function onStorage({ key }) {
    const keys = key === null ? known : [key].filter(watched);
    known = everyKey();
    if (keys.length) tell(keys, overtaken());
  }

  addEventListener("storage", onStorage);
  if (watch.length) tell(known, [], true);
  return { write, close: () => removeEventListener("storage", onStorage) };
}
