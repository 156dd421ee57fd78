// A connection to the door that comes back by itself, until it is closed.

// The door speaks at least once a second. After a short silence the player is told. After a
// long one, as when a phone was locked, the socket is dead even if it looks open.
const worryingSilence = 2500;
const longestSilence = 8000;
const noConnection = "No connection to the universe. Trying again…";
const longestWait = 4000;

export class Connection {
  #owner;
  #socket = null;
  #timer;
  #heard = 0;
  #failures = 0;

  // The owner supplies hello(), and is told of receive(message) and status(text).
  constructor(owner) {
    this.#owner = owner;
    // A sleeping phone stops its timers, but not its clock.
    const wake = () => {
      const stale = this.#failures > 0 || Date.now() - this.#heard > longestSilence;
      if (this.#socket && stale && !document.hidden) this.open();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  open() {
    this.close();
    const url = new URL("screen", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.send(this.#owner.hello());
    this.#socket.onclose = () => this.#retry();
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#expectMore();
      this.#owner.status("");
      this.#owner.receive(JSON.parse(data));
    };
    this.#expectMore();
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  // Keys pressed while there is no connection are dropped, not saved up.
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #expectMore() {
    this.#heard = Date.now();
    this.#after(worryingSilence, () => {
      this.#owner.status(noConnection);
      this.#after(longestSilence - worryingSilence, () => this.#retry());
    });
  }

  #retry() {
    this.#owner.status(noConnection);
    // The jitter keeps a whole class from coming back in the same instant.
    const wait = Math.min(250 * 2 ** this.#failures++, longestWait) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#openIfUp());
  }

  // Firefox makes each WebSocket wait longer after one that failed, by up to a minute. So the
  // page asks by plain HTTP until the universe is back.
  async #openIfUp() {
    const before = this.#socket;
    const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(longestWait) };
    const up = await fetch(".", request).then((response) => response.status < 500, () => false);
    if (this.#socket !== before) return; // it was closed, or opened again, meanwhile
    if (up) this.open();
    else this.#retry();
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
