// Dice on a wooden table, made of short bursts of filtered noise.
"use strict";

// The GM panel's preview of the screen stays silent.
if (window.AudioContext && window === top) {
  const MOST_DICE = 6;
  const BOUNCES = [0, 0.17, 0.3, 0.39, 0.45];
  const wanted = () => document.querySelector("[data-sounds]");
  let audio;

  // A browser keeps a page silent until somebody has clicked on it, and the page says so.
  function wake() {
    if (wanted() && !audio) {
      audio = new AudioContext();
      audio.onstatechange = wake;
    }
    const blocked = Boolean(wanted()) && audio.state !== "running";
    if (blocked) audio.resume();
    document.getElementById("sound-hint").hidden = !blocked;
  }

  function knock(delay, loudness) {
    const buffer = audio.createBuffer(1, audio.sampleRate / 25, audio.sampleRate);
    const samples = buffer.getChannelData(0);
    for (let i = 0; i < samples.length; i++) {
      samples[i] = (Math.random() * 2 - 1) * loudness * Math.exp((-8 * i) / samples.length);
    }
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const frequency = 1200 + Math.random() * 1800;
    const wood = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 3 });
    noise.connect(wood).connect(audio.destination);
    noise.start(audio.currentTime + delay);
  }

  new MutationObserver((changes) => {
    const roll = changes.find(({ target }) => target.matches(".roll[data-new]"))?.target;
    if (!roll || !wanted() || audio?.state !== "running") return;
    for (let die = Math.min(MOST_DICE, roll.querySelectorAll(".die").length); die > 0; die--) {
      const pace = 0.8 + Math.random() * 0.4;
      BOUNCES.forEach((delay, bounce) => knock(delay * pace + die * 0.02, 2 / (bounce + 1)));
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["data-new"] });

  for (const event of ["click", "keydown", "tavern:drawn"]) document.addEventListener(event, wake);
  wake();
}
