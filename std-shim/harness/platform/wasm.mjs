// @ts-check
// Runs the wasm32 program named on the command line, lending it this process's standard streams.
import { readFileSync, readSync, writeSync } from "node:fs";

/** @type {(address: number, length: number) => Uint8Array} */
const bytes = (address, length) => new Uint8Array(memory.buffer, address, length);

const host = {
  /** @type {(address: number, length: number) => number} */
  read: (address, length) => readSync(0, bytes(address, length)),
  /** @type {(address: number, length: number) => number} */
  write: (address, length) => writeSync(1, bytes(address, length)),
  exit: process.exit,
};

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
const { memory, entry } = /** @type {{ memory: WebAssembly.Memory, entry: () => never }} */ (instance.exports);
entry();
