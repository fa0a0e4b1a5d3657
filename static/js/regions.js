// Puts the server's regions on the page, without disturbing whoever is using it.
"use strict";

const regions = (() => {
  const { table, query } = document.body.dataset;
  const FRESH_MS = 350;
  const MOST_REMEMBERED = 400;
  const drawn = new Map();
  const turns = new Map();
  const seen = new Set();
  const owed = new Set(); // drafts whose redrawing failed

  const senderOf = (button) => (button.type === "submit" && button.form) || button;
  const meaningOf = (button) => ["hx-post", "hx-vals"].map((n) => senderOf(button).getAttribute(n)).join();
  const postersIn = (region) =>
    [...region.querySelectorAll("button:not([data-repeat])")].filter((b) => senderOf(b).matches("[hx-post]"));
  const buzzesIn = (region) => [...region.querySelectorAll("[data-buzz]")].map((h) => h.textContent);

  function mark(element, attribute, milliseconds) {
    element.setAttribute(attribute, "");
    setTimeout(() => element.removeAttribute(attribute), milliseconds);
  }

  // Entries and rolls are animated and announced on first sight only.
  function notice(region, quietly) {
    const entries = [];
    for (const element of region.querySelectorAll("[data-sight]")) {
      if (seen.delete(element.dataset.sight) || quietly) {
        seen.add(element.dataset.sight);
        continue;
      }
      seen.add(element.dataset.sight);
      mark(element, "data-new", 4000);
      if (element.dataset.entry) entries.unshift(element.textContent);
    }
    while (seen.size > MOST_REMEMBERED) seen.delete(seen.values().next().value);
    if (entries.length) document.getElementById("announcer").textContent = entries.join(" ");
  }

  // With a card, only that part of the region changes.
  async function morph(region, html, card) {
    if (drawn.get(region) === html) return;
    drawn.set(region, card ? null : html);
    const meanings = new Map(postersIn(region).map((button) => [button, meaningOf(button)]));
    const buzzes = buzzesIn(region);
    const swap = card ? "outerMorph" : "innerMorph";
    if (html) await htmx.swap({ text: html, target: card ?? region, swap, sourceElement: region });
    else region.replaceChildren();

    // A control that has just appeared under a finger ignores it.
    for (const button of postersIn(region)) {
      if (meanings.get(button) !== meaningOf(button)) mark(button, "data-fresh", FRESH_MS);
    }
    notice(region, false);
    if (buzzesIn(region).some((title) => !buzzes.includes(title))) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
      region.dispatchEvent(new Event("tavern:prompt", { bubbles: true }));
    }
    region.dispatchEvent(new Event("tavern:drawn", { bubbles: true }));
  }

  function nextTurn(region) {
    turns.set(region, (turns.get(region) ?? 0) + 1);
    return turns.get(region);
  }

  async function get(extra) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), 4000);
    const response = await fetch(`${table}regions/?${query}&${extra}`, { signal: timeout.signal });
    if (response.status === 403 || response.status === 404) location.reload();
    return (await response.json()).regions;
  }

  // A form marked data-draft is drawn from the choices made in it, so that previews follow them.
  async function redraw(form) {
    const region = form.closest("[data-region]");
    const turn = nextTurn(region);
    const choices = new URLSearchParams(new FormData(form));
    choices.set("only", region.dataset.region);
    const fetched = await get(choices).catch(() => null);
    if (!fetched) owed.add(form);
    else if (turn === turns.get(region)) await morph(region, fetched[region.dataset.region]);
  }

  function isChanged(form) {
    // The server says so where it has drawn an earlier choice as the default.
    if (form.dataset.draft === "changed") return true;
    return [...form.querySelectorAll("input, option")].some(
      (input) =>
        input.checked !== input.defaultChecked ||
        input.selected !== input.defaultSelected ||
        (input.value !== input.defaultValue && ["number", "text"].includes(input.type)),
    );
  }

  function update(fetched) {
    // The server knows nothing of a draft, so any news at all may have changed one.
    const isNews = Object.keys(fetched).length > 0;
    const drafts = [...document.querySelectorAll("[data-region] form[data-draft]")].filter(
      (form) => owed.has(form) || (isNews && isChanged(form)),
    );
    owed.clear();
    drafts.forEach(redraw);

    for (const [place, html] of Object.entries(fetched)) {
      const [name, cardId] = place.split("#");
      const region = document.querySelector(`[data-region="${name}"]`);
      if (!region || drafts.some((form) => region.contains(form))) continue;
      if (cardId) {
        for (const card of region.querySelectorAll(`#${cardId}`)) morph(region, html, card);
      } else {
        nextTurn(region);
        morph(region, html);
      }
    }
  }

  document.addEventListener("change", (event) => {
    const form = event.target.closest("form[data-draft]");
    if (form) redraw(form);
  });
  notice(document, true);

  return { get, mark, redraw, update };
})();
