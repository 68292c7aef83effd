// The links work without this script. It adds the arrow keys and the slider, and keeps steps out of the history.
const slider = document.querySelector(".slider input");
const shown = () => document.querySelector(".frame:target") ?? document.querySelector(".frame");
const number = () => Number(shown().id.slice("step-".length));
let focused = null;

function go(link, focus) {
  focused = focus;
  const top = scrollY;  // A reader who watches the foot of a tall board stays there.
  if (link) location.replace(link);
  scrollTo(0, top);
}

function update() {
  slider.value = number();
  (focused === slider ? slider : focused && shown().querySelector(`[rel=${focused.rel}][href]`))?.focus({preventScroll: true});
}

addEventListener("load", update);
addEventListener("hashchange", update);
addEventListener("click", event => {
  const link = event.target.closest(".controls a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"), link);
});
addEventListener("keydown", event => {
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (!by || event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
  go(links[number() + by], null);
});
slider.addEventListener("input", () => links[slider.value].startsWith("#") && go(links[slider.value], slider));
slider.addEventListener("change", () => go(links[slider.value], slider));
slider.parentElement.hidden = false;
