
// Follow the newest message, as Discord does, until the player scrolls or presses an older one.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let newest = null;
  let following = true;

  timeline.addEventListener("wheel", () => { following = false; }, { passive: true });
  timeline.addEventListener("pointerdown", (event) => { following = Boolean(newest?.contains(event.target)); });
  (function follow() {
    if (newest !== messages.lastElementChild) {
      newest = messages.lastElementChild;
      following = true;
    }
    if (following) timeline.scrollTop = timeline.scrollHeight;
    requestAnimationFrame(follow);
  })();
}
