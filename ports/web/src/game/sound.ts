// All sound is synthesised. A hit or a goal plays when its cue is announced, which a rollback does not repeat.

import type { CarFrame, GameEvent } from "../../pkg/lockball.js";
import { byId, write } from "../render/dom.ts";
import type { Cue } from "./match.ts";
import { recall, remember } from "./preferences.ts";

interface Voice {
  wave: OscillatorType;
  /** In Hz, each played together. */
  pitches: number[];
  /** What the pitch ends on, as a share of its start. */
  glide: number;
  seconds: number;
  volume: number;
}

const VOICES: Partial<Record<GameEvent["kind"], Voice>> = {
  "ball-hit": { wave: "triangle", pitches: [260], glide: 0.25, seconds: 0.22, volume: 0.8 },
  "ball-bounce": { wave: "sine", pitches: [130], glide: 0.4, seconds: 0.2, volume: 0.5 },
  bump: { wave: "square", pitches: [110], glide: 0.5, seconds: 0.15, volume: 0.25 },
  demolition: { wave: "sawtooth", pitches: [150, 97], glide: 0.15, seconds: 0.7, volume: 0.3 },
  damage: { wave: "square", pitches: [620, 415], glide: 0.2, seconds: 0.45, volume: 0.18 },
  goal: { wave: "sawtooth", pitches: [220, 277, 330], glide: 1, seconds: 2, volume: 0.15 },
};
/** An impact of this closing speed, in uu/s, is at full volume. */
const HARDEST = 2500;
/** How soon a change of volume or pitch is heard, in seconds. Any sooner would click. */
const SMOOTHING = 0.03;

/** The sounds that never stop: the engine's tone and the boost's hiss. */
class Drone {
  private readonly engine: OscillatorNode;
  private readonly engineVolume: GainNode;
  private readonly boostVolume: GainNode;

  constructor(audio: AudioContext, out: AudioNode) {
    const play = (source: AudioScheduledSourceNode, filter: BiquadFilterOptions) => {
      const volume = new GainNode(audio, { gain: 0 });
      source.connect(new BiquadFilterNode(audio, filter)).connect(volume).connect(out);
      source.start();
      return volume;
    };
    const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    buffer.getChannelData(0).set(Array.from({ length: buffer.length }, () => 2 * Math.random() - 1));
    this.engine = new OscillatorNode(audio, { type: "sawtooth" });
    this.engineVolume = play(this.engine, { type: "lowpass", frequency: 450 });
    this.boostVolume = play(new AudioBufferSourceNode(audio, { buffer, loop: true }), {
      type: "bandpass",
      frequency: 900,
    });
  }

  follow(car: CarFrame | undefined): void {
    const now = this.engine.context.currentTime;
    const glide = (level: AudioParam, to: number) => level.setTargetAtTime(to, now, SMOOTHING);
    const isRunning = car !== undefined && !car.demolished;
    glide(this.engine.frequency, 45 + Math.abs(car?.forwardSpeed ?? 0) / 20);
    glide(this.engineVolume.gain, isRunning ? 0.08 : 0);
    glide(this.boostVolume.gain, isRunning && car.boosting ? 0.25 : 0);
  }
}

export class Sound {
  private readonly switch = byId<HTMLInputElement>("sound");
  private output: { audio: AudioContext; master: GainNode; drone: Drone } | undefined;
  private readonly playing = new Map<number | undefined, AudioNode>();
  private counts = { played: 0, withdrawn: 0 };

  constructor() {
    this.switch.checked = recall("sound") !== "off";
    this.switch.onchange = () => {
      remember("sound", this.switch.checked ? "on" : "off");
      this.wake();
    };
    // A browser allows sound only once its user has done something.
    for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, () => this.wake());
    // A hidden tab draws no frames, so its engine would drone on.
    document.addEventListener("visibilitychange", () => this.follow(undefined));
  }

  /** The player's own car, on each frame. */
  follow(car: CarFrame | undefined): void {
    this.output?.drone.follow(car);
  }

  play({ event, impact, id }: Cue): void {
    const voice = VOICES[event.kind];
    if (!voice) return;
    this.count("played");
    if (!this.switch.checked || this.output?.audio.state !== "running") return;
    const { audio, master } = this.output;
    const [now, end] = [audio.currentTime, audio.currentTime + voice.seconds];
    const force = event.kind === "goal" || !impact ? 1 : Math.min(0.1 + impact.strength / HARDEST, 1);
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(voice.volume * force, now).exponentialRampToValueAtTime(0.001, end);
    volume.connect(master);
    this.playing.set(id, volume);
    for (const pitch of voice.pitches) {
      const tone = new OscillatorNode(audio, { type: voice.wave });
      tone.frequency.setValueAtTime(pitch, now).exponentialRampToValueAtTime(pitch * voice.glide, end);
      tone.connect(volume);
      tone.onended = () => this.playing.delete(id);
      tone.start(now);
      tone.stop(end);
    }
  }

  /** Cuts short the sound of a wrong prediction. */
  withdraw({ event, id }: Cue): void {
    if (VOICES[event.kind]) this.count("withdrawn");
    this.playing.get(id)?.disconnect();
  }

  /** For a new match. */
  reset(): void {
    this.counts = { played: 0, withdrawn: 0 };
    for (const name of Object.keys(this.counts)) write(byId(`sounds-${name}`), "0");
  }

  private count(name: "played" | "withdrawn"): void {
    write(byId(`sounds-${name}`), String(++this.counts[name]));
  }

  private wake(): void {
    if (!this.output && this.switch.checked) {
      const audio = new AudioContext();
      const master = new GainNode(audio, { gain: 0.5 });
      master.connect(audio.destination);
      this.output = { audio, master, drone: new Drone(audio, master) };
    }
    void this.output?.audio[this.switch.checked ? "resume" : "suspend"]();
  }
}
