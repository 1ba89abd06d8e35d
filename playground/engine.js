"use strict";
/* global element */
/* exported Engine */

/** @typedef {{question: Question, resolve: (reply: Reply | null) => void, wanted: boolean}} Errand */

/** Milliseconds after which work shows its progress. */
const LONG_WORK = 250;

/** A worker that runs the library. Only the latest question counts. */
class Engine {
  /** @param {() => void} onProgress after any change of `progress` */
  constructor(onProgress) {
    this.onProgress = onProgress;
    /** @type {{phase: string, fraction: number} | null} */
    this.progress = null; // of long work
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Errand | null} */
    this.running = null;
    /** @type {Errand | null} */
    this.waiting = null;
    this.timer = 0;
    this.address = URL.createObjectURL(new Blob([element("worker").textContent || ""], {type: "text/javascript"}));
  }

  /**
   * Gives null if another question, or `abandon`, comes before the reply.
   * @param {Question} question
   * @returns {Promise<Reply | null>}
   */
  ask(question) {
    this.abandon();
    return new Promise((resolve) => {
      this.waiting = {question, resolve, wanted: true};
      this.startNext();
    });
  }

  /** Work that is short is left to end, since that is cheaper than a new worker. */
  abandon() {
    for (const errand of [this.running, this.waiting]) {
      if (errand) {
        errand.wanted = false;
        errand.resolve(null);
      }
    }
    this.waiting = null;
  }

  stop(error = "Stopped.") {
    this.waiting?.resolve({error});
    this.waiting = null;
    if (this.running) {
      this.endWorker(error);
    }
  }

  /**
   * A worker hears no message while it works, so this is the one way to interrupt it.
   * @param {string} error
   */
  endWorker(error) {
    this.worker?.terminate();
    this.worker = null;
    this.finish({error});
  }

  /** @param {Reply} reply */
  finish(reply) {
    clearTimeout(this.timer);
    this.running?.resolve(reply);
    this.running = this.progress = null;
    this.onProgress();
    this.startNext();
  }

  startNext() {
    if (this.running || !this.waiting) {
      return;
    }
    [this.running, this.waiting] = [this.waiting, null];
    this.worker = this.worker || this.startWorker();
    this.worker.postMessage(this.running.question);
    this.timer = setTimeout(() => {
      this.progress = {phase: "working", fraction: 0};
      this.onProgress();
    }, LONG_WORK);
  }

  startWorker() {
    const worker = new Worker(this.address);
    worker.postMessage(element("module").textContent);
    worker.onerror = () => this.stop("This browser could not start the library.");
    worker.onmessage = ({data}) => {
      if (data.crash) {
        this.endWorker(`The library failed: ${data.crash}`);
      } else if (!data.progress) {
        this.finish(data);
      } else if (!this.running?.wanted) {
        this.endWorker("");
      } else if (this.progress) {
        this.progress = data.progress;
        this.onProgress();
      }
    };
    return worker;
  }
}
