// The address bar, storage, files and the clipboard.

function writeAddress(parameters) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

function carrying(href, name) {
  const value = name && new URLSearchParams(location.search).get(name);
  return value ? `${href}&${new URLSearchParams({ [name]: value })}` : href;
}

// Storage may be full or forbidden; the table plays on without it.
function withStorage(use, otherwise = () => null) {
  try {
    return use();
  } catch {
    return otherwise();
  }
}

function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function base64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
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
