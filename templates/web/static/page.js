// The pages work without this script. It keeps the reader's place from tap to tap, and shows news as it comes.
"use strict";

const { page, version, poll } = document.body.dataset;
const scroller = document.querySelector(".scroller");
const zoom = document.querySelector("#zoom");
const kept = JSON.parse(sessionStorage.getItem("place") || "{}");
const place = kept.page === page ? kept : { page };

function isInSight(element) {
  const own = element.getBoundingClientRect(), frame = scroller.getBoundingClientRect();
  return own.left >= frame.left && own.right <= frame.right && own.top >= frame.top && own.bottom <= frame.bottom;
}

function restorePlace() {
  if (zoom) zoom.checked = place.isZoomed ?? (zoom.checked && matchMedia("(pointer: coarse), (max-width: 899px)").matches);
  const spots = [...document.querySelectorAll(".scroller .spot")];
  scroller?.scrollTo(place.left ?? scroller.scrollWidth / 3, place.top ?? scroller.scrollHeight / 3);
  if (spots.length && !spots.some(isInSight)) spots[0].scrollIntoView({ block: "center", inline: "center" });
  // Somebody at a keyboard goes on where the next choice is.
  if (place.byKeyboard) document.querySelector(".spot, .turn .main, .turn a")?.focus();
}

function keepPlace() {
  if (zoom?.checked) Object.assign(place, { left: scroller.scrollLeft, top: scroller.scrollTop });
  sessionStorage.setItem("place", JSON.stringify(place));
}

async function lookForNews() {
  const isTyping = () => document.querySelector("[name=words]").value;
  if (!document.hidden && !isTyping()) {
    const answer = await fetch(`${page}/version`).catch(() => null);
    if (answer?.status === 404) return;
    if (answer?.ok && (await answer.json()).version !== version && !isTyping()) return location.replace(page);
  }
  setTimeout(lookForNews, poll);
}

restorePlace();
zoom?.addEventListener("change", () => { place.isZoomed = zoom.checked; });
addEventListener("click", event => { place.byKeyboard = event.detail === 0; });
addEventListener("pagehide", keepPlace);
if (version) setTimeout(lookForNews, poll);
