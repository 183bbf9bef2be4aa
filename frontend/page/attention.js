// Alerts a player who is looking at another tab, through the title, the icon and a chime.

const NAME = "Poker Dice";
const CHIME = [660, 880];

let status = "";
let news = "";
let reminder = "";

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) news = "";
  show();
});

export function setTitle(text = "") {
  status = text;
  show();
}

/** The text stays in the title, on every screen, until the next call. */
export function setReminder(text = "") {
  reminder = text;
  show();
}

/** The text stays in the title until the tab is visible again. */
export function alertIfHidden(text) {
  if (!document.hidden) return;
  news = text;
  show();
  // Browsers allow sound only after the user has interacted with the page.
  if (navigator.userActivation?.hasBeenActive) chime();
}

function show() {
  document.title = [...new Set([news, reminder, status, NAME])].filter(Boolean).join(" · ");
  const icon = document.querySelector("link[rel=icon]");
  const wanted = news || reminder ? "web/icon-alert.svg" : "web/icon.svg";
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;
}

function chime() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio);
  tone.connect(new GainNode(audio, { gain: 0.08 })).connect(audio.destination);
  CHIME.forEach((pitch, index) => tone.frequency.setValueAtTime(pitch, index * 0.15));
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(CHIME.length * 0.15);
}
