// Saving a game's record.

import { make } from "./dom.js";

// download fetches the record itself, so that the password is in no address. Chrome holds back a
// file from a plain http:// address unless its name ends in something that it knows, like .txt.
export async function download(table, password) {
  const secret = String.fromCharCode(...new TextEncoder().encode(":" + (password ?? "")));
  const response = await fetch("records/" + encodeURIComponent(table), { headers: { Authorization: "Basic " + btoa(secret) }, credentials: "omit" });
  if (!response.ok) throw new Error(await response.text());
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "text/plain" }));
  make("a", { href, download: table + ".jsonl.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
