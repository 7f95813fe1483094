/** Quiet sounds, made on the spot so that they weigh nothing. */

/** @type {AudioContext | undefined} */
let audio;

/** Pitches in hertz, and the seconds that each rings. */
const SOUNDS = {
  move: { pitches: [190], seconds: 0.06 },
  place: { pitches: [520], seconds: 0.12 },
  win: { pitches: [392, 494, 587, 784], seconds: 0.5 },
};

/** @param {keyof SOUNDS} name */
export function sound(name) {
  if (document.documentElement.dataset.sound !== "on") return;
  audio ??= new AudioContext();
  const { pitches, seconds } = SOUNDS[name];
  for (const [n, frequency] of pitches.entries()) {
    const start = audio.currentTime + n * 0.11;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
