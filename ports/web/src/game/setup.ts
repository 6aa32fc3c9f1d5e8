// What `lockball play` serves beside this page: see std-shim/src/bin/lockball/play.rs.

import type { GameOptions } from "../../pkg/lockball.js";
import type { Scenery } from "../render/model.ts";
import type { Field } from "./match.ts";

export interface Setup {
  teamSize: number;
  presets: string[];
  seed: number | null;
  options: GameOptions;
}

async function get<Value>(path: string): Promise<Value> {
  try {
    return await (await fetch(path)).json();
  } catch (cause) {
    throw new Error("`lockball play` does not answer. Start it again, and open the address that it prints.", { cause });
  }
}

export async function loadSetup(): Promise<Setup> {
  const { rules, arena, ...rest } = await get<Setup & { rules: number[]; arena: number[] | null }>("setup.json");
  const options = { encodedRules: Uint8Array.from(rules), arena: arena ? Uint8Array.from(arena) : undefined };
  return { ...rest, options };
}

/** What follows from the rules is taken from `field`, since a server may play by others than the command was given. */
export async function loadScenery({ mode, goalLine, modeLayout }: Field): Promise<Scenery> {
  return { ...(await get<Scenery>(`scenery/${mode}`)), goalLine, modeLayout };
}
