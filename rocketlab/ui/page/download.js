function download(name, buffers) {
  const href = URL.createObjectURL(new Blob(buffers));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
