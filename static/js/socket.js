// Keeps the page current: over a socket when there is one, and by polling when there is not.
"use strict";

{
  const { table, query } = document.body.dataset;
  const SILENCE_MS = 9000; // the server beats every five seconds
  const RETRY_MS = 1500;
  const DISMISSED = 4403;
  let socket = null;
  let heardAt = 0;
  let triedAt = 0;
  let tickedAt = Date.now();
  let messages = 0;
  let polling = false;

  function report(connected) {
    document.body.dataset.connection = connected ? "live" : "lost";
    const status = document.getElementById("connection");
    const words = connected ? "" : "Reconnecting…";
    if (status.textContent !== words) status.textContent = words;
    if (!connected) document.dispatchEvent(new Event("tavern:lost"));
  }

  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    heardAt = 0;
    triedAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${table}live/?${query}`);
    socket.onmessage = (event) => {
      heardAt = Date.now();
      messages += 1;
      report(true);
      regions.update(JSON.parse(event.data).regions);
    };
    socket.onclose = (event) => {
      heardAt = 0;
      if (event.code === DISMISSED) location.reload();
      else poll();
    };
  }

  async function poll() {
    if (polling) return;
    polling = true;
    const before = messages;
    const fetched = await regions.get("").catch(() => null);
    polling = false;
    if (messages !== before) return; // the socket has spoken since, and knows better
    report(Boolean(fetched));
    if (fetched) regions.update(fetched);
  }

  // A connection that slept may be dead without knowing it.
  function startOver() {
    report(false);
    connect();
    poll();
  }

  setInterval(() => {
    const now = Date.now();
    const slept = now - tickedAt > 3000 && !document.hidden;
    tickedAt = now;
    if (slept || (heardAt && now - heardAt > SILENCE_MS)) return startOver();
    if (heardAt || now - triedAt < RETRY_MS) return;
    if (socket.readyState === WebSocket.CLOSED || now - triedAt > SILENCE_MS / 2) connect();
    poll();
  }, 1000);

  document.addEventListener("visibilitychange", () => document.hidden || startOver());
  document.addEventListener("tavern:acted", () => heardAt || poll());
  addEventListener("online", startOver);
  addEventListener("pageshow", (event) => event.persisted && startOver());
  connect();
}
