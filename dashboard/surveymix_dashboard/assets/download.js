// Saves the file that parts/downloads.py sends: a line of JSON, then the content.
export default function ({ data, setTriggerValue }) {
  const end = data.indexOf(10);
  const { name, ticket } = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  const saved = (window.savedTickets ??= new Set());
  if (!saved.has(ticket)) {
    saved.add(ticket);
    const href = URL.createObjectURL(new Blob([data.subarray(end + 1)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  setTriggerValue("saved", ticket);
}
