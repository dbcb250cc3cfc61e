// Plays each board's pitch as the square wave that its speaker would make.

import { $ } from "./dom.js";
import { MOST_BOARDS } from "./running.js";
import { state, tabStorage, update, watch } from "./store.js";

const VOLUME = 0.06;
const FADE_SECONDS = 0.003; // Long enough to take the click off a note.

let audio = null;
const voices = [];

/** A browser allows sound only after the user has touched the page. */
function wake() {
  if (!audio) {
    audio = new AudioContext();
    for (let board = 0; board < MOST_BOARDS; board++) {
      const wave = new OscillatorNode(audio, { type: "square" });
      const volume = new GainNode(audio, { gain: 0 });
      wave.connect(volume).connect(audio.destination);
      wave.start();
      voices.push({ wave, volume });
    }
    sound();
  }
  if (audio.state === "suspended") audio.resume();
}

function sound() {
  voices.forEach(({ wave, volume }, board) => {
    const hz = state.muted || state.hz[board] > audio.sampleRate / 2 ? 0 : state.hz[board];
    if (hz) wave.frequency.value = hz;
    volume.gain.setTargetAtTime(hz ? VOLUME : 0, audio.currentTime, FADE_SECONDS);
  });
}

for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, wake);
$("mute").addEventListener("click", () => update({ muted: !state.muted }));
watch(["hz", "muted"], sound);
watch(["muted"], () => {
  $("mute").setAttribute("aria-pressed", state.muted);
  tabStorage.muted = state.muted;
});
update({ muted: tabStorage.muted === "true" });
