/**
 * What must outlive a killed browser, which loses the last seconds of localStorage. Nothing here throws: what
 * the browser refuses to store is held for as long as the page is open.
 */
const SHELVES = /** @type {const} */ (["waiting", "games", "deals"]);
const OPENING_PATIENCE = 4000;

/** @type {Promise<IDBDatabase | undefined> | null} */
let database = null;
/** @type {Record<string, Map<string, any>>} */
const unstored = Object.fromEntries(SHELVES.map((name) => [name, new Map()]));

/** Safari may never answer. That is waited for once, and not at every move. @returns {Promise<IDBDatabase | undefined>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("kabal", 1);
    request.onupgradeneeded = () => SHELVES.forEach((name) => request.result.createObjectStore(name));
    request.onerror = reject;
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      database = Promise.resolve(request.result);
      resolve(request.result);
    };
    setTimeout(resolve, OPENING_PATIENCE);
  });

/**
 * Storage that is cleared under an open page closes the database, so a failure is tried again on a new one.
 * @param {string} name @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => void} work
 * @returns {Promise<boolean>} Whether it was committed.
 */
async function transact(name, mode, work) {
  for (let tries = 0; tries < 2; tries++) {
    const used = (database ??= open());
    try {
      const transaction = (await used)?.transaction(name, mode, { durability: "strict" });
      if (!transaction) break;
      work(transaction.objectStore(name));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = reject;
      });
    } catch {
      if (database === used) database = null;
    }
  }
  return false;
}

/** @param {(typeof SHELVES)[number]} name */
export function shelf(name) {
  const held = unstored[name];

  /** @param {string} key @returns {Promise<any>} Undefined if there is none. */
  async function get(key) {
    /** @type {IDBRequest | undefined} */ let request;
    const isRead = await transact(name, "readonly", (store) => (request = store.get(key)));
    return held.get(key) ?? (isRead ? request?.result : undefined);
  }

  /** @returns {Promise<any[]>} The values. */
  async function all() {
    /** @type {IDBRequest[]} */ let requests = [];
    const isRead = await transact(name, "readonly", (store) => (requests = [store.getAllKeys(), store.getAll()]));
    /** @type {any[][]} */
    const [keys, values] = isRead ? requests.map((request) => request.result) : [[], []];
    return [...values.filter((_, index) => !held.has(keys[index])), ...held.values()];
  }

  /** @param {string} key @param {unknown} value @param {boolean} isStored */
  function hold(key, value, isStored) {
    if (isStored || value === undefined) held.delete(key);
    else held.set(key, value);
  }

  /** @param {IDBObjectStore} store @param {string} key @param {unknown} value */
  function write(store, key, value) {
    if (value === undefined) store.delete(key);
    else store.put(value, key);
    store.transaction.commit?.(); // Now, in case the tab is closing.
  }

  /** @param {string} key @param {unknown} value */
  const put = async (key, value) =>
    hold(key, value, await transact(name, "readwrite", (store) => write(store, key, value)));

  /**
   * No other tab writes in between. `change` may be called more than once, and removes by returning undefined.
   * @param {string} key @param {(value: any) => any} change @returns {Promise<any>} The new value.
   */
  async function update(key, change) {
    let stored, value;
    const isStored = await transact(name, "readwrite", (store) => {
      const request = store.get(key);
      request.onsuccess = () => write(store, key, (value = change(held.get(key) ?? (stored = request.result))));
    });
    if (!isStored) value = change(held.get(key) ?? stored);
    hold(key, value, isStored);
    return value;
  }

  /** @param {string} key */
  const remove = (key) => put(key, undefined);
  /** @param {string} key */
  const goesWithThePage = (key) => held.has(key);

  return { get, all, put, update, remove, goesWithThePage };
}
