// Typing a word to mask and going straight to a download button would race the word to the server.
// So the click waits until the page says that its buttons know every word in the box.

function wordsOnTheirWay() {
  const box = document.querySelector('[class*="st-key-masked"] input');
  return box && box.value.trim() !== document.querySelector("[data-masked]")?.dataset.masked.trim();
}

function holdEarlyClick(event) {
  const key = event.target.closest("button")?.closest('[class*="st-key-download"]')?.className.match(/st-key-\S+/)[0];
  if (!key || !wordsOnTheirWay()) return;
  event.stopPropagation();
  const retry = setInterval(() => {
    if (wordsOnTheirWay()) return;
    clearInterval(retry);
    document.querySelector(`.${key} button`)?.click();
  }, 50);
}

// This script runs again when the language changes, and one listener is enough.
document.addEventListener("click", (window.holdEarlyClick ??= holdEarlyClick), true);
