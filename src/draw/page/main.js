"use strict";
/* global Controls, Replay, Stage, element, summarize */

/** @type {PageData} */
const data = JSON.parse(element("data").textContent || "");
const replay = new Replay(data);
const stage = new Stage(replay);

document.title = element("title").textContent = data.title || "toyshift";
element("summary").textContent = summarize(replay);
if (data.verdict) {
  element("verdict").hidden = false;
  element("word").textContent = `${data.verdict.word}:`;
  element("word").classList.toggle("rejected", !["optimal", "legal"].includes(data.verdict.word));
  element("message").textContent = data.verdict.message;
}
new Controls(stage).show(replay);
