// What keys are called. A key's code names its place on a US keyboard, which may have another letter on it.

import { recall, remember } from "./preferences.ts";

const ARROWS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

interface Keyboard {
  getLayoutMap(): Promise<Map<string, string>>;
}

export class KeyNames {
  /** By code. Only Chromium tells them all, and other browsers tell each as it is pressed. */
  private readonly letters = new Map(new URLSearchParams(recall("letters")));

  async readLayout(): Promise<void> {
    const layout = await (navigator as { keyboard?: Keyboard }).keyboard?.getLayoutMap().catch(() => undefined);
    for (const [code, letter] of layout ?? []) this.letters.set(code, letter);
  }

  /** Tells whether that gave the key a new name. */
  learn({ code, key, shiftKey }: KeyboardEvent): boolean {
    const letter = key?.toLowerCase() ?? "";
    if (shiftKey || !/^\S$/u.test(letter) || code.startsWith("Numpad") || this.letters.get(code) === letter)
      return false;
    this.letters.set(code, letter);
    remember("letters", new URLSearchParams([...this.letters]).toString());
    return true;
  }

  of(code: string): string {
    const letter = this.letters.get(code);
    // The capital of ß is two letters.
    if (letter) return letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;
    const words = code.replace(/^(Key|Digit)/, "").replace(/^(\w+)(Left|Right)$/, "$2$1");
    return ARROWS[code] ?? words.replace(/([a-z])([A-Z\d])/g, "$1 $2");
  }

  list(codes: string[]): string {
    return codes
      .map((code) => this.of(code))
      .join(" or ")
      .replace("Left Shift or Right Shift", "Shift");
  }
}
