// A browser opens six connections to a host, and clicks need some of them.
// So the tabs shown last hold their polls, and the rest ask once a second.
const HOLDING_TABS = 3;
const SILENT_MS = 40000;

const channel = new BroadcastChannel("live");
const tab = Math.random();
const newer = new Map(); // The tabs shown since this one was, and when each was last heard from.
let shownAt = Date.now() + tab;

export const mayHold = () => [...newer.values()].filter((at) => at > Date.now() - SILENT_MS).length < HOLDING_TABS;
export const tellTabs = (shown) => channel.postMessage({ tab, shownAt: shown ? shownAt : 0 });
export const haveTabsAskAgain = () => channel.postMessage({ askAgain: true });

export function shareConnections(askAgain) {
  channel.addEventListener("message", ({ data }) => {
    const mayHaveHeld = mayHold();
    if (data.shownAt > shownAt) newer.set(data.tab, Date.now());
    else newer.delete(data.tab);
    if (data.askAgain || (mayHaveHeld && !mayHold())) askAgain();
  });
  document.addEventListener("visibilitychange", () => {
    shownAt = Date.now() + tab;
    newer.clear();
    askAgain();
  });
  addEventListener("pagehide", () => tellTabs(false));
}
