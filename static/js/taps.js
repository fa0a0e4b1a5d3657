// Makes a tap safe: shown at once, sent once, and retried under the same key.
"use strict";

{
  const SAME_TAP_MS = 600;
  const ATTEMPT_MS = 3000;
  const UPLOAD_MS = 30000;
  const PAUSES_MS = [200, 600, 1200, 2000];
  const DOUBT_MS = 30000;
  const dialog = document.getElementById("dialog");
  const dialogBody = document.getElementById("dialog-body");
  const notice = document.getElementById("notice");
  // A tap keeps its key until it succeeds: even a refusal may follow an attempt that counted.
  let inDoubt = [];
  const underWay = new Set();
  let lostAt = 0;
  let noticeTimer;
  let redraws = 0;

  // Not randomUUID, which plain HTTP lacks.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  // Once the page has been current for a while, people have seen whether their tap counted.
  function keyFor(tap) {
    inDoubt = inDoubt.filter(({ at }) => Date.now() - Math.max(at, lostAt) < DOUBT_MS);
    const index = inDoubt.findIndex((each) => each.tap === tap);
    return index < 0 ? newKey() : inDoubt.splice(index, 1)[0].key;
  }

  const doubt = ({ tap, key }) => inDoubt.push({ tap, key, at: Date.now() });

  // On a retry, "too busy" and "nothing was changed" say nothing about the earlier attempts.
  const isAnswer = ({ status }, isRetry) =>
    isRetry ? status !== 429 && status < 500 : status !== 502 && status !== 504;

  async function fetchPatiently(url, request) {
    for (const [attempt, wait] of [...PAUSES_MS, null].entries()) {
      const timeout = new AbortController();
      setTimeout(() => timeout.abort(), request.body instanceof FormData ? UPLOAD_MS : ATTEMPT_MS);
      try {
        const response = await fetch(url, { ...request, signal: timeout.signal });
        const body = await response.text(); // a reply can be cut off halfway, too
        // A copy, because the timeout could still abort the original before htmx has read it.
        if (isAnswer(response, attempt > 0)) return new Response(body || null, response);
      } catch (error) {
        if (wait === null) throw error;
      }
      await pause(wait);
    }
    throw new Error("No answer");
  }

  function raiseNotice() {
    (dialog.open ? dialog : document.body).append(notice);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => notice.replaceChildren(), 9000);
  }

  // Modifiers are for one roll, except those marked data-keep.
  function clear(form) {
    const kept = [...form.querySelectorAll("[data-keep]")].map((i) => [i, i.checked, i.value]);
    form.reset();
    for (const [input, checked, value] of kept) Object.assign(input, { checked, value });
    if (form.matches("[data-draft]") && form.isConnected) regions.redraw(form);
  }

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const { request, sourceElement } = ctx;
    const button = request.submitter ?? sourceElement;
    if (button.matches("[data-pressed], [data-fresh]")) return event.preventDefault();
    if (!button.matches("[data-repeat]")) regions.mark(button, "data-pressed", SAME_TAP_MS);
    notice.replaceChildren();

    ctx.fetch = fetchPatiently;
    request.headers["Tavern-Page"] = document.body.dataset.page;
    if (request.method !== "POST") return;
    request.headers["X-CSRFToken"] = document.cookie.match(/(?:^| )tavern_csrf=(\w+)/)?.[1];
    ctx.tap = request.action + new URLSearchParams(request.body);
    // Tapping again while the first tap is on its way is impatience, not a second roll.
    if (underWay.has(ctx.tap) && !button.matches("[data-repeat]")) return event.preventDefault();
    ctx.key = request.body.get("key") ?? keyFor(ctx.tap);
    request.body.set("key", ctx.key);
    ctx.fetch = (...call) => {
      underWay.add(ctx.tap);
      return fetchPatiently(...call).finally(() => underWay.delete(ctx.tap));
    };
  });

  document.addEventListener("tavern:lost", () => (lostAt = Date.now()));

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const { status } = ctx.response;
    const { form } = ctx.request;
    const fromDialog = dialog.contains(ctx.sourceElement);
    if (status >= 400) {
      doubt(ctx);
      return raiseNotice();
    }
    if (form && !fromDialog) clear(form);
    if (status !== 204) return;
    if (fromDialog) dialog.close();
    document.querySelector(".tab-play")?.scrollTo(0, 0);
    document.dispatchEvent(new Event("tavern:acted"));
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (ctx.response) return;
    doubt(ctx);
    const words = "Tavern did not answer. Check the wifi and tap again: it won't count twice.";
    notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
    raiseNotice();
  });

  new MutationObserver(() => {
    if (dialogBody.childElementCount && !dialog.open) dialog.showModal();
  }).observe(dialogBody, { childList: true });

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    dialogBody.replaceChildren();
    document.body.append(notice);
    notice.replaceChildren();
  });

  dialog.addEventListener("change", async (event) => {
    const form = event.target.closest("form[data-redraw]");
    if (!form) return;
    const turn = ++redraws;
    const url = `${form.dataset.redraw}?redraw&${new URLSearchParams(new FormData(form))}`;
    const headers = { "Tavern-Page": document.body.dataset.page };
    const response = await fetch(url, { headers }).catch(() => null);
    const text = response?.ok && (await response.text());
    if (text && turn === redraws && form.isConnected) {
      htmx.swap({ text, target: dialogBody, swap: "innerMorph", sourceElement: dialogBody });
    }
  });

  notice.addEventListener("click", () => notice.replaceChildren());

  // Bring a new prompt into view, unless the player is busy elsewhere.
  document.addEventListener("tavern:prompt", ({ target }) => {
    if (document.activeElement.matches("input, textarea")) return;
    target.closest(".tab")?.scrollTo(0, 0);
  });
}
