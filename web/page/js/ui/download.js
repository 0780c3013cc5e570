// Files, to and from the browser.

/**
 * A file's bytes, or `null` if they cannot be read.
 * @param {File} file
 */
export async function base64Of(file) {
  const reader = new FileReader();
  await new Promise((done) => {
    reader.onloadend = done;
    reader.readAsDataURL(file);
  });
  return reader.error ? null : (String(reader.result).split("base64,")[1] ?? "");
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const safeName = name.replace(/[/\\:*?"<>|]/g, "-");
  Object.assign(document.createElement("a"), { href, download: safeName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
