// In ES3, for a television too old to run the other scripts: it refreshes instead.
setTimeout(function () {
  if (!window.htmx || !document.body.getAttribute("data-connection")) location.reload();
}, 4000);
