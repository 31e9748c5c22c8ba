// The links step through the page without this; it only adds the arrow keys.
document.getElementById("keys").hidden = false;
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.closest(".table")) return; // there, the arrows scroll the table
  const stops = [...document.querySelectorAll("header, section")];
  const top = (stop) => stop.getBoundingClientRect().top;
  const target = {
    ArrowRight: stops.find((stop) => top(stop) > 2),
    ArrowLeft: stops.findLast((stop) => top(stop) < -2),
  }[event.key];
  if (target) {
    event.preventDefault();
    location.replace(`#${target.id}`);
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  }
});
