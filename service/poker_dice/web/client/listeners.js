/** @template {unknown[]} News */
export class Listeners {
  /** @type {Set<{ listener: (...news: News) => void }>} */
  #entries = new Set();

  /**
   * Gives a function that removes the listener.
   * @param {(...news: News) => void} listener
   */
  add(listener) {
    const entry = { listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  /** @param {News} news */
  tell(...news) {
    for (const entry of [...this.#entries]) {
      try {
        if (this.#entries.has(entry)) entry.listener(...news);
      } catch (error) {
        // Reported as uncaught, as a DOM listener's would be, without stopping the others.
        Promise.reject(error);
      }
    }
  }
}
