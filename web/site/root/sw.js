// The service worker: it keeps one whole version of the site, and serves it from then on.
//
// It never skips waiting, so a new version starts only when every tab of the old one has closed.

import { unpacked } from "../js/site/unpack.js";

/* global RELEASE -- build.js writes it above this file */

// @ts-expect-error -- the same
const { version, page, files } = /** @type {Site.Release} */ (RELEASE);
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const cacheName = `${scope} ${version}`;

/**
 * Unpacking takes a phone half a second, so it is done once and not at each visit.
 * @param {Cache} cache
 * @param {Request} request
 */
async function addUnpacked(cache, request) {
  const { body } = await fetch(request);
  if (!body) throw new Error(`${request.url} is empty`);
  await cache.put(request, unpacked(body));
}

/** The hashes make this fail, and be tried again later, while an upload is only half done. */
async function fetchAll() {
  const requests = Object.entries(files).map(([path, integrity]) => {
    const cache = path.startsWith(version) ? "default" : "no-cache";
    return new Request(path, { integrity, cache });
  });
  const cache = await caches.open(cacheName);
  const add = (/** @type {Request} */ request) =>
    request.url.endsWith(".bin") ? addUnpacked(cache, request) : cache.add(request);
  await Promise.all(requests.map(add));
}

async function dropOtherVersions() {
  const isOther = (/** @type {string} */ name) =>
    name.startsWith(`${scope} `) && name !== cacheName;
  await Promise.all((await caches.keys()).filter(isOther).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  if (address === scope || address === `${scope}index.html`) {
    return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
