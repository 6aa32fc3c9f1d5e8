// What the page has to say of its recording and its address. It covers part of the picture, so it folds away.

import { byId, element } from "../render/dom.ts";

/** How long the notes stay open over a replay that plays, in milliseconds. */
const READING_TIME = 6000;

const notes = byId<HTMLDetailsElement>("notes");
/** It is false once they have been folded away, so that the user can open them for good. */
let areNew = false;
let playingSince: number | undefined;

export function addNote(text: string): HTMLElement {
  [notes.open, areNew, playingSince] = [true, true, undefined];
  return element(byId("note-list"), "p", "", text);
}

export function foldNotes(): void {
  [notes.open, areNew] = [false, false];
}

/** Call it for each picture. */
export function foldNotesAfterPlay(isPlaying: boolean): void {
  const now = performance.now();
  playingSince = isPlaying ? (playingSince ?? now) : undefined;
  if (areNew && now - (playingSince ?? now) > READING_TIME) foldNotes();
}
