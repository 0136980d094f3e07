// "Back to the game" leads to the page from which the manual was opened, however much of it was read since.
const KEY = "before-help";
const { referrer } = document;

try {
  if (referrer.startsWith(`${location.origin}/`) && !referrer.startsWith(`${location.origin}/help/`)) {
    sessionStorage.setItem(KEY, referrer);
  }
  const before = sessionStorage.getItem(KEY);
  if (before) document.getElementById("way-back").href = before;
} catch {
  // Where the browser blocks storage, the link leads to the home page.
}
