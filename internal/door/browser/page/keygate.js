// Input passes through here on its way to the door. The gate shows at once that it was sent,
// and sees to a sentence that was being typed when the connection was cut.

// A burst of typing ends with a pause of this many milliseconds.
const pause = 1000;

export class KeyGate {
  #send;
  #connected = true;
  #typing = false;
  // kept is the text typed during a cut, or null if no line was open when it began.
  #kept = null;
  #lastHeld = -Infinity;

  constructor(send) {
    this.#send = send;
  }

  cut() {
    if (this.#connected) this.#kept = this.#typing ? (this.#kept ?? "") : null;
    this.#connected = false;
  }

  // show is told of each frame, and whether it has a line open for typing.
  show(typing) {
    this.#connected = true;
    this.#typing = typing;
    if (!typing) return;
    for (const key of this.#kept ?? "") this.#send({ type: "key", key });
    this.#kept = null;
    this.#lastHeld = -Infinity;
  }

  send(message) {
    const { type, key } = message;
    // If the line has not come back, the rest of the sentence would be played as moves.
    if (type === "key" && (!this.#connected || performance.now() - this.#lastHeld < pause)) {
      if (key === "\t") this.#kept ??= "";
      if ([...key].length === 1 && this.#kept !== null) this.#hold(key);
      return;
    }
    if (type === "key" || type === "click") {
      this.#kept = null;
      if (!this.#typing) document.getElementById("sent").animate({ opacity: [1, 0] }, 400);
      this.#typing ||= key === "\t"; // the frame that says so may never come
    }
    this.#send(message);
  }

  #hold(key) {
    this.#lastHeld = performance.now();
    if (key !== "\t") this.#kept += key;
  }
}
