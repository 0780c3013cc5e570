// The hub's worker: it carries messages between the tabs, their sessions, the jobs and the database.

import init, { HubHost } from "../../wasm/host.js";
import { Database } from "./database.js";
import { ExplorerQueue } from "./explorer.js";
import { released } from "./locks.js";
import { WorkerPool } from "./pool.js";
import { dieOnRejection } from "./workers.js";

/** Each part of a review takes 64 MB. */
const MOST_CORES = 4;
/** How long after a refusal saving is tried again, if no change comes first. */
const RETRY_MS = 5000;

/** Its name, which tells it from the hubs before it. */
let hub = "";
const database = new Database();
/** @type {Map<string, { line: BroadcastChannel, alarm?: number }>} */
const tabs = new Map();
/** @type {{ tab: string, text: string }[]} */
const outbox = [];
/** @type {Site.Keeping} */
let keeping = { isRefused: false, hasSaved: false };
let flushed = Promise.resolve();
let received = Promise.resolve();
/** @type {HubHost} */
let host;
/** @type {(module: WebAssembly.Module) => void} */
let receiveModule;
/** @type {Record<"report" | "fail", (tab: string, text: string) => void>} */
const fromJobs = {
  report: (tab, report) => handle(() => host.report(tab, report)),
  fail: (tab, job) => handle(() => host.fail(tab, job)),
};
/** Its first worker starts while the module is on its way. */
const pool = new WorkerPool(new Promise((resolve) => (receiveModule = resolve)), fromJobs);
const explorer = new ExplorerQueue(fromJobs);

/** @type {import("../../wasm/host.js").Actions} */
const actions = {
  send: (tab, text) => outbox.push({ tab, text }),
  start: (tab, lane, jobs) => pool.start(tab, lane, jobs),
  query: (tab, lane, job) => explorer.start(tab, lane, job),
  stop: (tab, lane) => [pool, explorer].forEach((jobs) => jobs.stop(tab, lane)),
  hurry: (tab, lane) => pool.hurry(tab, lane),
  setAlarm(tab, afterMs) {
    const state = tabs.get(tab);
    if (!state) return;
    clearTimeout(state.alarm);
    if (afterMs === undefined) return;
    // A longer timeout than this would ring at once.
    const wait = Math.min(Math.ceil(afterMs), 2 ** 31 - 1);
    state.alarm = setTimeout(() => handle(() => host.alarm(tab)), wait);
  },
};

/** @param {() => void} input */
function handle(input) {
  input();
  flushed = flushed.then(flush);
}

/**
 * Takes a tab's message. One that lacks the text of a study is refused: that reply is dropped, and
 * the message is taken again once the text is loaded.
 * @param {string} tab
 * @param {string} text
 */
async function receive(tab, text) {
  const before = outbox.length;
  handle(() => host.message(tab, text));
  const wanted = host.takeWantedStudies();
  if (!wanted.length) return;
  outbox.push(...outbox.splice(before).filter((it) => JSON.parse(it.text).id === undefined));
  await flushed;
  for (const name of wanted) {
    const [sgf, ...log] = await database.readStudy(name);
    if (sgf !== undefined) host.loadStudy(name, sgf, log.join(""));
  }
  handle(() => host.message(tab, text));
  host.takeWantedStudies();
}

/** Messages wait for the database, so that no page is shown a move that a crash could take back. */
async function flush() {
  const messages = outbox.splice(0);
  /** @type {Site.Change[]} */
  const changes = JSON.parse(host.takeChanges());
  /** @type {Site.StudyChange[]} */
  const studyChanges = JSON.parse(host.takeStudyChanges());
  for (const change of changes) {
    if (change.do === "write") explorer.follow(change.name, change);
    else if (change.do === "delete") explorer.follow(change.name);
  }
  if (changes.length || studyChanges.length) await save(changes, studyChanges);
  for (const { tab, text } of messages) {
    post(tab, { text: database.hasUnsaved() ? markedIfUnsaved(text) : text });
  }
}

/**
 * @param {Site.Change[]} changes
 * @param {Site.StudyChange[]} studyChanges
 */
async function save(changes, studyChanges) {
  await database.write(changes);
  await database.writeStudies(studyChanges);
  handle(() => host.setRefusedStudies(database.refusedStudies()));
  const isRefused = database.hasUnsaved();
  if (keeping.hasSaved && isRefused === keeping.isRefused) return;
  keeping = { isRefused, hasSaved: true };
  for (const tab of tabs.keys()) post(tab, { keeping });
}

/**
 * The session takes a game for saved once it is in memory. If the database refused it, the page
 * must know that its bookmark is the only copy.
 * @param {string} text
 */
function markedIfUnsaved(text) {
  /** @type {Wire.Event} */
  const event = JSON.parse(text);
  if (event.type !== "table" || !database.lacksGame(event.table.bookmark.name)) return text;
  event.table.unsaved = true;
  event.table.bookmark.name = null;
  return JSON.stringify(event);
}

/**
 * @param {string} tab
 * @param {Omit<Site.ToTab, "hub">} message
 */
function post(tab, message) {
  tabs.get(tab)?.line.postMessage({ hub, ...message });
}

/**
 * @param {string} tab
 * @param {Site.Group} group
 */
function open(tab, { isShared }) {
  if (tabs.has(tab)) return;
  const line = new BroadcastChannel(tab);
  tabs.set(tab, { line });
  host.open(tab);
  /** @param {MessageEvent<Site.ToHub>} event */
  line.onmessage = ({ data: { hub: meant, text, isClosed } }) => {
    if (isClosed) received = received.then(() => close(tab));
    else if (meant === hub && text) received = received.then(() => receive(tab, text));
  };
  if (isShared) void released(tab).then(() => close(tab));
  post(tab, { keeping });
}

/** @param {string} tab */
function close(tab) {
  const state = tabs.get(tab);
  if (!state) return;
  tabs.delete(tab);
  clearTimeout(state.alarm);
  state.line.close();
  handle(() => host.close(tab));
  pool.stop(tab);
  explorer.stop(tab);
}

/** @param {MessageEvent<{ module: WebAssembly.Module, group: Site.Group, hub: string }>} event */
onmessage = async ({ data: { module, group, hub: name } }) => {
  hub = name;
  receiveModule(module);
  const [stored] = await Promise.all([database.open(), init({ module_or_path: module })]);
  host = new HubHost(actions, Math.min(navigator.hardwareConcurrency || 1, MOST_CORES));
  for (const { name, sgf, modified } of stored?.games ?? []) host.loadGame(name, sgf, modified);
  for (const game of stored?.games ?? []) explorer.follow(game.name, game);
  for (const { kind, text } of stored?.journals ?? []) host.loadJournal(kind, text);
  for (const { name, modified, bytes, stamp } of stored?.studies ?? []) {
    host.announceStudy(name, modified, bytes, stamp);
  }
  keeping.isRefused = !stored;
  setInterval(() => {
    if (database.hasUnsaved()) flushed = flushed.then(() => save([], []));
  }, RETRY_MS);

  const news = new BroadcastChannel(group.name);
  /** @param {MessageEvent<Site.News>} event */
  news.onmessage = ({ data }) => {
    if (data.type === "open") open(data.tab, group);
    // Fencing: a hub whose tab is stuck cannot be ended by it, and must not serve beside the next.
    else if (data.type === "ready" && data.since > performance.timeOrigin) self.close();
  };
  news.postMessage({ type: "ready", hub, since: performance.timeOrigin });
};

dieOnRejection();
