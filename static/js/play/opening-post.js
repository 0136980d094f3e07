// Copies the round's opening post, in the format that was last copied from the page of all formats.
import { recall } from "../drafts/vault.js";
import { copy } from "../page.js";
import { byId, toast } from "./dom.js";
import { request } from "./sending.js";

async function copyPost(link) {
  const page = new DOMParser().parseFromString((await request(link.href)).text, "text/html");
  const post = page.getElementById(recall("post-format")) ?? page.getElementById("post-bbcode");
  // A post of several Discord messages cannot be pasted at once.
  if ((/\d/.test(post.id) && page.getElementById("post-2")) || !(await copy(post.value))) throw new Error("Not copied");
  toast("success", `${link.dataset.done} ${page.getElementById(post.getAttribute("aria-labelledby")).textContent}`);
}

byId("play").addEventListener("click", (event) => {
  const link = event.target.closest("#opening-post");
  if (!link) return;
  event.preventDefault();
  copyPost(link).catch(() => location.assign(link.href));
});
