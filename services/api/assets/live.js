// Keeps a waiting page's [data-live] part current, and reloads the page once that part is gone.

const QUICKEST_MS = 500;
const SLOWEST_MS = 4000;

async function refresh() {
  const response = await fetch(location.href);
  if (response.status >= 500) return true;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-live]");
  const shown = document.querySelector("[data-live]");
  if (!fresh || !shown) return false;
  if (fresh.innerHTML !== shown.innerHTML) shown.replaceChildren(...fresh.childNodes);
  return true;
}

// A long wait means a busy server, so it is asked less and less often. While it is away, the page goes on waiting.
for (let pauseMs = QUICKEST_MS; ; pauseMs = Math.min(pauseMs * 1.15, SLOWEST_MS)) {
  await new Promise((resolve) => setTimeout(resolve, pauseMs));
  if (!document.hidden && !(await refresh().catch(() => true))) break;
}
location.reload();
