// What the page has to say of its recording and its address. It covers part of the picture, so it folds away.

import { byId, element } from "../render/dom.ts";

/** How long the notes stay open over a replay that plays, in milliseconds. */
const READING_TIME = 6000;

const notes = byId<HTMLDetailsElement>("notes");
/** When the latest note came. It is undefined once that has been folded away, so that the user can open it for good. */
let addedAt: number | undefined;

export function addNote(text: string): HTMLElement {
  [notes.open, addedAt] = [true, performance.now()];
  return element(byId("note-list"), "p", "", text);
}

export function foldNotes(): void {
  [notes.open, addedAt] = [false, undefined];
}

/** Call it for each picture. */
export function foldNotesAfterPlay(isPlaying: boolean): void {
  if (isPlaying && addedAt !== undefined && performance.now() > addedAt + READING_TIME) foldNotes();
}
